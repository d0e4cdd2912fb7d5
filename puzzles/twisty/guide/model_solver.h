// Solves a model's positions, and keeps from one to the next all that takes long to make.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "twisty/guide/table_set.h"
#include "twisty/model/followers.h"
#include "twisty/model/reachability.h"
#include "twisty/search/meeting_search.h"

namespace fanout::twisty::internal {

class ModelSolver {
 public:
  explicit ModelSolver(const Model& model);

  // `start` is nothing for a position that the model does not have. kAuto starts as kIdaStar, and
  // turns to kBidirectional if that is faster.
  MovePath Solve(const std::optional<Cells>& start, const SearchOptions& options,
                 const SolutionVisitor<MovePath>& visit);

 private:
  class PositionGuide;

  const Followers& FollowersFor(bool in_every_order, const SearchSeries& series);

  const Model& model_;
  Packing packing_;
  GroupTest group_;
  TableSet tables_;
  MeetingSearch meeting_;
  std::vector<uint16_t> all_moves_;
  std::array<std::optional<Followers>, 2> followers_;  // For one solution, and for all.
  double meeting_work_ = 0;  // Of the bidirectional searches since the last tables.
};

}  // namespace fanout::twisty::internal
