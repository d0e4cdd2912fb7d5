#include "fanout/internal/level/state_list.h"

#include <algorithm>

#include "level/memory_pools.h"

namespace fanout::internal {

void StateList::Append(Run run, ChunkPool& pool, size_t worker) {
  while (!run.empty()) {
    if (next_ == end_) AddChunk(pool, worker);
    const size_t length = std::min(run.size(), static_cast<size_t>(end_ - next_));
    next_ = std::copy_n(run.data(), length, next_);
    run = run.subspan(length);
  }
}

Run StateList::RunAt(size_t index) const {
  const std::byte* const end = index + 1 == chunks_.size() ? next_ : end_;
  return {chunks_[index], static_cast<size_t>(end - chunks_.back())};
}

void StateList::ForEachRun(VisitRun visit) const {
  for (size_t index = 0; index < chunks_.size(); ++index) {
    PrefetchAfter(index);
    visit(RunAt(index));
  }
}

void StateList::Clear(ChunkPool& pool, size_t worker) {
  pool.Give(chunks_, worker);
  Forget();
}

void StateList::Drain(ChunkPool& pool, size_t worker, VisitRun visit) {
  for (size_t index = 0; index < chunks_.size(); ++index) {
    PrefetchAfter(index);
    visit(RunAt(index));
    ReleaseRun(index, pool, worker);
  }
  Forget();
}

void StateList::ReleaseRun(size_t index, ChunkPool& pool, size_t worker) const {
  pool.Give({&chunks_[index], 1}, worker);
}

// The processor would find the start of each chunk cold.
void StateList::PrefetchAfter(size_t index) const {
  constexpr size_t kBytesAhead = 512;
  if (index + 1 == chunks_.size()) return;
  for (size_t at = 0; at < kBytesAhead; at += kCacheLine)
    __builtin_prefetch(chunks_[index + 1] + at, 0, 2);
}

void StateList::AddChunk(ChunkPool& pool, size_t worker) {
  // glibc puts off merging freed blocks smaller than this, and then does them all on one thread.
  constexpr size_t kFirstRoom = 20;
  if (chunks_.empty()) chunks_.reserve(kFirstRoom);
  next_ = chunks_.emplace_back(pool.Take(worker));
  end_ = next_ + pool.chunk_bytes();
  capacity_ += pool.chunk_bytes();
}

}  // namespace fanout::internal
