#include "tiles/growing_patterns.h"

#include <algorithm>
#include <limits>

namespace fanout::tiles::internal {
namespace {

double WorkToTabulate(uint64_t states) {
  constexpr double kTableStatesPerVisit = 6;
  constexpr double kVisitsToStart = 20'000;
  return kVisitsToStart + (static_cast<double>(states) / kTableStatesPerVisit);
}

}  // namespace

void GrowingPatterns::UsePatternsOf(size_t tiles, const SearchOptions& limits) {
  patterns_ = std::make_unique<PatternBound>(frame_, goal_, PlanFor(tiles), limits);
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

double GrowingPatterns::WorkToLoad(double work, const TableCache& cache) const {
  constexpr double kShareToLoad = 1.0 / 8;  // The moves are made anew.
  const auto is_at_hand = [&](const PatternPlan::Table& table) {
    const std::string rules = PatternTable::RulesOf(frame_, table.homes, table.gap);
    return rules.empty() || cache.Has(rules);
  };
  return std::ranges::all_of(PlanFor(MostTilesWithin(work)).tables, is_at_hand)
             ? kShareToLoad * work
             : work;
}

double GrowingPatterns::LeastWorkCached() const {
  const uint64_t least = PatternTable::kLeastStatesCached;
  if (PatternMoves::StatesToExpect(frame_, kMostPatternTiles) >= least)
    return WorkToTabulate(least);
  return std::numeric_limits<double>::infinity();
}

const PatternPlan& GrowingPatterns::PlanFor(size_t tiles) const {
  return plans_.try_emplace(tiles, frame_, CellsOfTiles(goal_)[0], tiles).first->second;
}

double GrowingPatterns::WorkToBuild(size_t tiles) const {
  uint64_t states = 0;
  for (const auto& [homes, gap] : PlanFor(tiles).tables)
    states += PatternMoves::StatesToExpect(frame_, homes.size());
  return states == 0 ? std::numeric_limits<double>::infinity() : WorkToTabulate(states);
}

// A plan takes longer to make than an easy board to solve, so first one table is asked about.
size_t GrowingPatterns::MostTilesWithin(double work) const {
  const auto is_too_much = [&](size_t tiles) {
    return WorkToTabulate(PatternMoves::StatesToExpect(frame_, tiles)) > work ||
           WorkToBuild(tiles) > work;
  };
  size_t tiles = kMostPatternTiles;
  while (tiles > pattern_tiles_ && is_too_much(tiles)) --tiles;
  return tiles;
}

}  // namespace fanout::tiles::internal
