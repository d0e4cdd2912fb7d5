// Searches by a bound, and builds stronger ones as the work so far shows that they would pay.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "fanout/search.h"
#include "tiles/pattern_guide.h"

namespace fanout::tiles::internal {

using SolutionVisitor = std::function<bool(const Solution&)>;

// Plays the tiles' moves from the start.
Solution SolutionOf(const PathSummary& summary, Board board, const std::vector<int>& tiles_moved);

// With no start, the engine still checks the options.
template <typename Puzzle, typename State = typename Puzzle::State>
Solution SolveAs(const Puzzle& puzzle, const Board& start, const std::vector<State>& from,
                 const State& to, const SearchOptions& options, const SolutionVisitor& visit) {
  PathVisitor<Puzzle> visit_path;
  if (visit)
    visit_path = [&](const auto& found) { return visit(SolutionOf(found, start, found.labels)); };
  const auto found = ShortestPath(puzzle, from, to, options, visit_path);
  return SolutionOf(found, start, found.labels);
}

class GuidedSearch {
 public:
  GuidedSearch(Size size, const Board& goal)
      : frame_(size), goal_(goal), manhattan_(frame_, goal) {}

  const Frame& frame() const { return frame_; }
  GuidedTiles<ManhattanGuide> WithManhattan() const { return {frame_, manhattan_}; }

  // For a board that can reach the goal, by kAStar or kIdaStar.
  Solution Solve(const Board& start, const SearchOptions& options, const SolutionVisitor& visit);

  // Unless they do not fit in memory. Throws StoppedAtLimit at any other limit.
  void UsePatternsOf(size_t tiles, absl::FunctionRef<SearchOptions()> options_from_now);

 private:
  size_t PatternTilesWorthHaving(uint64_t last_pass) const;

  Frame frame_;
  Board goal_;
  ManhattanGuide manhattan_;
  std::unique_ptr<PatternGuide> patterns_;
  size_t pattern_tiles_ = 1;
  size_t most_pattern_tiles_ = kMostPatternTiles;
  uint64_t states_visited_ = 0;  // For all boards so far.
};

}  // namespace fanout::tiles::internal
