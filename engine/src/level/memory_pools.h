// Cuts slabs into the pieces that the stores' tables and lists need. No lock is held while a slab
// is made, and no worker waits for another's.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

#include "fanout/internal/system/memory.h"

namespace fanout::internal {

// The size of a pool's next slab. It grows with the pool however many workers there are, since each
// slab may be a mapping, and Linux allows a process 65,530 of those.
size_t LeastSlabBytes(size_t pool_bytes);
size_t ChunkSlabBytes(size_t pool_bytes, size_t workers);

// For hash tables. Blocks are cut from slabs in turn, and a slab goes when all its blocks have.
// That wastes little, because the partitions grow in step and so their tables die in order of
// birth.
class TablePool final : public std::pmr::memory_resource {
 public:
  explicit TablePool(MemoryAccount& account) : account_(account) {}

  // These two are not for while other threads use the pool.
  void KeepAllSlabs() { most_spares_ = SIZE_MAX; }
  void ForEachSlab(VisitSlab visit) const;

 private:
  struct SharedSlab {
    SharedSlab(MemoryAccount& account, size_t bytes) : slab(account, bytes) {}

    Slab slab;
    size_t used = 0;
    size_t blocks = 0;
  };
  using Place = std::list<SharedSlab>::iterator;

  // With the lock held, though it lets go of it to make a slab.
  Place SlabWithRoom(size_t needed, std::unique_lock<std::mutex>& lock,
                     std::list<SharedSlab>& dropped);

  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* block, size_t bytes, size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  MemoryAccount& account_;
  std::mutex mutex_;
  std::list<SharedSlab> slabs_;  // The last is being cut.
  std::list<SharedSlab> spare_;  // Empty, and kept to save the kernel clearing new ones.
  size_t most_spares_ = 3;
  size_t live_bytes_ = 0;
  std::atomic<int> slabs_being_made_ = 0;
};

// Chunks of one size, for lists of states. Each worker keeps its own spare chunks, and one that
// runs out takes some of another's. They all go with the pool.
class ChunkPool {
 public:
  ChunkPool(MemoryAccount& account, size_t chunk_bytes)
      : account_(account), chunk_bytes_(chunk_bytes) {
    AllowWorkers(1);
  }

  size_t chunk_bytes() const { return chunk_bytes_; }

  // These two are not for while other threads use the pool.
  void AllowWorkers(size_t workers);
  void ForEachSlab(VisitSlab visit) const;

  std::byte* Take(size_t worker);
  void Give(std::span<std::byte* const> chunks, size_t worker);

 private:
  struct Spares {
    std::mutex mutex;
    std::vector<std::byte*> chunks;
    std::list<Slab> slabs;  // That this worker made.
    // Other workers look at the flag, so it is apart from what this one writes all the time.
    std::array<std::byte, kCacheLinePair> padding;
    std::atomic<bool> has_chunks = false;
    std::array<std::byte, kCacheLinePair> more_padding;
  };

  std::vector<std::byte*> TakeFromAnother(size_t worker);
  std::vector<std::byte*> CutNewSlab(size_t worker);

  MemoryAccount& account_;
  size_t chunk_bytes_;
  std::vector<std::unique_ptr<Spares>> spares_;  // By worker.
  std::atomic<size_t> total_bytes_ = 0;
  std::atomic<size_t> bytes_being_made_ = 0;
};

}  // namespace fanout::internal
