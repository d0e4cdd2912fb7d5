#include "twisty/guide/table_set.h"

#include <algorithm>

#include "twisty/guide/pattern_choice.h"
#include "twisty/guide/pattern_table.h"
#include "twisty/guide/symmetric_table.h"

namespace fanout::twisty::internal {
namespace {

// Of one table: the least keeps to a millisecond, and the most keeps within MoveTables::kMost.
constexpr double kLeastTableWork = 300'000;
constexpr double kMostTableWork = 36e9;
constexpr double kLargeTables = 3;  // There are more, but few are as large as they may be.
constexpr double kWorkOfStrength = 3;
constexpr double kLeastWorkPlanned = 6e6;  // A plan itself takes some milliseconds.
constexpr double kLeastWorkCached = 2e9;

// Those that are cached take one of a few fixed amounts, so that another run wants the same.
double WorkOfPatternsWithin(double most) {
  if (most < kLargeTables * kLeastTableWork) return 0;
  double work = kLargeTables * kMostTableWork;
  while (work > most) work /= 2;
  return work >= kLeastWorkCached ? work : std::min(most, kLeastWorkCached / 2);
}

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

bool TableSet::are_large() const {
  constexpr double kBytesInCache = 8 << 20;
  return bytes_ > kBytesInCache;
}

const SymmetricPlan* TableSet::PlanWithin(double work) const {
  if (work < kLeastWorkPlanned) return nullptr;
  constexpr double kGrowthBetweenTries = 8;
  if (!plans_ && work >= kGrowthBetweenTries * work_of_last_try_)
    plans_ = PlanSymmetricTables(model_, kMostTables, work_of_last_try_ = work);
  if (!plans_) return nullptr;
  const auto after = std::ranges::upper_bound(*plans_, work, {}, &SymmetricPlan::work_to_build);
  if (after == plans_->begin()) return nullptr;
  const SymmetricPlan& plan = after[-1];
  const bool is_stronger = kWorkOfStrength * plan.strength > WorkOfPatternsWithin(work);
  return is_stronger && plan.work_to_build >= kLeastWorkPlanned ? &plan : nullptr;
}

double TableSet::WorkOfBetterTables(double most) const {
  constexpr double kLeastGrowthByPlan = 2.5;
  constexpr double kLeastGrowthByPatterns = 4;
  if (const SymmetricPlan* const plan = PlanWithin(most))
    return plan->strength >= kLeastGrowthByPlan * strength_ ? plan->work_to_build : 0;
  const double work = WorkOfPatternsWithin(most);
  return work / kWorkOfStrength >= kLeastGrowthByPatterns * strength_ ? work : 0;
}

double TableSet::WorkToLoad(double work, const TableCache& cache) const {
  constexpr double kShareToLoadPatterns = 1.0 / 8;
  if (const SymmetricPlan* const plan = PlanWithin(work))
    return cache.Has(RulesOfTable(model_, *plan)) ? plan->work_to_load : work;
  const auto is_cached = [&](const Pattern& pattern) {
    return cache.Has(RulesOfTable(model_, pattern));
  };
  const std::vector<Pattern> patterns = ChoosePatterns(model_, work / kLargeTables).patterns;
  return std::ranges::all_of(patterns, is_cached) ? kShareToLoadPatterns * work : work;
}

double TableSet::LeastWorkCached() const { return kLeastWorkCached; }

void TableSet::Build(double work, const SearchOptions& limits) {
  const SymmetricPlan* const plan = PlanWithin(work);
  plan != nullptr ? UsePlan(*plan, limits) : UsePatterns(work, limits);
}

void TableSet::UsePlan(const SymmetricPlan& plan, const SearchOptions& limits) {
  DropTablesFor(plan.bytes, BudgetOf(limits));
  const bool is_cached = plan.work_to_build >= kLeastWorkCached;
  tables_ = ViewsOfNewTable(plan, is_cached ? RulesOfTable(model_, plan) : "", limits);
  bytes_ = plan.bytes_kept;
  strength_ = plan.strength;
  FindIgnoredMoves();
}

void TableSet::UsePatterns(double work, const SearchOptions& limits) {
  const Budget budget = BudgetOf(limits);
  const std::vector<Pattern> patterns = ChoosePatterns(model_, work / kLargeTables).patterns;
  uint64_t kept = 0;
  uint64_t passing = 0;
  for (const Pattern& pattern : patterns) {
    const PositionRanker ranker(model_, pattern);
    kept += ranker.count() + (sizeof(uint32_t) * ranker.most_table_entries());
    passing = std::max(passing, BytesToBuild(ranker));
  }
  DropTablesFor(static_cast<double>(kept + passing), budget);
  for (const Pattern& pattern : patterns) {
    const std::string rules = work >= kLeastWorkCached ? RulesOfTable(model_, pattern) : "";
    auto table = std::make_unique<PatternTable>(model_, pattern, rules, budget.Limit(limits));
    bytes_ += static_cast<double>(table->ranks());
    tables_.push_back(std::move(table));
  }
  strength_ = work / kWorkOfStrength;
  FindIgnoredMoves();
}

// It keeps them if the new ones would not fit even so.
void TableSet::DropTablesFor(double bytes, const Budget& budget) {
  constexpr double kMostBytes = 0x1p62;
  budget.RequireRoomFor(static_cast<size_t>(std::clamp(bytes - bytes_, 0.0, kMostBytes)));
  tables_.clear();
  ignore_every_move_.reset();
  bytes_ = strength_ = 0;
}

void TableSet::FindIgnoredMoves() {
  const MoveList moves = EveryMove(model_.moves.size());
  std::vector<size_t> ignoring(moves.size());  // For each move, a bit for each table.
  std::vector<uint64_t> ranks(moves.size());
  std::vector<int> distances(moves.size());
  for (size_t table = 0; table < tables_.size(); ++table) {
    tables_[table]->Locate(tables_[table]->Find(model_.solved).rank, moves, ranks.data());
    tables_[table]->Read(0, ranks, distances.data());
    for (const size_t move : moves) ignoring[move] |= distances[move] == 0 ? size_t{1} << table : 0;
  }
  for (size_t tables = 0; tables < ignore_every_move_.size(); ++tables)
    ignore_every_move_[tables] =
        std::ranges::all_of(ignoring, [&](size_t own) { return (own & tables) != 0; });
}

}  // namespace fanout::twisty::internal
