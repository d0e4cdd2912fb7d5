// The drivers know only canonical states, and no labels. So a path is played again from the real
// start, which costs a search nothing until it has found one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "fanout/internal/level/search_context.h"
#include "fanout/internal/search/measures.h"

namespace fanout::internal {

template <typename P, typename State>
using ResultOf = std::conditional_t<Capabilities<P>::kLabels, LabelledPathResult<State, LabelOf<P>>,
                                    PathResult<State>>;

enum class OnPath { kNo, kOnTheWay, kAtGoal };

// Says whether a shortest path gets to this canonical state at this cost.
using PathMap = absl::FunctionRef<OnPath(Run state, int64_t cost)>;

template <typename P>
struct RealMove {
  typename P::State next;
  LabelOf<P> label;
  int cost;
};

// The moves from a state for which `is_wanted(canonical next, cost)`, in the puzzle's order.
template <typename P, typename State = typename P::State>
std::vector<RealMove<P>> RealMoves(const P& puzzle, const State& state,
                                   absl::FunctionRef<bool(Run, int)> is_wanted) {
  std::vector<RealMove<P>> moves;
  const auto add = [&](const State& next, const LabelOf<P>& label) __attribute__((noinline)) {
    const State canonical = CanonicalOf(puzzle, next);
    const int cost = CostOf(puzzle, label);
    if (is_wanted(RunOf(canonical), cost)) moves.push_back({next, label, cost});
  };
  puzzle.Successors(state,
                    VisitorFor<P>([&](const State& next, const LabelOf<P>& label, bool is_legal) {
                      if (is_legal) add(next, label);
                    }));
  return moves;
}

[[noreturn]] inline void ThrowNoRealMove() {
  throw std::logic_error(
      "the path cannot be played from the start: the puzzle's Canonical, kReversible or "
      "Predecessors is wrong");
}

template <typename P, typename State = typename P::State>
ResultOf<P, State> RealPath([[maybe_unused]] const P& puzzle,
                            [[maybe_unused]] std::span<const State> starts,
                            const PathResult<std::byte>& found) {
  const std::span<const State> classes = StatesIn<State>(found.path);
  ResultOf<P, State> real;
  static_cast<PathSummary&>(real) = found;
  real.path.assign(classes.begin(), classes.end());
  if constexpr (Capabilities<P>::kLabels || Capabilities<P>::kCanonical) {
    if (classes.empty()) return real;
    const auto start = std::ranges::find_if(
        starts, [&](const State& state) { return CanonicalOf(puzzle, state) == classes.front(); });
    if (start == starts.end()) ThrowNoRealMove();
    real.path.front() = *start;
    for (size_t step = 1; step < classes.size(); ++step) {
      const auto moves = RealMoves(puzzle, real.path[step - 1], [&](Run next, int /*cost*/) {
        return static_cast<bool>(StatesIn<State>(next).front() == classes[step]);
      });
      if (moves.empty()) ThrowNoRealMove();
      const auto cheapest = std::ranges::min_element(moves, {}, &RealMove<P>::cost);
      real.path[step] = cheapest->next;
      if constexpr (Capabilities<P>::kLabels) real.labels.push_back(cheapest->label);
    }
  }
  return real;
}

// In the order of the starts, and then of the puzzle's moves.
template <typename P, typename State = typename P::State>
void ListRealPaths(SearchContext& context, const P& puzzle, std::span<const State> starts,
                   const PathSummary& summary, PathMap map,
                   const std::function<bool(const ResultOf<P, State>&)>& visit) {
  struct Fork {
    int64_t cost;
    std::vector<RealMove<P>> moves;
    size_t taken = 0;
  };
  ResultOf<P, State> real;
  static_cast<PathSummary&>(real) = summary;
  std::vector<Fork> forks;  // One for each state on the path so far.

  // Returns whether to go on.
  const auto arrive = [&](const State& state, int64_t cost) {
    context.Poll();
    real.path.resize(forks.size());
    real.path.push_back(state);
    const State canonical = CanonicalOf(puzzle, state);
    const OnPath place = map(RunOf(canonical), cost);
    if (place == OnPath::kOnTheWay) {
      forks.push_back({cost, RealMoves(puzzle, state, [&](Run next, int more) {
                         return map(next, cost + more) != OnPath::kNo;
                       })});
      if (forks.back().moves.empty()) ThrowNoRealMove();
    }
    if (place != OnPath::kAtGoal) return true;
    real.moves = static_cast<int>(forks.size());
    if constexpr (Capabilities<P>::kLabels) {
      real.labels.clear();
      for (const Fork& fork : forks) real.labels.push_back(fork.moves[fork.taken - 1].label);
    }
    return visit(real);
  };
  for (const State& start : starts) {
    if (!arrive(start, 0)) return;
    while (!forks.empty()) {
      if (Fork& fork = forks.back(); fork.taken == fork.moves.size()) {
        forks.pop_back();
      } else if (const RealMove<P> move = fork.moves[fork.taken++];
                 !arrive(move.next, fork.cost + move.cost)) {
        return;
      }
    }
  }
}

}  // namespace fanout::internal
