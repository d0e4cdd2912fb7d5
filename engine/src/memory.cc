#include "fanout/internal/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>

#include "fanout/internal/system_memory.h"

namespace fanout::internal {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kCacheLine = 64;

// Below this, clearing a huge page would cost a search more than it saves.
constexpr size_t kSmallSearchBytes = kHugePage / 2;

size_t RoundUp(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

std::byte* MapHugePages(size_t bytes) {
  // The kernel gives huge pages only to aligned ranges, so map one more and trim.
  void* const mapped =
      mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<uintptr_t>(mapped);
  const size_t before = RoundUp(address, kHugePage) - address;
  std::byte* const aligned = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(aligned + bytes, kHugePage - before);
  madvise(aligned, bytes, MADV_HUGEPAGE);
  return aligned;
}

}  // namespace

size_t MemoryBudget::HeadroomLocked() {
  const size_t resident = ResidentBytes();
  if (!resident_at_first_) {
    resident_at_first_ = resident - std::min<size_t>(resident, slab_bytes_);
    if (is_default_) limit_ = resident + (AvailableBytes() / 10 * 9 / sharers_);
  }
  // Slabs that are not yet touched are not yet resident, but soon will be.
  const size_t used = std::max(resident, *resident_at_first_ + slab_bytes_);
  return limit_ - std::min(limit_, used);
}

bool MemoryBudget::AllowsLocked(size_t bytes) {
  // Reading the resident size takes longer than a small search. Its peak is far quicker to get.
  if (bytes < kSmallSearchBytes && slab_bytes_ < kSmallSearchBytes) {
    if (is_default_) return true;
    if (!peak_at_first_) peak_at_first_ = ResidentBytesAtMost();
    if (*peak_at_first_ + (2 * kSmallSearchBytes) <= limit_) return true;
  }
  return bytes <= HeadroomLocked();
}

size_t MemoryBudget::Headroom() {
  const std::scoped_lock lock(mutex_);
  return HeadroomLocked();
}

bool MemoryBudget::Allows(size_t bytes) {
  const std::scoped_lock lock(mutex_);
  return AllowsLocked(bytes);
}

void MemoryBudget::Require(size_t bytes) {
  if (!Allows(bytes)) throw std::bad_alloc();
}

void MemoryBudget::Take(size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (!AllowsLocked(bytes)) throw std::bad_alloc();
  slab_bytes_ += bytes;
}

Slab::Slab(MemoryBudget& budget, size_t bytes)
    : budget_(budget), size_(bytes < kSmallSearchBytes ? bytes : RoundUp(bytes, kHugePage)) {
  budget.Take(std::max(size_, bytes));  // Rounding up may have wrapped round.
  data_ = size_ < kHugePage ? static_cast<std::byte*>(::operator new(size_, std::nothrow))
                            : MapHugePages(size_);
  if (data_ != nullptr) return;
  budget.slab_bytes_ -= size_;
  throw std::bad_alloc();
}

Slab::~Slab() {
  if (size_ < kHugePage) {
    ::operator delete(data_);
  } else {
    munmap(data_, size_);
  }
  budget_.slab_bytes_ -= size_;
}

void TablePool::OpenSlab(size_t needed) {
  // A spare that would be mostly waste is not worth its place.
  while (!spare_.empty() && spare_.front().slab.size() < 4 * needed) spare_.pop_front();
  if (!spare_.empty()) {
    slabs_.splice(slabs_.end(), spare_, spare_.begin());
    slabs_.back().used = 0;
    return;
  }
  // Room for many blocks, so that little is lost at the end; but never much of the whole.
  const size_t shared = live_bytes_ < kSmallSearchBytes / 4
                            ? 0
                            : std::max(std::min(32 * needed, live_bytes_ / 32), kHugePage);
  slabs_.emplace_back(budget_, std::max(needed, shared));
}

// Before each block stands a cache line that says which slab it is from.
void* TablePool::do_allocate(size_t bytes, size_t /*alignment*/) {
  using Place = std::list<SharedSlab>::iterator;
  const size_t needed = RoundUp(bytes, kCacheLine) + kCacheLine;
  std::unique_lock lock(mutex_);
  if (slabs_.empty() || slabs_.back().used + needed > slabs_.back().slab.size()) OpenSlab(needed);
  const auto place = std::prev(slabs_.end());
  std::byte* const header = place->slab.data() + place->used;
  place->used += needed;
  ++place->blocks;
  live_bytes_ += bytes;
  lock.unlock();  // The first write may have to wait for a whole huge page to be cleared.
  ::new (header) Place(place);
  return header + kCacheLine;
}

void TablePool::do_deallocate(void* block, size_t bytes, size_t /*alignment*/) {
  using Place = std::list<SharedSlab>::iterator;
  const Place place = *reinterpret_cast<Place*>(static_cast<std::byte*>(block) - kCacheLine);
  std::list<SharedSlab> emptied;  // Unmapped after the lock is released.
  const std::scoped_lock lock(mutex_);
  live_bytes_ -= bytes;
  if (--place->blocks > 0) return;
  constexpr size_t kMostSpares = 3;
  std::list<SharedSlab>& home = spare_.size() < kMostSpares ? spare_ : emptied;
  home.splice(home.end(), slabs_, place);
}

void* Scratch::do_allocate(size_t bytes, size_t /*alignment*/) {
  if (spare_.empty() || spare_.front().size() < bytes) {
    spare_.clear();
    spare_.emplace_back(budget_, bytes);
  }
  in_use_.splice(in_use_.end(), spare_);
  return in_use_.back().data();
}

void Scratch::do_deallocate(void* block, size_t /*bytes*/, size_t /*alignment*/) {
  spare_.clear();
  spare_.splice(spare_.end(), in_use_, std::ranges::find(in_use_, block, &Slab::data));
}

namespace {

// Chunks move between a worker and the pool this many at a time.
constexpr size_t kHandful = 32;

void MoveChunks(size_t count, std::vector<void*>& from, std::vector<void*>& to) {
  const auto first = from.end() - static_cast<ptrdiff_t>(std::min(count, from.size()));
  to.insert(to.end(), first, from.end());
  from.erase(first, from.end());
}

}  // namespace

void ChunkPool::AllowWorkers(size_t workers) {
  at_hand_.resize(std::max(workers, at_hand_.size()));
}

void* ChunkPool::Take(size_t worker) {
  Hand& hand = at_hand_[worker];
  if (hand.chunks.empty()) Refill(hand);
  void* const chunk = hand.chunks.back();
  hand.chunks.pop_back();
  return chunk;
}

void ChunkPool::Give(void* chunk, size_t worker) {
  Hand& hand = at_hand_[worker];
  hand.chunks.push_back(chunk);
  if (hand.chunks.size() < 2 * kHandful) return;
  const std::scoped_lock lock(mutex_);
  MoveChunks(kHandful, hand.chunks, spare_);
}

void ChunkPool::Refill(Hand& hand) {
  const std::scoped_lock lock(mutex_);
  if (spare_.empty()) {
    const size_t wanted = total_bytes_ < kSmallSearchBytes / 2
                              ? total_bytes_
                              : std::max(total_bytes_ / 64, kHugePage);
    const Slab& slab = slabs_.emplace_back(budget_, std::max(wanted, 4 * chunk_bytes_));
    total_bytes_ += slab.size();
    for (size_t chunk = slab.size() / chunk_bytes_; chunk-- > 0;) {
      spare_.push_back(slab.data() + (chunk * chunk_bytes_));
    }
  }
  MoveChunks(kHandful, spare_, hand.chunks);
}

}  // namespace fanout::internal
