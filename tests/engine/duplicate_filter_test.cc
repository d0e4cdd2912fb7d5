#include "fanout/internal/level/duplicate_filter.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

#include "fanout/internal/system/mix.h"

namespace fanout::internal {
namespace {

TEST(DuplicateFilter, KeepsEachStateOnceOnBothSidesOfItsNarrowSlots) {
  for (const size_t count : {1U, 65535U, 65536U, 70000U}) {
    std::vector<uint32_t> states(count);
    std::iota(states.begin(), states.end(), 0);
    std::vector<std::byte> memory(DuplicateFilter::BytesFor(count, sizeof(uint32_t)));
    DuplicateFilter filter(memory.data(), count, sizeof(uint32_t));
    const auto insert = [&] {
      return StatesIn<uint32_t>(
          filter.Insert<uint32_t>(states, [](uint32_t state) { return Mix(state); }));
    };
    EXPECT_TRUE(std::ranges::equal(insert(), states));
    EXPECT_TRUE(insert().empty()) << count;
  }
}

}  // namespace
}  // namespace fanout::internal
