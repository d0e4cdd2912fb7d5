// Which algorithm answers a question.
#pragma once

#include <array>
#include <memory>

#include "fanout/cluster.h"
#include "queens/algorithms.h"
#include "queens/workers.h"

namespace fanout::queens::internal {

// The result of `work`; or an empty one that names the limit, if it met one before it could begin.
template <typename Result>
Result ResultUntilLimit(const Cluster* cluster, absl::FunctionRef<Result()> work) {
  Result result;
  if (const auto limit = RunUntilLimit(cluster, [&] { result = work(); })) result.outcome = *limit;
  return result;
}

// The tree that answers a question, by a method that has been chosen.
std::unique_ptr<AnyTree> TreeFor(const Question& question, const Method& method,
                                 Grain grain = Grain::kUnit, Workers workers = {});

// Two trees for one question that share neither split nor kernel.
std::array<std::unique_ptr<AnyTree>, 2> IndependentTreesFor(const Question& question,
                                                            const Method& method,
                                                            const CountOptions& options);

// The fastest for the boards that a transform other than kAnyBoard leaves unchanged.
std::unique_ptr<AnyTree> SymmetricTreeFor(const Question& question, Invariance invariance);

Route RouteThrough(const TreeLabel& label);

// The split that made a label; kCentre if it is one that no option chooses.
Split SplitOf(const TreeLabel& label);

}  // namespace fanout::queens::internal
