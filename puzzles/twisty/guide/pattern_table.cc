#include "twisty/guide/pattern_table.h"

namespace fanout::twisty::internal {

PatternTable::PatternTable(const Model& model, const Pattern& pattern, const Budget& budget,
                           const SearchOptions& options)
    : pattern_(pattern),
      ranker_(model, pattern),
      moves_(model, ranker_, budget),
      distances_(Build(model, budget.Limit(options))) {}

DistanceTable<PatternPuzzle> PatternTable::Build(const Model& model,
                                                 const SearchOptions& limits) const {
  const auto built = BuildDistanceTable(PatternPuzzle{&ranker_, &moves_},
                                        ranker_.Rank(model.solved.data()), limits);
  if (!built.table) throw StoppedAtLimit(built.outcome);
  return *built.table;
}

}  // namespace fanout::twisty::internal
