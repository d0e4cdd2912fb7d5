// Solves a position of tiles, pancakes or a twisty puzzle. It chooses the algorithm, and by default
// searches one length at a time under a bound that gets stronger as the search gets longer.
#pragma once

#include <limits>

#include "common/search_series.h"

namespace fanout {

// What a puzzle knows about one position.
class Guide {
 public:
  virtual ~Guide() = default;

  // False if it can prove with no search that there is no path. It may throw StoppedAtLimit.
  virtual bool MayBeSolvable(const Budget& /*budget*/) { return true; }

  // Whether kAuto should use the bound.
  virtual bool IsWorthFollowing() { return true; }

  // One search, just as the options say. If the position is not solvable, it has no start.
  virtual MovePath SearchPlainly(bool is_solvable, const SearchOptions& options,
                                 const SolutionVisitor<MovePath>& visit) = 0;

  // One more step of the series, before which the guide may strengthen its bound.
  virtual void SearchOnce(SearchSeries& series) = 0;
};

MovePath SolveGuided(Guide& guide, SearchOptions options, const SolutionVisitor<MovePath>& visit);

// What a search has cost, where it takes 1 to walk through a state.
double WorkInVisits(const PathSummary& search);

// A guide's tables, which serve position after position.
//
// Nobody knows how hard a position is until it is solved. So larger tables are built once the
// searches, with the next, have taken about as long as the tables will; then neither can be much
// the greater waste. Work is counted in a unit of the puzzle's own, and not by the clock, so that
// every run with the same cache does the same.
class GrowingTables {
 public:
  virtual ~GrowingTables() = default;

  void NoteWork(double work) { work_done_ += work; }

  // What Grow() would spend. It is 0 if no better tables are due.
  double WorkDue(double work_to_come, const TableCache& cache) const {
    return TablesDue(work_to_come, cache).work_to_get;
  }

  // Returns whether it has built any. Those that do not fit in memory give way to smaller ones.
  bool Grow(double work_to_come, const SearchSeries& series);

 private:
  struct Due {
    double work_to_build;
    double work_to_get;
  };
  Due TablesDue(double work_to_come, const TableCache& cache) const;

  // Of the best tables that take no more than `most`; or 0, unless they are better than the last.
  virtual double WorkOfBetterTables(double most) const = 0;

  // For the tables that WorkOfBetterTables() gave this work for. It is no less if they are not
  // there.
  virtual double WorkToLoad(double work, const TableCache& cache) const = 0;
  virtual double LeastWorkCached() const = 0;

  // Throws StoppedAtLimit or std::bad_alloc at a limit.
  virtual void Build(double work, const SearchOptions& limits) = 0;

  double work_done_ = 0;
  double most_work_ = std::numeric_limits<double>::infinity();  // As far as memory allows.
};

}  // namespace fanout
