// One level of a search, for the stores that hash: expand, deliver, insert.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "search/rounds.h"
#include "search/staging.h"
#include "stores/layer_runs.h"

namespace fanout::internal {

struct Level {
  LayerRuns layer;
  Expansion expansion;
  Threads threads;
  ChunkPool* release_to = nullptr;  // Takes each of the layer's chunks once it is expanded.
};

// Stages the neighbours of a layer, and calls `insert(partition, worker)` for each of this
// process's partitions, in rounds of about `round_size()` states.
inline void StepLevel(SearchContext& context, const Level& level, Staging& staging,
                      absl::FunctionRef<uint64_t()> round_size,
                      absl::FunctionRef<void(size_t, size_t)> insert) {
  const Partitioning& partitioning = staging.partitioning();
  const auto expand = [&](size_t run, size_t worker) {
    Expansion expansion = level.expansion;
    expansion.meter = context.meter(worker);
    uint64_t staged = 0;
    context.puzzle().Expand(context, level.layer[run], expansion, [&](Run neighbours) {
      staging.Stage(neighbours, worker);
      staged += neighbours.size();
    });
    if (level.release_to != nullptr) level.layer.Release(run, *level.release_to, worker);
    return staged;
  };
  Rounds rounds(context, level.threads, level.layer.size());
  do {
    staging.BeginRound(level.threads);
    const uint64_t least_round = context.tuning().least_round * partitioning.count();
    rounds.Fill(std::max(round_size(), least_round) * context.state_bytes(), expand);
    staging.Deliver();
    context.ForEach(level.threads, partitioning.per_process(), [&](size_t own, size_t worker) {
      if (staging.CountFor(partitioning.first_own() + own) == 0) return;
      context.Poll();
      insert(partitioning.first_own() + own, worker);
    });
  } while (!rounds.AreOver());
}

}  // namespace fanout::internal
