// The pattern tables that a model has so far.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/guided_solver.h"
#include "twisty/guide/pattern_table.h"

namespace fanout::twisty::internal {

// Its work is counted as WorkToTabulate() counts it.
class TableSet final : public GrowingTables {
 public:
  explicit TableSet(const Model& model) : model_(model) {}

  // Whether they will ever be worth following.
  bool MayPay();

  const std::vector<std::unique_ptr<PatternTable>>& all() const { return tables_; }

 private:
  double WorkOfBetterTables(double most) const override;
  void Build(double work, const SearchOptions& limits) override;

  const Model& model_;
  std::optional<bool> may_pay_;
  std::vector<std::unique_ptr<PatternTable>> tables_;
  double work_ = 0;  // That they were allowed.
};

}  // namespace fanout::twisty::internal
