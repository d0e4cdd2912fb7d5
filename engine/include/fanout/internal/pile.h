// Lists of states that grow a chunk at a time. A vector would copy itself as it grew, and at that
// moment take three times the memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "fanout/internal/memory.h"

namespace fanout::internal {

// A chunk is also the unit of work: small enough to share out evenly and to check limits between.
template <typename State>
inline constexpr size_t kChunkStates = std::clamp<size_t>(2048 / sizeof(State), 8, 256);

template <typename State>
inline constexpr size_t kChunkBytes = kChunkStates<State> * sizeof(State);

template <typename State>
using Run = std::span<const State>;

// This rank's share of a layer, in no fixed order.
template <typename State>
using Runs = std::vector<Run<State>>;

// Its chunks belong to a pool, which must be the same in every call.
template <typename State>
class Pile {
 public:
  size_t size() const {
    return (chunks_.size() * kChunkStates<State>)-static_cast<size_t>(end_ - next_);
  }

  void Push(const State& state, ChunkPool& pool, size_t worker) {
    if (next_ == end_) [[unlikely]] {
      AddChunk(pool, worker);
    }
    ::new (next_++) State(state);
  }

  // Calls `visit(run)` for the states from index `first` on.
  template <typename Visit>
  void ForEachRun(Visit visit, size_t first = 0) const {
    for (const size_t last = size(); first < last;) {
      const size_t offset = first % kChunkStates<State>;
      const size_t length = std::min(kChunkStates<State> - offset, last - first);
      visit(Run<State>(chunks_[first / kChunkStates<State>] + offset, length));
      first += length;
    }
  }

  void Clear(ChunkPool& pool, size_t worker) {
    for (State* chunk : chunks_) pool.Give(chunk, worker);
    chunks_.clear();
    next_ = end_ = nullptr;
  }

 private:
  [[gnu::noinline]] void AddChunk(ChunkPool& pool, size_t worker) {
    next_ = chunks_.emplace_back(static_cast<State*>(pool.Take(worker)));
    end_ = next_ + kChunkStates<State>;
  }

  State* next_ = nullptr;
  State* end_ = nullptr;
  std::vector<State*> chunks_;
};

// For piles that different threads fill side by side.
template <typename State>
struct alignas(kCacheLinePair) LonePile : Pile<State> {};

}  // namespace fanout::internal
