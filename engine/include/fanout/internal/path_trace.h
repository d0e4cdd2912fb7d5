// Finds states in layers. A layer's order varies from run to run, so the smallest always wins: that
// is what makes a path the same at any number of threads and ranks.
#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "fanout/internal/hash_store.h"

namespace fanout::internal {

// The smallest state, on any rank, in a store's layer that `matches` accepts.
template <typename P, typename Matches>
std::optional<typename P::State> SmallestIn(SearchContext& context, const HashStore<P>& store,
                                            int depth, const Matches& matches) {
  using State = typename P::State;
  const Runs<State>& layer = store.layer(depth);
  std::optional<State> smallest;
  std::mutex mutex;
  const auto offer = [&](const State& state) {
    const std::scoped_lock lock(mutex);
    if (!smallest || state < *smallest) smallest = state;
  };
  // Looking at a state is far quicker than expanding it, so it takes many more to be worth sharing.
  constexpr size_t kRunsPerItem = 8;
  const bool in_parallel = store.IsParallel(layer.size() * kChunkStates<State> / kRunsPerItem);
  context.ForEach(in_parallel, (layer.size() + kRunsPerItem - 1) / kRunsPerItem,
                  [&](size_t item, size_t /*worker*/) {
                    for (size_t run = item * kRunsPerItem;
                         run < std::min((item + 1) * kRunsPerItem, layer.size()); ++run) {
                      ForEachPolling(context, layer[run], [&](const State& state) {
                        if (matches(state)) offer(state);
                      });
                    }
                  });
  if (context.network() != nullptr) {
    const Run<State> own = smallest ? Run<State>(&*smallest, 1) : Run<State>();
    for (const std::string& bytes : context.network()->Gather(BytesOf(own))) {
      for (const State& state : ValuesOf<State>(bytes)) offer(state);
    }
  }
  return smallest;
}

// The smallest state of a layer from which the store's search, going in `direction`, moves to `to`.
template <typename P>
std::optional<typename P::State> SmallestParent(SearchContext& context, const P& puzzle,
                                                const HashStore<P>& store, Direction direction,
                                                int depth, const typename P::State& to,
                                                [[maybe_unused]] Scratch& scratch) {
  using State = typename P::State;
  if constexpr (CanGoBack<P>) {
    StateTable parents(100, StateHash<P>(puzzle), &scratch);
    const Direction back =
        direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
    ForEachBatch(context, puzzle, back, {&to, 1}, [&](Run<State> batch) {
      parents.InsertRun(batch, [](const State& /*parent*/) {});
    });
    return SmallestIn(context, store, depth,
                      [&](const State& state) { return parents.Contains(state); });
  } else {
    return SmallestIn(context, store, depth, [&](const State& state) {
      return IsNeighbour(context, puzzle, direction, state, to);
    });
  }
}

// The way from a state of the store's last layer back to its first. It needs no parent pointers,
// which would double the memory of every search for the sake of a few states.
template <typename P>
std::vector<typename P::State> TraceBack(SearchContext& context, const P& puzzle,
                                         const HashStore<P>& store, Direction direction,
                                         const typename P::State& from) {
  std::vector<typename P::State> way{from};
  Scratch scratch(context.memory());
  for (int depth = store.depth() - 1; depth >= 0; --depth) {
    const auto parent =
        SmallestParent(context, puzzle, store, direction, depth, way.back(), scratch);
    if (!parent) ThrowNoWayBack();
    way.push_back(*parent);
  }
  return way;
}

}  // namespace fanout::internal
