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

// Raises the threshold after each pass that fails, aiming for a pass some times larger than the
// last. So the failed passes together cost a fraction of the final one, however loose the bound.
struct ThresholdSchedule {
  int64_t Next(int64_t threshold, uint64_t states) {
    // Passes grow about exponentially, so repeat the last rise until that would make them four
    // times as large. This is in integers, since every process must get the same answer.
    constexpr uint64_t kOne = 256;
    constexpr int kMostRepeats = 6;
    int64_t rise = 0;
    if (last_states > 0) {
      const uint64_t growth = std::min(states * kOne / last_states, 8 * kOne);
      uint64_t expected = growth;
      for (int repeats = 0; repeats < kMostRepeats && expected <= 4 * kOne; ++repeats) {
        rise += threshold - last_threshold;
        expected = expected * growth / kOne;
      }
    }
    last_threshold = threshold;
    last_states = states;
    return threshold + std::max<int64_t>(rise, 1);
  }

  int64_t last_threshold = 0;
  uint64_t last_states = 0;
};

}  // namespace fanout::internal
