#include "twisty/guide/table_set.h"

#include <algorithm>

#include "twisty/guide/pattern_choice.h"

namespace fanout::twisty::internal {
namespace {

// Of one table: the least keeps to a millisecond, and the most keeps within MoveTables::kMost.
constexpr double kLeastTableWork = 300'000;
constexpr double kMostTableWork = 36e9;
constexpr double kLargeTables = 3;  // There are more, but few are as large as they may be.
constexpr double kLeastGrowth = 4;

// The bits store has three bits for each rank, and up to two words of each for a block.
uint64_t BytesToBuild(const PositionRanker& ranker) {
  if (!ranker.HasLargeBlocks()) return ranker.count() / 2;
  return ranker.blocks() * 3 * (ranker.block_size() > 64 ? 16 : 8);
}

}  // namespace

// Tables know nothing of Illegal. Nor do they pay if some pieces are in none of them, even at a
// size that takes seconds to build.
bool TableSet::MayPay() {
  constexpr double kSecondsOfWork = 4e9;
  if (!may_pay_)
    may_pay_ = model_.illegal.empty() && ChoosePatterns(model_, kSecondsOfWork).tracks_every_piece;
  return *may_pay_;
}

double TableSet::WorkOfBetterTables(double most) const {
  const double work = std::min(most, kLargeTables * kMostTableWork);
  return work >= std::max(kLargeTables * kLeastTableWork, kLeastGrowth * work_) ? work : 0;
}

void TableSet::Build(double work, const SearchOptions& limits) {
  const Budget budget = BudgetOf(limits);
  const std::vector<Pattern> patterns = ChoosePatterns(model_, work / kLargeTables).patterns;
  uint64_t kept = 0;
  uint64_t passing = 0;
  for (const Pattern& pattern : patterns) {
    const PositionRanker ranker(model_, pattern);
    kept += ranker.count() + (sizeof(uint32_t) * ranker.most_table_entries());
    passing = std::max(passing, BytesToBuild(ranker));
  }
  uint64_t freed = 0;
  for (const auto& table : tables_) freed += table->ranker().count();
  budget.RequireRoomFor(kept + passing - std::min(freed, kept + passing));

  work_ = 0;
  std::erase_if(tables_, [&](const auto& table) {
    return std::ranges::find(patterns, table->pattern()) == patterns.end();
  });
  for (const Pattern& pattern : patterns) {
    if (std::ranges::find(tables_, pattern, &PatternTable::pattern) == tables_.end())
      tables_.push_back(std::make_unique<PatternTable>(model_, pattern, budget, limits));
  }
  work_ = work;
}

}  // namespace fanout::twisty::internal
