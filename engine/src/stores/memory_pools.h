// Cuts slabs into the pieces that the stores' tables and lists need.
#pragma once

#include <cstddef>
#include <list>
#include <memory_resource>
#include <mutex>
#include <vector>

#include "fanout/internal/system/memory.h"

namespace fanout::internal {

// For hash tables. Blocks are cut from slabs in turn, and a slab goes when all its blocks have.
// That wastes little, because the partitions grow in step and so their tables die in order of
// birth.
class TablePool final : public std::pmr::memory_resource {
 public:
  explicit TablePool(MemoryBudget& budget) : budget_(budget) {}

 private:
  struct SharedSlab {
    SharedSlab(MemoryBudget& budget, size_t bytes) : slab(budget, bytes) {}

    Slab slab;
    size_t used = 0;
    size_t blocks = 0;
  };

  void OpenSlab(size_t needed);

  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* block, size_t bytes, size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  MemoryBudget& budget_;
  std::mutex mutex_;
  std::list<SharedSlab> slabs_;
  std::list<SharedSlab> spare_;  // Empty, and kept to save the kernel clearing new ones.
  size_t live_bytes_ = 0;
};

// For one table after another, each in the same place, which is still in the cache from the last.
class ScratchMemory final : public std::pmr::memory_resource {
 public:
  explicit ScratchMemory(MemoryBudget& budget) : budget_(budget) {}

 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* block, size_t bytes, size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  MemoryBudget& budget_;
  std::list<Slab> in_use_;  // Two, while a table rehashes.
  std::list<Slab> spare_;   // The last to be given back.
};

// Chunks of one size, for lists of states. Each worker has a cache of a few, so most takes and
// gives need no lock. They all go with the pool.
class ChunkPool {
 public:
  ChunkPool(MemoryBudget& budget, size_t chunk_bytes)
      : budget_(budget), chunk_bytes_(chunk_bytes), caches_(1) {}

  size_t chunk_bytes() const { return chunk_bytes_; }

  // Not while other threads use the pool.
  void AllowWorkers(size_t workers);

  std::byte* Take(size_t worker);
  void Give(std::byte* chunk, size_t worker);

 private:
  struct alignas(kCacheLinePair) WorkerCache {
    std::vector<std::byte*> chunks;
  };

  void Refill(WorkerCache& cache);

  MemoryBudget& budget_;
  size_t chunk_bytes_;
  std::vector<WorkerCache> caches_;
  std::mutex mutex_;
  std::vector<std::byte*> spare_;
  std::list<Slab> slabs_;
  size_t total_bytes_ = 0;
};

}  // namespace fanout::internal
