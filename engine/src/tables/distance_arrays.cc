#include "tables/distance_arrays.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "stores/bits/bit_moves.h"
#include "tables/rank_loops.h"

namespace fanout::internal {

SearchOptions ForThisProcessAlone(SearchOptions options) {
  const Budget budget = BudgetOf(options);
  options.cluster = nullptr;
  return budget.Limit(std::move(options));
}

void FillSlab(SearchContext& context, const Slab& slab, int byte) {
  ForEachStretch(context, slab.size(), kHugePage, [&](uint64_t begin, uint64_t end) {
    std::memset(slab.data() + begin, byte, end - begin);
  });
}

DistanceArrays::DistanceArrays(SearchContext& context, Run goals)
    : ranks(context.puzzle().RankCount()),
      goals_hash(HashOfGoals(context, goals)),
      account(context.options().memory_limit),
      near_slab(account, ranks) {
  FillSlab(context, near_slab, Distances::kFar);
}

void DistanceArrays::AllowFar(SearchContext& context) {
  if (!far_slab) FillSlab(context, far_slab.emplace(account, ranks * sizeof(int32_t)), 0);
}

uint64_t HashOfGoals(SearchContext& context, Run goals) {
  std::vector<uint64_t> ranks;
  if (!goals.empty()) RankAll(context, goals, ranks);
  std::ranges::sort(ranks);
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
  uint64_t hash = 0;
  for (const uint64_t rank : ranks) hash = Mix(hash ^ rank);
  return hash;
}

Distances::Distances(std::shared_ptr<const DistanceArrays> arrays)
    : arrays_(std::move(arrays)),
      near_(arrays_->near().data()),
      far_(arrays_->far().data()),
      beyond_(arrays_->beyond) {}

}  // namespace fanout::internal
