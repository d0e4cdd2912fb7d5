// Every way for a search to end early.
#include <atomic>
#include <bit>

#include <gtest/gtest.h>

#include "fanout/internal/system_memory.h"
#include "fanout/search.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

class Limits : public testing::TestWithParam<Store> {};

INSTANTIATE_TEST_SUITE_P(EveryStore, Limits,
                         testing::Values(Store::kHash, Store::kFrontier, Store::kBits));

// Layer 6 of this cube has 74,613 states, and is expanded in parallel.
constexpr int kDimensions = 22;
std::vector<uint64_t> LayersToDepth6() { return {1, 22, 231, 1540, 7315, 26334, 74613}; }

TEST_P(Limits, TheStopTokenEndsASearchInsideALevel) {
  std::stop_source source;
  std::atomic<int> expanded = 0;
  const auto stop_in_layer_6 = [&](uint64_t state) {
    if (std::popcount(state) == 6 && ++expanded == 100) source.request_stop();
  };
  const auto table = Explore(toys::Cube{kDimensions, stop_in_layer_6}, 0,
                             {.store = GetParam(), .threads = 3, .stop = source.get_token()});
  EXPECT_EQ(table.outcome, Outcome::kCancelled);
  EXPECT_EQ(table.layers, LayersToDepth6());
  EXPECT_LT(expanded, 74613 / 2);
}

TEST_P(Limits, AnExceptionFromThePuzzleReachesTheCaller) {
  for (const uint64_t poisoned : {0b1U, 0b111111U}) {
    const auto fail = [&](uint64_t state) {
      if (state == poisoned) throw std::domain_error("from the puzzle");
    };
    EXPECT_TRUE(test::Throws<std::domain_error>(
        [&] { Explore(toys::Cube{kDimensions, fail}, 0, {.store = GetParam(), .threads = 3}); },
        {"from the puzzle"}));
  }
}

TEST_P(Limits, TimeRunsOutAndProgressIsReported) {
  std::vector<SearchProgress> reports;
  const SearchOptions options{
      .store = GetParam(),
      .time_limit = Seconds(0.8),
      .progress = [&](const SearchProgress& progress) { reports.push_back(progress); }};
  const auto table = Explore(toys::Cube{16, [](uint64_t /*state*/) { toys::Nap(); }}, 0, options);
  EXPECT_EQ(table.outcome, Outcome::kTimeLimit);
  ASSERT_FALSE(reports.empty());
  EXPECT_GT(reports.back().states, 0);
  EXPECT_GT(reports.back().resident_bytes, 0);
}

TEST_P(Limits, MemoryRunsOut) {
  const size_t limit = internal::ResidentBytes() + (size_t{24} << 20);
  const auto table =
      Explore(toys::Cube{40}, 0, {.store = GetParam(), .threads = 2, .memory_limit = limit});
  EXPECT_EQ(table.outcome, Outcome::kMemoryLimit);
  const std::vector<uint64_t> layers{1, 40, 780, 9880, 91390, 658008, 3838380};
  ASSERT_LT(table.layers.size(), layers.size());
  EXPECT_TRUE(std::equal(table.layers.begin(), table.layers.end(), layers.begin()));
}

TEST(StoppedPath, SaysWhatIsProved) {
  const auto fail = [](uint64_t state) {
    if (std::popcount(state) == 3) throw std::bad_alloc();
  };
  const auto found = ShortestPath(toys::Cube{12, fail}, 0, 0xFFF, {.algorithm = Algorithm::kBfs});
  EXPECT_EQ(found.outcome, Outcome::kMemoryLimit);
  EXPECT_EQ(found.moves_at_least, 4);
  EXPECT_EQ(found.moves, std::nullopt);
}

TEST(AvailableMemory, IsTheLeastOfTheMachineAndItsControlGroups) {
  const test::TempFolder root;
  test::Write(root / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    5000 kB\n");
  EXPECT_EQ(internal::AvailableBytes(root / ""), 5000 * 1024);

  test::Write(root / "proc/self/cgroup", "4:memory:/old\n0::/job/step\n");
  test::Write(root / "sys/fs/cgroup/job/step/memory.max", "max\n");
  test::Write(root / "sys/fs/cgroup/job/memory.max", "900000\n");
  test::Write(root / "sys/fs/cgroup/job/memory.current", "500000\n");
  test::Write(root / "sys/fs/cgroup/job/memory.stat", "anon 1\ninactive_file 200000\n");
  EXPECT_EQ(internal::AvailableBytes(root / ""), 600000);

  test::Write(root / "sys/fs/cgroup/memory/old/memory.limit_in_bytes", "70000\n");
  EXPECT_EQ(internal::AvailableBytes(root / ""), 70000);
}

}  // namespace
}  // namespace fanout
