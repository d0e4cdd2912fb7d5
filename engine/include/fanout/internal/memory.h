// A search's memory: asked for in large slabs, each checked against the limit first.
//
// malloc loses twice. Its 4 KiB pages cost a fault each and a TLB miss on nearly every probe, and
// with overcommit it never says no: the kernel kills the process later instead.
#pragma once

#include <atomic>
#include <cstddef>
#include <list>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <vector>

#include "fanout/internal/workers.h"

namespace fanout::internal {

class MemoryBudget {
 public:
  // The limit is on the process's resident memory. With 0, it is most of what is free, shared
  // evenly by `sharers` processes.
  explicit MemoryBudget(size_t limit, size_t sharers = 1)
      : limit_(limit), is_default_(limit == 0), sharers_(sharers) {}

  size_t Headroom();
  bool Allows(size_t bytes);

  // Throws std::bad_alloc unless it allows that much.
  void Require(size_t bytes);

 private:
  friend class Slab;

  // Require(), and counts the bytes as used, in one step: two threads cannot take the same room.
  void Take(size_t bytes);
  bool AllowsLocked(size_t bytes);
  size_t HeadroomLocked();

  std::mutex mutex_;
  size_t limit_;
  bool is_default_;
  size_t sharers_;
  std::optional<size_t> peak_at_first_;
  std::optional<size_t> resident_at_first_;
  std::atomic<size_t> slab_bytes_ = 0;
};

// A block of memory. A large one is on huge pages, and goes back to the kernel when it is dropped.
class Slab {
 public:
  Slab(MemoryBudget& budget, size_t bytes);
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  ~Slab();

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  MemoryBudget& budget_;
  size_t size_;
  std::byte* data_;
};

// For hash tables. Blocks are cut from slabs in turn, and a slab goes when all its blocks have.
// That wastes little, because the shards grow in step and so their tables die in order of birth.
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
class Scratch final : public std::pmr::memory_resource {
 public:
  explicit Scratch(MemoryBudget& budget) : budget_(budget) {}

 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* block, size_t bytes, size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  MemoryBudget& budget_;
  std::list<Slab> in_use_;  // Two, while a table rehashes.
  std::list<Slab> spare_;   // The last to be given back.
};

// Chunks of one size, for lists of states. Each worker keeps a few at hand, so most takes and gives
// need no lock. They all go with the pool.
class ChunkPool {
 public:
  ChunkPool(MemoryBudget& budget, size_t chunk_bytes)
      : budget_(budget), chunk_bytes_(chunk_bytes), at_hand_(1) {}

  // Not while other threads use the pool.
  void AllowWorkers(size_t workers);

  void* Take(size_t worker);
  void Give(void* chunk, size_t worker);

 private:
  struct alignas(kCacheLinePair) Hand {
    std::vector<void*> chunks;
  };

  void Refill(Hand& hand);

  MemoryBudget& budget_;
  size_t chunk_bytes_;
  std::vector<Hand> at_hand_;
  std::mutex mutex_;
  std::vector<void*> spare_;
  std::list<Slab> slabs_;
  size_t total_bytes_ = 0;
};

}  // namespace fanout::internal
