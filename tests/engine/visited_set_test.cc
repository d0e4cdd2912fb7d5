// The visited set and the workers, by themselves.
#include "fanout/internal/visited_set.h"

#include <algorithm>
#include <mutex>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "support/toys.h"

namespace fanout::internal {
namespace {

TEST(VisitedSet, ReportsEachStateAsNewExactlyOnce) {
  constexpr size_t kWorkers = 4;
  const toys::Cube puzzle{1};
  MemoryBudget memory(0);
  ChunkPool chunks(memory, kChunkBytes<uint64_t>);
  VisitedSet visited{StateHash(puzzle), memory, chunks};
  Workers workers(kWorkers);
  std::set<uint64_t> expected{7};
  EXPECT_TRUE(visited.Insert(7));
  EXPECT_FALSE(visited.Insert(7));
  visited.Spread({16, 0, 1}, kWorkers);

  std::mt19937_64 random(1);
  std::multiset<uint64_t> reported{7};
  for (int round = 0; round < 4; ++round) {
    std::vector<uint64_t> batch(20000);
    std::ranges::generate(batch, [&] { return random() % 50000; });
    expected.insert(batch.begin(), batch.end());
    workers.Run([&](size_t worker) { visited.outbox().Stage(batch, worker); });
    std::mutex mutex;
    workers.ForEach(16, [&](size_t shard, size_t worker) {
      visited.Absorb(shard, worker, [&](uint64_t state) {
        const std::scoped_lock lock(mutex);
        reported.insert(state);
      });
    });
  }
  EXPECT_TRUE(std::ranges::equal(reported, expected));
  for (uint64_t state = 0; state < 50000; ++state) {
    ASSERT_EQ(visited.Contains(state), expected.contains(state));
  }
}

TEST(VisitedSet, KeepsItsStatesWhenItCannotGrow) {
  const toys::Cube puzzle{1};
  std::vector<std::byte> space(20000);
  std::pmr::monotonic_buffer_resource scarce(space.data(), space.size(),
                                             std::pmr::null_memory_resource());
  StateTable table(8, StateHash(puzzle), &scarce);
  uint64_t inserted = 0;
  const auto fill = [&] {
    while (table.Insert(inserted)) ++inserted;
  };
  EXPECT_THROW(fill(), std::bad_alloc);
  EXPECT_EQ(table.size(), inserted);
  EXPECT_TRUE(table.Contains(inserted - 1));
}

TEST(Workers, RunMoreThreadsThanCoresAtOnce) {
  const int threads = AvailableCores() + 3;
  std::atomic<int> arrived = 0;
  std::atomic<int> met_everyone = 0;
  Workers(threads).Run([&](size_t /*worker*/) {
    ++arrived;
    for (int naps = 0; arrived < threads && naps < 20000; ++naps) toys::Nap();
    met_everyone += arrived == threads ? 1 : 0;
  });
  EXPECT_EQ(met_everyone, threads);
}

}  // namespace
}  // namespace fanout::internal
