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

uint64_t PatternTable::Bytes(const PositionRanker& ranker) {
  return ranker.count() + (sizeof(uint32_t) * ranker.most_table_entries());
}

// The bits store has three bits for each rank, and up to two words of each for a block.
uint64_t PatternTable::BytesToBuild(const PositionRanker& ranker) {
  if (!ranker.HasLargeBlocks()) return ranker.count() / 2;
  return ranker.blocks() * 3 * (ranker.block_size() > 64 ? 16 : 8);
}

}  // namespace fanout::twisty::internal
