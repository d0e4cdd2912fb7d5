// One level of a search, for the stores that hash: expand, exchange, insert.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "search/staging.h"

namespace fanout::internal {

// Stages the neighbours of a layer, and calls `insert(partition, worker)` for each of this
// process's partitions. A whole level's neighbours could outweigh the store, so it works in rounds
// of about `round_size()` states.
inline void StepLevel(SearchContext& context, Direction direction, std::span<const Run> layer,
                      Staging& staging, Threads threads, absl::FunctionRef<uint64_t()> round_size,
                      absl::FunctionRef<void(size_t, size_t)> insert) {
  const Partitioning& partitioning = staging.partitioning();
  const uint64_t least_round =
      context.tuning().least_round * staging.workers() * partitioning.count();
  std::atomic<size_t> next_run = 0;
  std::atomic<int64_t> bytes_left = 0;
  const auto expand = [&](size_t /*item*/, size_t worker) {
    try {
      for (size_t run = 0; bytes_left > 0 && (run = next_run++) < layer.size();) {
        int64_t staged = 0;
        context.puzzle().Expand(context, layer[run], direction, [&](Run neighbours) {
          staging.Stage(neighbours, worker);
          staged += std::ssize(neighbours);
        });
        bytes_left -= staged;
      }
    } catch (...) {
      bytes_left = 0;
      throw;
    }
  };
  do {
    bytes_left = static_cast<int64_t>(std::max(round_size(), least_round) * context.state_bytes());
    context.ForEach(threads, staging.workers(), expand);
    if (context.network() != nullptr) staging.Exchange();
    context.ForEach(threads, partitioning.per_process(), [&](size_t own, size_t worker) {
      if (staging.CountFor(partitioning.first_own() + own) == 0) return;
      context.Poll();
      insert(partitioning.first_own() + own, worker);
    });
  } while (context.Sum(next_run < layer.size() ? 1 : 0) > 0);
}

}  // namespace fanout::internal
