// The visited set and its tables, by themselves.
#include "stores/hash/visited_set.h"

#include <algorithm>
#include <mutex>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "support/toys.h"

namespace fanout::internal {
namespace {

TEST(VisitedSet, ReportsEachStateAsNewExactlyOnce) {
  const toys::Cube puzzle{1};
  const PuzzleAdapter adapter(puzzle);
  const SearchOptions options{.threads = 4};
  SearchContext context(adapter, options, {.least_partitions = 2, .partition_bytes = 4096});
  ChunkPool chunks(context.memory(), context.chunk_bytes());
  VisitedSet visited(context, chunks);
  std::set<uint64_t> expected{7};
  std::multiset<uint64_t> reported;
  std::mutex mutex;
  const auto report = [&](internal::Run run) {
    const std::scoped_lock lock(mutex);
    for (const uint64_t state : StatesIn<uint64_t>(run)) reported.insert(state);
  };
  visited.Insert(RunOf(uint64_t{7}), report);
  visited.Insert(RunOf(uint64_t{7}), report);

  std::mt19937_64 random(1);
  for (int round = 0; round < 4; ++round) {
    std::vector<uint64_t> batch(20000);
    std::ranges::generate(batch, [&] { return random() % 50000; });
    expected.insert(batch.begin(), batch.end());
    visited.Reserve(expected.size() / 8 << round);  // Each time, the tables grow or are cut.
    visited.staging().BeginRound(Threads::kAll);
    context.team().Run(
        [&](size_t worker) { visited.staging().Stage(std::as_bytes(std::span(batch)), worker); });
    visited.staging().Deliver();
    context.team().ForEach(
        visited.staging().partitioning().count(),
        [&](size_t partition, size_t worker) { visited.InsertStaged(partition, worker, report); });
  }
  EXPECT_TRUE(std::ranges::equal(reported, expected));
  EXPECT_GE(visited.staging().partitioning().count(), 64);
  reported.clear();
  for (uint64_t state = 0; state < 50000; ++state) visited.Find(RunOf(state), report);
  EXPECT_TRUE(std::ranges::equal(reported, expected));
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
    const std::unique_ptr<StateTable> table = PuzzleAdapter(puzzle).NewTable(&memory);
    table->Reserve(room);
    while (true) table->Insert(RunOf(inserted), Cache::kWarm, [&](internal::Run) { ++inserted; });
  };
  for (const size_t room : {0U, 8U, 1000000U}) {
    EXPECT_THROW(fill(room), std::bad_alloc);
    EXPECT_EQ(memory.bytes_out(), 0);
  }
  EXPECT_GT(inserted, 1000);
}

}  // namespace
}  // namespace fanout::internal
