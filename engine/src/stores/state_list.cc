#include "fanout/internal/stores/state_list.h"

#include <algorithm>

#include "stores/memory_pools.h"

namespace fanout::internal {

void StateList::Append(Run run, ChunkPool& pool, size_t worker) {
  while (!run.empty()) {
    if (next_ == end_) AddChunk(pool, worker);
    const size_t length = std::min(run.size(), static_cast<size_t>(end_ - next_));
    next_ = std::copy_n(run.data(), length, next_);
    run = run.subspan(length);
  }
}

void StateList::ForEachRun(VisitRun visit, size_t skipped_bytes) const {
  if (skipped_bytes == bytes()) return;
  const auto chunk_bytes = static_cast<size_t>(end_ - chunks_.back());
  size_t offset = skipped_bytes % chunk_bytes;
  for (size_t chunk = skipped_bytes / chunk_bytes; chunk + 1 < chunks_.size(); ++chunk) {
    visit({chunks_[chunk] + offset, chunk_bytes - offset});
    offset = 0;
  }
  visit({chunks_.back() + offset, next_});
}

void StateList::Clear(ChunkPool& pool, size_t worker) {
  for (std::byte* chunk : chunks_) pool.Give(chunk, worker);
  chunks_.clear();
  next_ = end_ = nullptr;
  capacity_ = 0;
}

void StateList::AddChunk(ChunkPool& pool, size_t worker) {
  next_ = chunks_.emplace_back(pool.Take(worker));
  end_ = next_ + pool.chunk_bytes();
  capacity_ += pool.chunk_bytes();
}

}  // namespace fanout::internal
