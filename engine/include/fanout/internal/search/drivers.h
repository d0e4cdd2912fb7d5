// The way from <fanout/search.h> to the drivers, which are in src/search/: states become bytes on
// the way in, and states again on the way out.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "fanout/internal/search/puzzle_adapter.h"

namespace fanout::internal {

struct Goals {
  Run states{};
  std::optional<absl::FunctionRef<bool(Run state)>> predicate{};  // In place of the states.
};

using VisitLayer =
    absl::FunctionRef<void(int depth, uint64_t size, absl::FunctionRef<void(VisitRun)> for_each)>;

PathResult<std::byte> RunPathSearch(SearchContext& context, Run starts, const Goals& goals);
ExploreResult RunExploration(SearchContext& context, Run starts, VisitLayer visit);

// The states as the stores keep them. They are copied only for a puzzle with Canonical.
template <typename P, typename State = typename P::State>
auto CanonicalStates([[maybe_unused]] const P& puzzle, std::span<const State> states) {
  if constexpr (HasCanonical<P>) {
    std::vector<State> canonical;
    canonical.reserve(states.size());
    for (const State& state : states) canonical.push_back(puzzle.Canonical(state));
    return canonical;
  } else {
    return states;
  }
}

template <typename P, typename State = typename P::State>
PathResult<State> FindPath(const P& puzzle, std::span<const State> starts, const Goals& goals,
                           const SearchOptions& options, const Tuning& tuning = {}) {
  const PuzzleAdapter<P> adapter(puzzle);
  SearchContext context(adapter, options, tuning);
  const auto from = CanonicalStates(puzzle, starts);
  const auto to = CanonicalStates(puzzle, StatesIn<State>(goals.states));
  const PathResult<std::byte> found = RunPathSearch(
      context, std::as_bytes(std::span(from)), {std::as_bytes(std::span(to)), goals.predicate});
  const std::span<const State> path = StatesIn<State>(found.path);
  return {PathSummary(found), {path.begin(), path.end()}};
}

template <typename P, typename State = typename P::State>
ExploreResult FindLayers(const P& puzzle, std::span<const State> starts,
                         const SearchOptions& options,
                         const std::function<void(const Layer<State>&)>& visit,
                         const Tuning& tuning = {}) {
  const PuzzleAdapter<P> adapter(puzzle);
  SearchContext context(adapter, options, tuning);
  const auto show = [&](int depth, uint64_t size, absl::FunctionRef<void(VisitRun)> for_each) {
    const auto for_each_run = [&](typename Layer<State>::VisitRun visit_states) {
      for_each([&](Run run) { visit_states(StatesIn<State>(run)); });
    };
    if (visit) visit(Layer<State>(depth, size, for_each_run));
  };
  const auto from = CanonicalStates(puzzle, starts);
  return RunExploration(context, std::as_bytes(std::span(from)), show);
}

}  // namespace fanout::internal
