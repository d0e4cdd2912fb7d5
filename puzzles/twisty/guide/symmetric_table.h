// A table with one entry for each class of symmetric positions, which several views share.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "twisty/guide/guide_table.h"
#include "twisty/symmetry/plans.h"

namespace fanout::twisty::internal {

// For the cache.
std::string RulesOfTable(const Model& model, const SymmetricPlan& plan);

// One for each of the plan's views. With `rules`, it uses the cache. Throws StoppedAtLimit.
std::vector<std::unique_ptr<GuideTable>> ViewsOfNewTable(const SymmetricPlan& plan,
                                                         const std::string& rules,
                                                         const SearchOptions& limits);

}  // namespace fanout::twisty::internal
