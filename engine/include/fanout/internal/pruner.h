// Pruning by a lower bound.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>
#include <span>

#include "fanout/internal/level_step.h"

namespace fanout::internal {

// A path length above every threshold.
inline constexpr int64_t kEndless = kUnreachable;

// A state at depth d whose bound is b lies on no path shorter than d + b. So leaving out those
// above a threshold loses no path that is within it.
template <typename P>
class Pruner {
 public:
  using State = typename P::State;

  // `targets` are where this side is heading; with none, nothing is pruned.
  Pruner(const P& puzzle, Direction direction, std::span<const State> targets,
         const int64_t& threshold)
      : puzzle_(puzzle), direction_(direction), targets_(targets), threshold_(threshold) {}

  int64_t Bound([[maybe_unused]] const State& state) const {
    int64_t least = targets_.empty() ? 0 : kEndless;
    if constexpr (HasLowerBound<P>) {
      for (const State& target : targets_) {
        const auto bound = direction_ == Direction::kForward ? puzzle_.LowerBound(state, target)
                                                             : puzzle_.LowerBound(target, state);
        least = std::min(least, static_cast<int64_t>(bound));
      }
    }
    return least;
  }

  // Whether to keep the state. Many threads may call it.
  bool operator()(const State& state, int depth) const {
    if (targets_.empty()) return true;
    const int64_t length = depth + Bound(state);
    if (length <= threshold_ && length < kEndless) return true;
    int64_t least = least_pruned_.load(std::memory_order_relaxed);
    while (length < least &&
           !least_pruned_.compare_exchange_weak(least, length, std::memory_order_relaxed)) {
    }
    return false;
  }

  // The shortest that a path through a pruned state can be, on this rank. It is kEndless if nothing
  // was pruned but states that lead nowhere.
  int64_t least_pruned() const { return least_pruned_; }

 private:
  const P& puzzle_;
  Direction direction_;
  std::span<const State> targets_;
  const int64_t& threshold_;
  mutable std::atomic<int64_t> least_pruned_ = kEndless;
};

// Raises the threshold after each pass that fails, aiming for a pass some times larger than the
// last. So the failed passes together cost a fraction of the final one, however loose the bound.
class ThresholdSchedule {
 public:
  int64_t Next(int64_t threshold, uint64_t states) {
    // Passes grow about exponentially, so repeat the last rise until that would make them four
    // times as large. This is in integers, since every rank and machine must get the same answer.
    constexpr uint64_t kOne = 256;
    constexpr int kMostRepeats = 6;
    int64_t rise = 0;
    if (last_states_ > 0) {
      const uint64_t growth = std::min(states * kOne / last_states_, 8 * kOne);
      uint64_t expected = growth;
      for (int repeats = 0; repeats < kMostRepeats && expected <= 4 * kOne; ++repeats) {
        rise += threshold - last_threshold_;
        expected = expected * growth / kOne;
      }
    }
    last_threshold_ = threshold;
    last_states_ = states;
    return threshold + std::max<int64_t>(rise, 1);
  }

 private:
  int64_t last_threshold_ = 0;
  uint64_t last_states_ = 0;
};

}  // namespace fanout::internal
