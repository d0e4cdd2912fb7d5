// The bidirectional search, as the rival of a search by tables. It wins where tables are slow to
// build or tell little, and where many sequences of moves do the same.
#pragma once

#include <cstdint>
#include <vector>

#include "twisty/search/packed_search.h"

namespace fanout::twisty::internal {

// Work is counted as WorkToTabulate() counts it.
class MeetingSearch {
 public:
  MeetingSearch(const Model& model, const Packing& packing) : model_(model), packing_(packing) {}

  // Whether it would rule out or find a solution of this length with much less work than that, and
  // has the memory to go on for a few moves more.
  bool Beats(double work, int length, const SearchOptions& limits);

  // Its solution is the first in the order of the moves, as idastar's is.
  MovePath Solve(std::span<const Cells> starts, SearchOptions options,
                 const SolutionVisitor<MovePath>& visit) const;

  static double WorkOf(const MovePath& search);

 private:
  void CountLayersWithin(double work, int most_depth, SearchOptions limits);
  double PositionsWithin(int depth) const;
  double WorkToReach(int depth) const;

  const Model& model_;
  const Packing& packing_;
  std::vector<uint64_t> layers_{1};  // From the solved position. Any other has the same.
};

}  // namespace fanout::twisty::internal
