// Finds states in layers. A layer's order varies from run to run, so the smallest always wins: that
// is what makes a path the same at any number of threads and processes.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>
#include <vector>

#include "cluster/network.h"
#include "fanout/internal/search/search_context.h"
#include "stores/memory_pools.h"

namespace fanout::internal {

// Passes some of a run's states to `choose`. It is called from many threads at once.
using Select = absl::FunctionRef<void(Run run, VisitRun choose)>;

// A Select that asks of each state, and looks at the limits often enough even if that is slow.
inline void SelectIf(SearchContext& context, Run run, absl::FunctionRef<bool(Run)> matches,
                     VisitRun choose) {
  constexpr size_t kStatesPerLook = 16;
  size_t asked = 0;
  context.ForEachState(run, [&](Run state) {
    if (++asked % kStatesPerLook == 0) context.ThrowIfStopped();
    if (matches(state)) choose(state);
  });
}

// The smallest state of a layer, in any process, that `select` chooses; or no bytes.
inline std::vector<std::byte> SmallestIn(SearchContext& context, const PathStore& store, int depth,
                                         Select select) {
  std::vector<std::byte> smallest;
  Mutex mutex;
  const auto offer = [&](Run run) {
    const std::scoped_lock lock(mutex);
    context.ForEachState(run, [&](Run state) {
      if (!smallest.empty() && !context.puzzle().Less(state, smallest)) return;
      smallest.assign(state.begin(), state.end());
    });
  };
  store.VisitLayerAt(depth, Threads::kAll, [&](Run run) {
    context.Poll();
    select(run, offer);
  });
  if (context.network() != nullptr) {
    for (const std::string& message : context.network()->Gather(BytesOf<std::byte>(smallest))) {
      offer(ValuesOf<std::byte>(message));  // A copy is aligned for any state.
    }
  }
  return smallest;
}

// The smallest state of a layer from which the store's search, going in `direction`, moves to `to`.
inline std::vector<std::byte> SmallestParent(SearchContext& context, const PathStore& store,
                                             Direction direction, int depth, Run to,
                                             const std::unique_ptr<StateTable>& parents) {
  if (!context.traits().can_go_back) {
    const auto is_parent = [&](Run state) { return context.IsNeighbour(direction, state, to); };
    return SmallestIn(context, store, depth,
                      [&](Run run, VisitRun choose) { SelectIf(context, run, is_parent, choose); });
  }
  parents->Clear();
  const Direction back =
      direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
  context.puzzle().Expand(context, to, {back}, [&](Run run) {
    parents->Insert(run, Cache::kWarm, [](Run /*fresh*/) {});
  });
  return SmallestIn(context, store, depth, [&](Run run, VisitRun choose) {
    context.puzzle().Find(run, {}, &parents, choose);
  });
}

// The way from a state at `depth` back to the store's first layer, both ends included. It needs no
// parent pointers, which would double the memory of every search for the sake of a few states.
inline std::vector<std::byte> TraceBack(SearchContext& context, const PathStore& store,
                                        Direction direction, int depth, Run state) {
  std::vector<std::byte> way(state.begin(), state.end());
  TablePool pool(context.memory());
  const std::unique_ptr<StateTable> parents = context.puzzle().NewTable(&pool);
  parents->Reserve(100);  // A sparse table says sooner that a state is not in it.
  while (depth-- > 0) {
    const std::vector<std::byte> parent =
        SmallestParent(context, store, direction, depth, Run(way).last(state.size()), parents);
    if (parent.empty()) ThrowNoWayBack();
    way.insert(way.end(), parent.begin(), parent.end());
  }
  return way;
}

}  // namespace fanout::internal
