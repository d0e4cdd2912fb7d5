#include "stores/memory_pools.h"

#include <algorithm>
#include <new>

namespace fanout::internal {
namespace {

constexpr size_t kCacheLine = 64;

// Chunks move between a worker and the pool this many at a time.
constexpr size_t kChunksPerTransfer = 32;

void MoveChunks(size_t count, std::vector<std::byte*>& from, std::vector<std::byte*>& to) {
  const auto first = from.end() - static_cast<ptrdiff_t>(std::min(count, from.size()));
  to.insert(to.end(), first, from.end());
  from.erase(first, from.end());
}

}  // namespace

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

void* ScratchMemory::do_allocate(size_t bytes, size_t /*alignment*/) {
  if (spare_.empty() || spare_.front().size() < bytes) {
    spare_.clear();
    spare_.emplace_back(budget_, bytes);
  }
  in_use_.splice(in_use_.end(), spare_);
  return in_use_.back().data();
}

void ScratchMemory::do_deallocate(void* block, size_t /*bytes*/, size_t /*alignment*/) {
  spare_.clear();
  spare_.splice(spare_.end(), in_use_, std::ranges::find(in_use_, block, &Slab::data));
}

void ChunkPool::AllowWorkers(size_t workers) { caches_.resize(std::max(workers, caches_.size())); }

std::byte* ChunkPool::Take(size_t worker) {
  WorkerCache& cache = caches_[worker];
  if (cache.chunks.empty()) Refill(cache);
  std::byte* const chunk = cache.chunks.back();
  cache.chunks.pop_back();
  return chunk;
}

void ChunkPool::Give(std::byte* chunk, size_t worker) {
  WorkerCache& cache = caches_[worker];
  cache.chunks.push_back(chunk);
  if (cache.chunks.size() < 2 * kChunksPerTransfer) return;
  const std::scoped_lock lock(mutex_);
  MoveChunks(kChunksPerTransfer, cache.chunks, spare_);
}

void ChunkPool::Refill(WorkerCache& cache) {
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
  MoveChunks(kChunksPerTransfer, spare_, cache.chunks);
}

}  // namespace fanout::internal
