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
  Pruner(const P& puzzle, Direction direction, std::span<const State> targets, const int64_t& threshold)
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
    while (length < least && !least_pruned_.compare_exchange_weak(least, length, std::memory_order_relaxed)) {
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

// Raises the threshold after each pass that fails. Where passes do not at least double in size, the
// steps grow instead, so that the failed passes cost a small multiple of the last.
class ThresholdSchedule {
 public:
  int64_t Next(int64_t threshold, uint64_t states) {
    if (states < last_states_ + (last_states_ / 4)) step_ *= 2;
    if (states < 2 * last_states_) step_ *= 2;
    step_ = std::min(step_, kEndless);
    last_states_ = states;
    return threshold + step_;
  }

 private:
  int64_t step_ = 1;
  uint64_t last_states_ = 0;
};

}  // namespace fanout::internal
