#include "tiles/growing_patterns.h"

#include <limits>

namespace fanout::tiles::internal {

void GrowingPatterns::UsePatternsOf(size_t tiles, const SearchOptions& limits) {
  patterns_ = std::make_unique<PatternBound>(frame_, goal_, tiles, limits);
  pattern_tiles_ = tiles;
}

MovePath GrowingPatterns::Search(const Board& start, const SearchSeries& series) const {
  const auto search_with = [&](const auto& bound) {
    const GuidedTiles puzzle(frame_, bound);
    return FindMoves(puzzle, {puzzle.StateOf(start, series.moves_at_least())},
                     puzzle.StateOf(goal_), series.NextOptions(), series.visit());
  };
  return patterns_ ? search_with(*patterns_) : search_with(manhattan_);
}

double GrowingPatterns::WorkOfBetterTables(double most) const {
  const size_t tiles = MostTilesWithin(most);
  return tiles > pattern_tiles_ ? WorkToBuild(tiles) : 0;
}

void GrowingPatterns::Build(double work, const SearchOptions& limits) {
  UsePatternsOf(MostTilesWithin(work), limits);
}

double GrowingPatterns::WorkToBuild(size_t tiles) const {
  constexpr double kTableStatesPerVisit = 4;
  constexpr double kVisitsToStart = 20'000;
  const auto states = static_cast<double>(PatternBound::StatesToExpect(frame_, tiles));
  if (states == 0) return std::numeric_limits<double>::infinity();
  return kVisitsToStart + (states / kTableStatesPerVisit);
}

size_t GrowingPatterns::MostTilesWithin(double work) const {
  size_t tiles = kMostPatternTiles;
  while (tiles > pattern_tiles_ && WorkToBuild(tiles) > work) --tiles;
  return tiles;
}

}  // namespace fanout::tiles::internal
