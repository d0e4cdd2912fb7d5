// Pruning by a lower bound.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "fanout/internal/level/erased_puzzle.h"

namespace fanout::internal {

// A state at depth d whose bound is b lies on no path shorter than d + b. So leaving out those
// above a threshold loses no path that is within it.
class Pruner {
 public:
  Pruner(const ErasedPuzzle& puzzle, const Bounding& bounding, const int64_t& threshold)
      : puzzle_(puzzle), bounding_(bounding), threshold_(threshold) {}

  bool is_on() const { return bounding_.IsOn(); }

  // The least bound of any of these states.
  int64_t Bound(Run states) const {
    constexpr int64_t kKeepNone = -1;
    return puzzle_.Prune(states, bounding_, kKeepNone, [](Run /*kept*/) {});
  }

  // Passes on the states at this depth that are within the threshold. Many threads may call it.
  void Prune(Run states, int64_t depth, VisitRun keep) {
    if (!is_on()) {
      keep(states);
      return;
    }
    const int64_t most = std::min(threshold_, kEndless - 1) - depth;
    const int64_t length = depth + puzzle_.Prune(states, bounding_, most, keep);
    int64_t least = least_pruned_.load(std::memory_order_relaxed);
    while (length < least &&
           !least_pruned_.compare_exchange_weak(least, length, std::memory_order_relaxed)) {
    }
  }

  // The shortest that a path through a pruned state can be, in this process. It is kEndless if
  // nothing was pruned but states that lead nowhere.
  int64_t least_pruned() const { return least_pruned_; }

 private:
  const ErasedPuzzle& puzzle_;
  Bounding bounding_;
  const int64_t& threshold_;
  std::atomic<int64_t> least_pruned_ = kEndless;
};

}  // namespace fanout::internal
