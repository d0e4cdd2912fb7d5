// A list of states that grows a chunk at a time. A vector would copy itself as it grew, and at that
// moment take three times the memory.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "fanout/internal/level/run.h"

namespace fanout::internal {

class ChunkPool;

// Its chunks belong to a pool, which must be the same in every call.
class StateList {
 public:
  size_t bytes() const { return capacity_ - static_cast<size_t>(end_ - next_); }

  template <typename State>
  void Push(const State& state, ChunkPool& pool, size_t worker) {
    if (next_ == end_) [[unlikely]] {
      AddChunk(pool, worker);
    }
    std::byte* const place = next_;
    next_ += sizeof(State);
    ::new (place) State(state);
    __builtin_prefetch(place + 64, 1,
                       2);  // Too many lists grow at once for the processor to follow.
  }

  void Append(Run run, ChunkPool& pool, size_t worker);

  // Its chunks, the last of which may not be full.
  size_t runs() const { return chunks_.size(); }
  Run RunAt(size_t index) const;
  void ForEachRun(VisitRun visit) const;

  void Clear(ChunkPool& pool, size_t worker);

  // Visits the states and clears the list, a chunk at a time, so that the visitor can use them
  // again.
  void Drain(ChunkPool& pool, size_t worker, VisitRun visit);

  // Gives one chunk back early. Many threads may do so at once, for different chunks.
  void ReleaseRun(size_t index, ChunkPool& pool, size_t worker) const;
  // In place of Clear(), once all have been released.
  void Forget() { *this = {}; }

 private:
  void PrefetchAfter(size_t index) const;
  void AddChunk(ChunkPool& pool, size_t worker);

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  size_t capacity_ = 0;
  std::vector<std::byte*> chunks_;
};

}  // namespace fanout::internal
