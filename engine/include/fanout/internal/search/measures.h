// A state's class and bound and a move's cost, for a puzzle with or without those members.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <utility>

#include "fanout/internal/level/erased_puzzle.h"

namespace fanout::internal {

// A cost of any integer type, as at most kEndless.
template <std::integral Integer>
int64_t Capped(Integer amount) {
  return std::cmp_less(+amount, kEndless) ? static_cast<int64_t>(amount) : kEndless;
}

// Only kUnreachable, or the most that a wider type holds, says that there is no path. Any other
// bound that is too large for an int stays a bound.
template <std::integral Integer>
int64_t CappedBound(Integer bound) {
  const bool is_too_large =
      std::cmp_greater(+bound, kEndless) && bound != std::numeric_limits<Integer>::max();
  return is_too_large ? kEndless - 1 : Capped(bound);
}

template <typename P, typename State = typename P::State>
State CanonicalOf([[maybe_unused]] const P& puzzle, const State& state) {
  if constexpr (Capabilities<P>::kCanonical) return puzzle.Canonical(state);
  return state;
}

template <typename P>
int CostOf([[maybe_unused]] const P& puzzle, [[maybe_unused]] const LabelOf<P>& label) {
  if constexpr (Capabilities<P>::kCosts) {
    const int64_t cost = Capped(puzzle.MoveCost(label));
    if (cost < 0) throw std::logic_error("the puzzle's MoveCost() is negative");
    return static_cast<int>(cost);
  }
  return 1;
}

template <typename P, typename State = typename P::State>
[[gnu::always_inline]] inline int64_t BoundOf([[maybe_unused]] const P& puzzle,
                                              [[maybe_unused]] const State& state,
                                              [[maybe_unused]] const Bounding& bounding) {
  int64_t bound = 0;
  if constexpr (Capabilities<P>::kLowerBound) {
    const bool is_forward = bounding.direction == Direction::kForward;
    int64_t least = bounding.targets.empty() ? 0 : kEndless;
    for (const State& target : StatesIn<State>(bounding.targets)) {
      least = std::min(least, CappedBound(puzzle.LowerBound(is_forward ? state : target,
                                                            is_forward ? target : state)));
    }
    bound = std::max(bound, least);
  }
  if constexpr (Capabilities<P>::kGoalBound) {
    if (bounding.uses_goal_bound) bound = std::max(bound, CappedBound(puzzle.GoalBound(state)));
  }
  return bound;
}

}  // namespace fanout::internal
