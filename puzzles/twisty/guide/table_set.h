// The tables that a model has so far: a few small ones of some pieces each, or the views of one
// symmetric table, whichever is stronger for the work.
#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <vector>

#include "common/guided_solver.h"
#include "twisty/guide/guide_table.h"
#include "twisty/symmetry/plans.h"

namespace fanout::twisty::internal {

// Its work is counted as WorkToTabulate() counts it.
class TableSet final : public GrowingTables {
 public:
  explicit TableSet(const Model& model) : model_(model) {}

  // Whether they will ever be worth following.
  bool MayPay();

  const std::vector<std::unique_ptr<GuideTable>>& all() const { return tables_; }

  // Whether a lookup is likely to miss the processor's caches.
  bool are_large() const;

  // Whether every move leaves one of these tables solved. `tables` has a bit for each.
  bool IgnoreEveryMove(size_t tables) const { return ignore_every_move_[tables]; }

 private:
  double WorkOfBetterTables(double most) const override;
  double WorkToLoad(double work, const TableCache& cache) const override;
  double LeastWorkCached() const override;
  void Build(double work, const SearchOptions& limits) override;

  // Null if small tables are the stronger.
  const SymmetricPlan* PlanWithin(double work) const;
  void UsePlan(const SymmetricPlan& plan, const SearchOptions& limits);
  void UsePatterns(double work, const SearchOptions& limits);
  void DropTablesFor(double bytes, const Budget& budget);
  void FindIgnoredMoves();

  const Model& model_;
  std::optional<bool> may_pay_;
  mutable std::optional<std::vector<SymmetricPlan>> plans_;
  mutable double work_of_last_try_ = 0;  // To make them.
  std::vector<std::unique_ptr<GuideTable>> tables_;
  std::bitset<size_t{1} << kMostTables> ignore_every_move_;
  double bytes_ = 0;     // That dropping them would surely free.
  double strength_ = 0;  // As a plan's.
};

}  // namespace fanout::twisty::internal
