// A list of states that grows a chunk at a time. A vector would copy itself as it grew, and at that
// moment take three times the memory.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "fanout/internal/stores/run.h"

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
  }

  void Append(Run run, ChunkPool& pool, size_t worker);

  // Visits the states, leaving out the first `skipped_bytes`.
  void ForEachRun(VisitRun visit, size_t skipped_bytes = 0) const;

  void Clear(ChunkPool& pool, size_t worker);

 private:
  void AddChunk(ChunkPool& pool, size_t worker);

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  size_t capacity_ = 0;
  std::vector<std::byte*> chunks_;
};

}  // namespace fanout::internal
