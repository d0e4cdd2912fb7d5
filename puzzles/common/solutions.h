// Gives the engine's paths, and those that it lists, in a puzzle's own terms.
#pragma once

#include <functional>
#include <vector>

#include "fanout/search.h"

namespace fanout {

template <typename Solution>
using SolutionVisitor = std::function<bool(const Solution&)>;

// A visitor of what is found, which shows `visit` the Solution of each. It refers to both
// arguments, and is empty if `visit` is.
template <typename Found, typename Solution>
SolutionVisitor<Found> Converting(const SolutionVisitor<Solution>& visit, const auto& solution_of) {
  if (!visit) return {};
  return [&](const Found& found) { return visit(solution_of(found)); };
}

// With no start, the engine still checks the options.
template <typename P, typename Solution, typename State = typename P::State>
Solution FindSolution(const P& puzzle, const std::vector<State>& starts,
                      const std::vector<State>& goals, const SearchOptions& options,
                      const SolutionVisitor<Solution>& visit, const auto& solution_of) {
  return solution_of(ShortestPath(puzzle, starts, goals, options,
                                  Converting<PathResultOf<P>>(visit, solution_of)));
}

// A path by the numbers of its moves.
struct MovePath : PathSummary {
  std::vector<int> labels{};
};

// For a puzzle whose labels are such numbers.
template <typename P, typename State = typename P::State>
MovePath FindMoves(const P& puzzle, const std::vector<State>& starts, const State& goal,
                   const SearchOptions& options, const SolutionVisitor<MovePath>& visit) {
  return FindSolution(puzzle, starts, {goal}, options, visit, [](const PathResultOf<P>& found) {
    return MovePath{found, {found.labels.begin(), found.labels.end()}};
  });
}

}  // namespace fanout
