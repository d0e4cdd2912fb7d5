// Parallel breadth-first search over any puzzle (see puzzle.h):
//
//   auto found = fanout::ShortestPath(Hanoi{}, start, goal);
//   auto table = fanout::Explore(Hanoi{}, start, {.max_depth = 40});
//
// Distances and layers never vary; for given options, neither does the path, at any number of
// threads or ranks. Meeting a limit is an outcome, not an error. Options that the puzzle cannot
// serve throw std::invalid_argument, and an exception from the puzzle reaches the caller.
#pragma once

#include <concepts>
#include <functional>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "fanout/internal/explore.h"
#include "fanout/internal/path_search.h"
#include "fanout/puzzle.h"
#include "fanout/search_options.h"

namespace fanout {
namespace internal {

// Naming a puzzle's state is the first thing that a call does, so the puzzle is checked here.
template <typename P>
struct Checked {
  static_assert(CheckPuzzle<P>());
  using State = typename P::State;
};

// An argument that is one state, or several: a braced list, a vector or a span.
template <typename State>
class OneOrMany {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  OneOrMany(const State& state) : states_(1, state) {}
  OneOrMany(std::initializer_list<State> states) : states_(states) {}
  OneOrMany(std::span<const State> states) : states_(states.begin(), states.end()) {}
  OneOrMany(std::vector<State> states) : states_(std::move(states)) {}
  // NOLINTEND(google-explicit-constructor)

  std::span<const State> states() const { return states_; }

 private:
  std::vector<State> states_;
};

template <typename P>
using StateOf = typename Checked<P>::State;

}  // namespace internal

// A shortest path from any of the starts to any of the goals.
template <typename P>
PathResult<internal::StateOf<P>> ShortestPath(
    const P& puzzle, const internal::OneOrMany<internal::StateOf<P>>& starts,
    const internal::OneOrMany<internal::StateOf<P>>& goals, const SearchOptions& options = {}) {
  return internal::PathSearch(puzzle, starts.states(), goals.states(), nullptr, options).Run();
}

// A shortest path to any state that `is_goal` accepts. It is called from many threads at once.
// With no goal state to start from or to measure to, the search goes one way and has no bound.
template <typename P, std::predicate<const internal::StateOf<P>&> IsGoal>
PathResult<internal::StateOf<P>> ShortestPath(
    const P& puzzle, const internal::OneOrMany<internal::StateOf<P>>& starts, const IsGoal& is_goal,
    const SearchOptions& options = {}) {
  return internal::PathSearch(puzzle, starts.states(), {}, std::cref(is_goal), options).Run();
}

// Counts the states at each distance from the starts, and shows each finished layer to `visit`.
template <typename P>
ExploreResult Explore(const P& puzzle, const internal::OneOrMany<internal::StateOf<P>>& starts,
                      const SearchOptions& options = {},
                      const std::function<void(const Layer<internal::StateOf<P>>&)>& visit = {}) {
  return internal::Exploration(puzzle, starts.states(), options, visit).Run();
}

}  // namespace fanout
