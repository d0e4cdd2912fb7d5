#include "tiles/guided_search.h"

#include <algorithm>

#include "common/search_series.h"

namespace fanout::tiles::internal {

Solution SolutionOf(const PathSummary& summary, Board board, const std::vector<int>& tiles_moved) {
  Solution solution{{summary}, tiles_moved};
  if (summary.moves) solution.path.push_back(board);
  for (const int tile : tiles_moved) {
    std::iter_swap(std::ranges::find(board, tile), std::ranges::find(board, 0));
    solution.path.push_back(board);
  }
  return solution;
}

Solution GuidedSearch::Solve(const Board& start, const SearchOptions& options,
                             const SolutionVisitor& visit) {
  SearchSeries<Solution> series(options);
  uint64_t last_work = 0;
  const auto search_with = [&](const auto& guide) {
    const GuidedTiles puzzle(frame_, guide);
    return SolveAs(puzzle, start, {puzzle.StateOf(start, series.moves_at_least())},
                   puzzle.StateOf(goal_), series.NextOptions(), visit);
  };
  return series.Run([&] {
    UsePatternsOf(PatternTilesWorthHaving(last_work), [&] { return series.Limits(); });
    Solution last = patterns_ ? search_with(*patterns_) : search_with(manhattan_);
    // A state costs several times as much to store as to walk through.
    last_work = last.states_in_all_passes * (options.algorithm == Algorithm::kAStar ? 8 : 1);
    states_visited_ += last_work;
    series.Take(std::move(last));
  });
}

// Nobody knows how hard a board is until it is solved. So tables are built once the search has
// taken about as long as they will, and then neither can be much the greater waste. That goes by
// counts and not by the clock, so that every run does the same.
size_t GuidedSearch::PatternTilesWorthHaving(uint64_t last_pass) const {
  constexpr uint64_t kTableStatesPerVisit = 4;
  constexpr uint64_t kVisitsToStart = 20'000;
  // The next pass will be several times the last. A short one often ends early, at a solution, and
  // is not worth much; to sit through a long one without the next tables is the greater risk.
  constexpr uint64_t kLongPass = 10'000'000;
  const uint64_t visits = states_visited_ + (last_pass * (last_pass > kLongPass ? 4 : 1));
  for (size_t tiles = most_pattern_tiles_; tiles > pattern_tiles_; --tiles) {
    const uint64_t states = PatternGuide::StatesToExpect(frame_, tiles);
    if (states > 0 && kVisitsToStart + (states / kTableStatesPerVisit) <= visits) return tiles;
  }
  return pattern_tiles_;
}

void GuidedSearch::UsePatternsOf(size_t tiles,
                                 absl::FunctionRef<SearchOptions()> options_from_now) {
  if (tiles == pattern_tiles_) return;
  const auto limit = RunUntilLimit(nullptr, [&] {
    patterns_ = std::make_unique<PatternGuide>(frame_, goal_, tiles, options_from_now);
    pattern_tiles_ = tiles;
  });
  if (limit && limit != Outcome::kMemoryLimit) throw StoppedAtLimit(*limit);
  if (limit) most_pattern_tiles_ = tiles - 1;
}

}  // namespace fanout::tiles::internal
