#include "twisty/pattern_table.h"

#include <random>
#include <utility>

#include "twisty/watch.h"

namespace fanout::twisty::internal {

PatternTable::PatternTable(const Model& model, Numbering numbering, const SearchOptions& limits)
    : numbering_(std::move(numbering)),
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

double PatternTable::MeanDistance() const {
  std::mt19937_64 random;
  double sum = 0;
  int count = 0;
  for (int sample = 0; sample < 1024; ++sample) {
    const int bound = Bound(random() % numbering_.count());
    if (bound == kUnreachable) continue;
    sum += bound;
    ++count;
  }
  return sum / std::max(count, 1);
}

}  // namespace fanout::twisty::internal
