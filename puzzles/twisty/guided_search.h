// Searches by distance tables, and builds larger ones as the work so far shows that they would pay.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "twisty/move_pairs.h"
#include "twisty/packed_search.h"
#include "twisty/pattern_table.h"

namespace fanout::twisty::internal {

class GuidedSearch {
 public:
  GuidedSearch(const Model& model, const Packing& packing);

  // By kAStar or kIdaStar.
  MovePath Solve(const Cells& start, const SearchOptions& options, const MovePathVisitor& visit);

 private:
  void BuildTablesIfWorthIt(double work_to_come, absl::FunctionRef<SearchOptions()> limits);
  bool BuildTables(double work, absl::FunctionRef<SearchOptions()> limits);

  const Model& model_;
  const Packing& packing_;
  std::vector<uint16_t> all_moves_;
  std::array<std::optional<Followers>, 2> followers_;  // For one solution, and for all.
  std::vector<std::unique_ptr<PatternTable>> tables_;
  double table_work_ = 0;   // That each of them was allowed.
  double most_table_work_;  // As far as the memory allows.
  double work_ = 0;         // For all positions so far.
};

}  // namespace fanout::twisty::internal
