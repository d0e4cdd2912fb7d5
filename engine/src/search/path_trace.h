// Finds states in layers. A layer's order varies from run to run, so the smallest always wins: that
// is what makes a path the same at any number of threads and processes.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>
#include <vector>

#include "cluster/network.h"
#include "fanout/internal/level/search_context.h"
#include "level/memory_pools.h"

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

enum class Keep { kSmallest, kAll };

// The states of a layer, in any process, that `select` chooses.
inline std::vector<std::byte> SelectFrom(SearchContext& context, const PathStore& store, int depth,
                                         Keep keep, Select select) {
  std::vector<std::byte> kept;
  std::mutex mutex;
  const auto offer = [&](Run run) {
    const std::scoped_lock lock(mutex);
    if (keep == Keep::kAll) {
      const size_t needed = kept.size() + run.size();
      if (needed > kept.capacity() && !context.memory().Allows(2 * needed)) throw std::bad_alloc();
      kept.insert(kept.end(), run.begin(), run.end());
      return;
    }
    context.ForEachState(run, [&](Run state) {
      if (!kept.empty() && !context.puzzle().Less(state, kept)) return;
      kept.assign(state.begin(), state.end());
    });
  };
  store.VisitLayerAt(depth, Threads::kAll, [&](Run run) {
    context.Poll();
    select(run, offer);
  });
  if (context.network() != nullptr) {
    const std::vector<std::string> messages = context.network()->Gather(BytesOf<std::byte>(kept));
    kept.clear();
    for (const std::string& message : messages) {
      offer(ValuesOf<std::byte>(message));  // A copy is aligned for any state.
    }
  }
  return kept;
}

// The states of a layer from which the store's search, going in `direction`, moves to one of the
// `children`. It uses `table` as it likes.
inline std::vector<std::byte> ParentsIn(SearchContext& context, const PathStore& store,
                                        Direction direction, int depth, Keep keep, Run children,
                                        const std::unique_ptr<StateTable>& table) {
  const ErasedPuzzle& puzzle = context.puzzle();
  const auto insert = [&](Run run) { table->Insert(run, Cache::kWarm, [](Run /*fresh*/) {}); };
  table->Clear();
  if (context.traits().can_go_back) {
    const bool is_forward = direction == Direction::kForward;
    puzzle.Expand(context, children, {is_forward ? Direction::kBackward : Direction::kForward},
                  insert);
    return SelectFrom(context, store, depth, keep,
                      [&](Run run, VisitRun choose) { puzzle.Find(run, {}, &table, choose); });
  }
  insert(children);
  const auto is_parent = [&](Run state) {
    bool is_found = false;
    puzzle.Expand(context, state, {direction}, [&](Run neighbours) {
      puzzle.Find(neighbours, {}, &table, [&](Run /*child*/) { is_found = true; });
    });
    return is_found;
  };
  return SelectFrom(context, store, depth, keep,
                    [&](Run run, VisitRun choose) { SelectIf(context, run, is_parent, choose); });
}

// Goes back from some states at `depth` to the store's first layer, and calls `visit(parents,
// depth)` for each layer on the way. It needs no parent pointers, which would double the memory of
// every search for the sake of a few states.
inline void TraceBack(SearchContext& context, const PathStore& store, Direction direction,
                      int depth, Keep keep, std::vector<std::byte> states,
                      absl::FunctionRef<void(Run, int)> visit) {
  TablePool pool(context.memory());
  const std::unique_ptr<StateTable> table = context.puzzle().NewTable(&pool);
  table->Reserve(100);  // A sparse table says sooner that a state is not in it.
  while (depth-- > 0) {
    states = ParentsIn(context, store, direction, depth, keep, states, table);
    if (states.empty()) ThrowNoWayBack();
    visit(states, depth);
  }
}

}  // namespace fanout::internal
