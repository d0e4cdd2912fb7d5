// The way from <fanout/search.h> to the drivers, which are in src/search/: states become bytes on
// the way in, and states again on the way out.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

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

template <typename P, typename State = typename P::State>
PathResult<State> FindPath(const P& puzzle, std::span<const State> starts, const Goals& goals,
                           const SearchOptions& options, const Tuning& tuning = {}) {
  const PuzzleAdapter<P> adapter(puzzle);
  SearchContext context(adapter, options, tuning);
  const PathResult<std::byte> found = RunPathSearch(context, std::as_bytes(starts), goals);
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
  return RunExploration(context, std::as_bytes(starts), show);
}

}  // namespace fanout::internal
