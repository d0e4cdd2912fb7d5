#include "level/memory_pools.h"

#include <algorithm>
#include <new>

#include <absl/cleanup/cleanup.h>

namespace fanout::internal {
namespace {

constexpr size_t kBlocksInSlab = 32;
// Slabs that are only partly used may be about one part in so many of a pool.
constexpr size_t kPoolPerWaste = 32;

}  // namespace

size_t LeastSlabBytes(size_t pool_bytes) {
  constexpr size_t kSlabsToDouble = 1024;
  return std::max(pool_bytes / kSlabsToDouble / kHugePage, size_t{1}) * kHugePage;
}

size_t ChunkSlabBytes(size_t pool_bytes, size_t workers) {
  if (pool_bytes < kSmallSearchBytes / 2) return pool_bytes;
  return std::max(pool_bytes / 64 / workers / kHugePage * kHugePage, LeastSlabBytes(pool_bytes));
}

void TablePool::ForEachSlab(VisitSlab visit) const {
  for (const SharedSlab& shared : slabs_) visit(shared.slab);
  for (const SharedSlab& shared : spare_) visit(shared.slab);
}

TablePool::Place TablePool::SlabWithRoom(size_t needed, std::unique_lock<std::mutex>& lock,
                                         std::list<SharedSlab>& dropped) {
  if (!slabs_.empty() && slabs_.back().used + needed <= slabs_.back().slab.size()) {
    return std::prev(slabs_.end());
  }
  // A spare that would be mostly waste is not worth its place.
  while (!spare_.empty() && spare_.front().slab.size() < 4 * needed) {
    dropped.splice(dropped.end(), spare_, spare_.begin());
  }
  if (!spare_.empty()) {
    slabs_.splice(slabs_.end(), spare_, spare_.begin());
    slabs_.back().used = 0;
    return std::prev(slabs_.end());
  }
  // Room for many blocks, so that little is lost at the end; but never much of the whole. If
  // another worker is making such a slab already, this one is for one block.
  const bool is_shared = slabs_being_made_++ == 0 && live_bytes_ >= kSmallSearchBytes / 4;
  const absl::Cleanup end_making = [this] { --slabs_being_made_; };
  const size_t shared = std::max(std::min(kBlocksInSlab * needed, live_bytes_ / kPoolPerWaste),
                                 LeastSlabBytes(live_bytes_));
  lock.unlock();
  std::list<SharedSlab> made;
  const auto place = made.emplace(made.end(), account_, std::max(needed, is_shared ? shared : 0));
  lock.lock();
  slabs_.splice(is_shared ? slabs_.end() : slabs_.begin(), made);
  return place;
}

// Before each block stands a cache line that says which slab it is from.
void* TablePool::do_allocate(size_t bytes, size_t /*alignment*/) {
  const size_t needed = RoundUp(bytes, kCacheLine) + kCacheLine;
  std::list<SharedSlab> dropped;  // Unmapped after the lock is released.
  std::unique_lock lock(mutex_);
  const auto place = SlabWithRoom(needed, lock, dropped);
  std::byte* const header = place->slab.data() + place->used;
  place->used += needed;
  ++place->blocks;
  live_bytes_ += bytes;
  lock.unlock();  // The first write may have to wait for a whole huge page to be cleared.
  ::new (header) Place(place);
  return header + kCacheLine;
}

void TablePool::do_deallocate(void* block, size_t bytes, size_t /*alignment*/) {
  const Place place = *reinterpret_cast<Place*>(static_cast<std::byte*>(block) - kCacheLine);
  std::list<SharedSlab> dropped;
  const std::scoped_lock lock(mutex_);
  live_bytes_ -= bytes;
  if (--place->blocks > 0) return;
  std::list<SharedSlab>& home = spare_.size() < most_spares_ ? spare_ : dropped;
  home.splice(home.end(), slabs_, place);
}

void ChunkPool::AllowWorkers(size_t workers) {
  while (spares_.size() < workers) spares_.push_back(std::make_unique<Spares>());
}

void ChunkPool::ForEachSlab(VisitSlab visit) const {
  for (const std::unique_ptr<Spares>& spares : spares_) {
    for (const Slab& slab : spares->slabs) visit(slab);
  }
}

std::byte* ChunkPool::Take(size_t worker) {
  Spares& own = *spares_[worker];
  {
    const std::scoped_lock lock(own.mutex);
    if (!own.chunks.empty()) {
      std::byte* const chunk = own.chunks.back();
      own.chunks.pop_back();
      if (own.chunks.empty()) own.has_chunks.store(false, std::memory_order_relaxed);
      return chunk;
    }
  }
  std::vector<std::byte*> more = TakeFromAnother(worker);
  if (more.empty()) more = CutNewSlab(worker);
  Give(std::span(more).first(more.size() - 1), worker);
  return more.back();
}

void ChunkPool::Give(std::span<std::byte* const> chunks, size_t worker) {
  if (chunks.empty()) return;
  Spares& own = *spares_[worker];
  const std::scoped_lock lock(own.mutex);
  if (own.chunks.empty()) own.has_chunks.store(true, std::memory_order_relaxed);
  own.chunks.insert(own.chunks.end(), chunks.begin(), chunks.end());
}

std::vector<std::byte*> ChunkPool::TakeFromAnother(size_t worker) {
  // No one else can find these while they are on their way, and would cut new slabs instead.
  constexpr ptrdiff_t kMostToTake = 256;
  for (size_t step = 1; step < spares_.size(); ++step) {
    Spares& other = *spares_[worker + step - (worker + step < spares_.size() ? 0 : spares_.size())];
    if (!other.has_chunks.load(std::memory_order_relaxed)) continue;
    const std::scoped_lock lock(other.mutex);
    if (other.chunks.empty()) continue;
    const ptrdiff_t count = std::min((std::ssize(other.chunks) + 1) / 2, kMostToTake);
    std::vector<std::byte*> taken(other.chunks.end() - count, other.chunks.end());
    other.chunks.resize(other.chunks.size() - taken.size());
    if (other.chunks.empty()) other.has_chunks.store(false, std::memory_order_relaxed);
    return taken;
  }
  return {};
}

std::vector<std::byte*> ChunkPool::CutNewSlab(size_t worker) {
  const size_t total = total_bytes_;
  size_t bytes = ChunkSlabBytes(total, spares_.size());
  // When many workers run out at once, a huge page for each would outweigh a small search.
  constexpr size_t kSmallSlabBytes = size_t{64} << 10;
  if (bytes_being_made_ > total / kPoolPerWaste) bytes = std::min(bytes, kSmallSlabBytes);
  bytes = std::max(bytes, 4 * chunk_bytes_);
  bytes_being_made_ += bytes;
  const absl::Cleanup end_making = [&] { bytes_being_made_ -= bytes; };

  const Slab& slab = spares_[worker]->slabs.emplace_back(account_, bytes);
  total_bytes_ += slab.size();
  // Workers that all touched a new huge page at once would each wait while it was cleared.
  for (size_t at = 0; at < slab.size(); at += kHugePage) slab.data()[at] = {};
  std::vector<std::byte*> chunks(slab.size() / chunk_bytes_);
  for (size_t i = 0; i < chunks.size(); ++i) {
    chunks[chunks.size() - 1 - i] = slab.data() + (i * chunk_bytes_);
  }
  return chunks;
}

}  // namespace fanout::internal
