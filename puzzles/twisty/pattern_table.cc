#include "twisty/pattern_table.h"

#include "twisty/watch.h"

namespace fanout::twisty::internal {

PatternTable::PatternTable(const Model& model, const Pattern& pattern, const SearchOptions& limits)
    : pattern_(pattern),
      numbering_(model, pattern),
      moves_(model, numbering_, Watch(limits)),
      distances_(Build(model, limits)) {}

DistanceTable<PatternPuzzle> PatternTable::Build(const Model& model, SearchOptions limits) const {
  limits.time_limit -= stopwatch_.Elapsed();
  const auto built = BuildDistanceTable(PatternPuzzle{&numbering_, &moves_},
                                        numbering_.Rank(model.solved.data()), limits);
  if (!built.table) throw StoppedAtLimit(built.outcome);
  return *built.table;
}

uint64_t PatternTable::Bytes(const Numbering& numbering) {
  return numbering.count() + (sizeof(uint32_t) * numbering.most_table_entries());
}

// The bits store has three bits for each rank, and up to two words of each for a block.
uint64_t PatternTable::BytesToBuild(const Numbering& numbering) {
  if (!numbering.HasLargeBlocks()) return numbering.count() / 2;
  return numbering.blocks() * 3 * (numbering.block_size() > 64 ? 16 : 8);
}

}  // namespace fanout::twisty::internal
