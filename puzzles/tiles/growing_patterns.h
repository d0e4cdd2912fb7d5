// The best bound so far for one goal: Manhattan distance at first, and then ever larger patterns.
#pragma once

#include <map>
#include <memory>

#include "common/guided_solver.h"
#include "tiles/pattern_bound.h"

namespace fanout::tiles::internal {

// Its work is counted in visits.
class GrowingPatterns final : public GrowingTables {
 public:
  GrowingPatterns(Size size, const Board& goal)
      : frame_(size), goal_(goal), manhattan_(frame_, goal) {}

  const Frame& frame() const { return frame_; }
  const Board& goal() const { return goal_; }

  // Throws StoppedAtLimit or std::bad_alloc at a limit, and keeps what it had.
  void UsePatternsOf(size_t tiles, const SearchOptions& limits);

  // The next search of the series.
  MovePath Search(const Board& start, const SearchSeries& series) const;

 private:
  double WorkOfBetterTables(double most) const override;
  double WorkToLoad(double work, const TableCache& cache) const override;
  double LeastWorkCached() const override;
  void Build(double work, const SearchOptions& limits) override;

  const PatternPlan& PlanFor(size_t tiles) const;
  double WorkToBuild(size_t tiles) const;
  size_t MostTilesWithin(double work) const;

  Frame frame_;
  Board goal_;
  ManhattanBound manhattan_;
  mutable std::map<size_t, PatternPlan> plans_;
  std::unique_ptr<PatternBound> patterns_;
  size_t pattern_tiles_ = 1;
};

// Solver::ListSolutions(), by these patterns and for their goal.
Solution SolveBoard(GrowingPatterns& patterns, const Board& start, const SearchOptions& options,
                    const SolutionVisitor<Solution>& visit = {});

}  // namespace fanout::tiles::internal
