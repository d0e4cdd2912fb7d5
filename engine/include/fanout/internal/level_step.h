// One level of a search, for the stores that hash: expand, exchange, absorb.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "fanout/internal/outbox.h"
#include "fanout/internal/search_context.h"
#include "fanout/puzzle.h"

namespace fanout::internal {

enum class Direction { kForward, kBackward };

template <typename P, typename Visit>
void ForEachNeighbour(const P& puzzle, [[maybe_unused]] Direction direction,
                      const typename P::State& state, Visit&& visit) {
  if constexpr (HasPredecessors<P> && !IsReversible<P>) {
    if (direction == Direction::kBackward) {
      puzzle.Predecessors(state, visit);
      return;
    }
  }
  puzzle.Successors(state, visit);
}

// Calls `work(state)` for a run, and looks at the limits often enough even for slow puzzles.
template <typename State, typename Work>
void ForEachPolling(SearchContext& context, Run<State> run, Work work) {
  constexpr size_t kStatesPerLook = 16;
  context.Poll();
  for (size_t i = 0; i < run.size(); ++i) {
    if (i % kStatesPerLook == kStatesPerLook - 1) context.ThrowIfStopped();
    work(run[i]);
  }
}

// Calls `take(neighbours)` with a run's neighbours, a batch at a time. A puzzle may visit from many
// places in its code; this way each of them is just a store, and what follows is one tight loop.
template <typename P>
[[gnu::noinline]] void ForEachBatch(SearchContext& context, const P& puzzle, Direction direction,
                                    Run<typename P::State> run,
                                    absl::FunctionRef<void(Run<typename P::State>)> take) {
  using State = typename P::State;
  std::array<State, kChunkStates<State>> batch;
  State* next = batch.data();
  const auto gather = [&](const State& neighbour) {
    *next++ = neighbour;
    if (next == batch.end()) [[unlikely]] {
      context.Poll();  // One state may have millions of neighbours.
      take(batch);
      next = batch.data();
    }
  };
  ForEachPolling(context, run,
                 [&](const State& state) { ForEachNeighbour(puzzle, direction, state, gather); });
  take({batch.data(), next});
}

// Whether one move in that direction leads from `from` to `to`.
template <typename P>
bool IsNeighbour(SearchContext& context, const P& puzzle, Direction direction,
                 const typename P::State& from, const typename P::State& to) {
  constexpr size_t kNeighboursPerLook = 256;
  bool is_found = false;
  size_t neighbours = 0;
  ForEachNeighbour(puzzle, direction, from, [&](const typename P::State& neighbour) {
    is_found = is_found || neighbour == to;
    if (++neighbours % kNeighboursPerLook == 0) context.ThrowIfStopped();
  });
  return is_found;
}

// Stages the neighbours of a layer, and calls `absorb(shard, worker)` for each of this rank's
// shards. A whole level's neighbours could outweigh the store, so it works in rounds of about
// `round_size()` states.
template <typename P, typename Hash>
void StepLevel(SearchContext& context, const P& puzzle, Direction direction,
               const Runs<typename P::State>& layer, Outbox<Hash>& outbox, bool in_parallel,
               absl::FunctionRef<uint64_t()> round_size,
               absl::FunctionRef<void(size_t, size_t)> absorb) {
  using State = typename P::State;
  const Sharding& sharding = outbox.sharding();
  const uint64_t least_round = context.tuning().least_round * outbox.workers() * sharding.count();
  std::atomic<size_t> next_run = 0;
  do {
    std::atomic<int64_t> room = static_cast<int64_t>(std::max(round_size(), least_round));
    context.ForEach(
        in_parallel, in_parallel ? outbox.workers() : 1, [&](size_t /*item*/, size_t worker) {
          try {
            for (size_t run = 0; room > 0 && (run = next_run++) < layer.size();) {
              int64_t staged = 0;
              ForEachBatch(context, puzzle, direction, layer[run], [&](Run<State> batch) {
                outbox.Stage(batch, worker);
                staged += std::ssize(batch);
              });
              room -= staged;
            }
          } catch (...) {
            room = 0;
            throw;
          }
        });
    if (context.network() != nullptr) outbox.Exchange(context);
    context.ForEach(in_parallel, sharding.per_rank(), [&](size_t own, size_t worker) {
      if (outbox.CountFor(sharding.first_own() + own) == 0) return;
      context.Poll();
      absorb(sharding.first_own() + own, worker);
    });
  } while (context.Sum(next_run < layer.size() ? 1 : 0) > 0);
}

}  // namespace fanout::internal
