// The visited set and its tables, by themselves.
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

class ScarceMemory final : public std::pmr::memory_resource {
 public:
  size_t bytes_out() const { return bytes_out_; }

 private:
  void* do_allocate(size_t bytes, size_t alignment) override {
    if (bytes_out_ + bytes > 20000) throw std::bad_alloc();
    bytes_out_ += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, size_t bytes, size_t alignment) override {
    bytes_out_ -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  size_t bytes_out_ = 0;
};

TEST(StateTable, GivesAllItsMemoryBackWhenItCannotGrow) {
  const toys::Cube puzzle{1};
  ScarceMemory memory;
  uint64_t inserted = 0;
  const auto fill = [&](size_t room) {
    StateTable table(room, StateHash(puzzle), &memory);
    while (table.Insert(inserted)) ++inserted;
  };
  for (const size_t room : {0U, 8U, 1000000U}) {
    EXPECT_THROW(fill(room), std::bad_alloc);
    EXPECT_EQ(memory.bytes_out(), 0);
  }
  EXPECT_GT(inserted, 1000);
}

}  // namespace
}  // namespace fanout::internal
