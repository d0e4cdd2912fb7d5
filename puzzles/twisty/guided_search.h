// Searches by distance tables, and builds larger ones as the work so far shows that they would pay.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "twisty/meeting_search.h"
#include "twisty/move_pairs.h"
#include "twisty/packed_search.h"
#include "twisty/pattern_table.h"

namespace fanout::twisty::internal {

class GuidedSearch {
 public:
  GuidedSearch(const Model& model, const Packing& packing);

  // By kAStar or kIdaStar. kAuto starts as kIdaStar, and turns to kBidirectional if that is faster.
  MovePath Solve(const Cells& start, SearchOptions options, const MovePathVisitor& visit);

 private:
  class Attempt;

  const Followers& FollowersFor(bool wants_all, const SearchOptions& limits);
  double TableWorkWorthDoing(double work_to_come) const;
  void BuildTablesOfUpTo(double work, absl::FunctionRef<SearchOptions()> limits);
  bool BuildTables(double work, absl::FunctionRef<SearchOptions()> limits);

  const Model& model_;
  const Packing& packing_;
  MeetingSearch meeting_;
  std::vector<uint16_t> all_moves_;
  std::array<std::optional<Followers>, 2> followers_;  // For one solution, and for all.
  std::vector<std::unique_ptr<PatternTable>> tables_;
  double table_work_ = 0;    // That each of them was allowed.
  double most_table_work_;   // As far as the memory allows.
  double work_ = 0;          // For all positions so far.
  double meeting_work_ = 0;  // The part of that since the last tables that was bidirectional.
};

}  // namespace fanout::twisty::internal
