// A search's memory: asked for in large slabs, each checked against the limit first.
//
// malloc loses twice. Its 4 KiB pages cost a fault each and a TLB miss on nearly every probe, and
// with overcommit it never says no: the kernel kills the process later instead.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>

#include <absl/functional/function_ref.h>

namespace fanout::internal {

inline constexpr size_t kCacheLine = 64;

// Keeps what one thread writes off the cache lines (and prefetched pairs) of the others.
inline constexpr size_t kCacheLinePair = 2 * kCacheLine;

inline constexpr size_t kHugePage = size_t{2} << 20;

// Below this, clearing a huge page would cost a search more than it saves.
inline constexpr size_t kSmallSearchBytes = kHugePage / 2;

constexpr size_t RoundUp(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

// The largest slab that takes no more than this, once it is rounded up to whole huge pages.
constexpr size_t SlabBytesWithin(size_t bytes) {
  if (bytes >= kHugePage) return bytes / kHugePage * kHugePage;
  return bytes < kSmallSearchBytes ? bytes : kSmallSearchBytes - 1;
}

// What is resident now, and an even share of most of what is free.
size_t DefaultMemoryLimit(size_t sharers);

// Counts one search's slabs against a limit on the process's resident memory.
class MemoryAccount {
 public:
  // A limit of 0 stands for the default.
  explicit MemoryAccount(size_t limit, size_t sharers = 1)
      : limit_(limit), is_default_(limit == 0), sharers_(sharers) {}

  // Any thread may call these, and none waits for another.
  size_t Headroom() { return HeadroomBeside(slab_bytes_); }
  bool Allows(size_t bytes) { return AllowsBeside(slab_bytes_, bytes); }

  size_t slab_bytes() const { return slab_bytes_; }
  size_t peak_slab_bytes() const { return peak_slab_bytes_; }

 private:
  friend class Slab;

  // Counts the bytes as used, or throws std::bad_alloc: two threads cannot take the same room.
  void Take(size_t bytes);
  bool AllowsBeside(size_t slab_bytes, size_t bytes);
  size_t HeadroomBeside(size_t slab_bytes);

  size_t limit_;
  bool is_default_;
  size_t sharers_;
  std::atomic<size_t> peak_at_first_ = 0;
  std::once_flag first_look_;
  size_t resident_at_first_ = 0;
  std::atomic<size_t> slab_bytes_ = 0;
  std::atomic<size_t> peak_slab_bytes_ = 0;
};

// A block of memory. A large one is on huge pages, and goes back to the kernel when it is dropped.
class Slab {
 public:
  Slab(MemoryAccount& account, size_t bytes);
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  ~Slab();

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }

  // Gives the kernel back these huge pages, whose contents are then lost. Unlike unmapping, many
  // threads can do that at once.
  void Discard(size_t begin, size_t end) const;

 private:
  MemoryAccount& account_;
  size_t size_;
  std::byte* data_;
};

using VisitSlab = absl::FunctionRef<void(const Slab&)>;

}  // namespace fanout::internal
