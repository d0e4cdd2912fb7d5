// Going through a table's ranks, and the moves between them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

// Calls `work(begin, end)` for the numbers below `count`, so many at a time and on all threads.
void ForEachStretch(SearchContext& context, uint64_t count, uint64_t each, auto work) {
  context.ForEach(Threads::kAll, RoundUp(count, each) / each, [&](size_t task, size_t /*worker*/) {
    context.Poll();
    work(task * each, std::min((task + 1) * each, count));
  });
}

// Calls `visit(rank before, cost, rank after)`. The last is not checked, since a rank that is never
// reached may stand for no real state.
void ForEachMoveFrom(SearchContext& context, std::span<const uint64_t> from, auto visit) {
  std::vector<size_t> ends{0};
  std::vector<int> costs;
  std::vector<uint64_t> to;
  context.puzzle().Unrank(from, [&](Run states) {
    context.puzzle().Expand(context, states, {.ends = &ends, .costs = &costs}, [&](Run next) {
      const size_t before = to.size();
      to.resize(before + (next.size() / context.state_bytes()));
      context.puzzle().RankAll(next, to.data() + before);
    });
  });
  for (size_t i = 0; i < from.size(); ++i) {
    for (size_t move = ends[i]; move < ends[i + 1]; ++move)
      visit(from[i], costs.empty() ? 1 : costs[move], to[move]);
  }
}

}  // namespace fanout::internal
