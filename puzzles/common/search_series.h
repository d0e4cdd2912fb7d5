// Answers one question by a series of searches, each of which looks only for paths of the least
// length that is not yet ruled out. Between two of them a puzzle can change how it searches.
#pragma once

#include <algorithm>
#include <utility>

#include <absl/functional/function_ref.h>

#include "fanout/cluster.h"
#include "fanout/machine.h"
#include "fanout/search_options.h"

namespace fanout {

template <typename Solution>
class SearchSeries {
 public:
  explicit SearchSeries(const SearchOptions& options) : options_(options) {}

  // Calls `search_once`, which calls Take() or TakeTrial(), until the question is answered. Each
  // rank of a cluster searches by itself, and they agree on whether they were stopped.
  Solution Run(absl::FunctionRef<void()> search_once) {
    const auto limit = RunUntilLimit(options_.cluster, [&] {
      while (!so_far_.moves) search_once();
    });
    if (limit) {
      so_far_ = Solution{{PathSummary(so_far_)}};
      so_far_.outcome = *limit;
      so_far_.moves = so_far_.distance = std::nullopt;
      so_far_.paths.reset();
    }
    so_far_.cost.time = stopwatch_.Elapsed();
    return std::move(so_far_);
  }

  int moves_at_least() const { return so_far_.moves_at_least; }

  // What is left of the limits, for work between the searches.
  SearchOptions Limits() const { return LimitsFor(/*counts_states=*/false); }

  SearchOptions NextOptions() const {
    SearchOptions next = LimitsFor(/*counts_states=*/true);
    next.max_depth = std::min(moves_at_least(), options_.max_depth);
    next.algorithm = options_.algorithm;
    next.store = options_.store;
    next.checkpoint = options_.checkpoint;  // For the engine to refuse.
    next.time_phases = options_.time_phases;
    next.count_paths = options_.count_paths;
    return next;
  }

  void Take(Solution last) {
    const PathSummary earlier = std::exchange(so_far_, std::move(last));
    so_far_.moves_at_least = std::max(so_far_.moves_at_least, earlier.moves_at_least);
    if (so_far_.states == 0) so_far_.states = earlier.states;
    so_far_.states_in_all_passes += earlier.states_in_all_passes;
    SearchCost& cost = so_far_.cost;
    cost.successors += earlier.cost.successors;
    cost.peak_bytes = std::max(cost.peak_bytes, earlier.cost.peak_bytes);
    if (cost.phases && earlier.cost.phases) {
      cost.phases->generate += earlier.cost.phases->generate;
      cost.phases->probe += earlier.cost.phases->probe;
    }
    const bool goes_on =
        so_far_.outcome == Outcome::kDepthLimit && moves_at_least() <= options_.max_depth;
    if (!so_far_.moves && !goes_on) throw StoppedAtLimit(so_far_.outcome);
  }

  // For a search that left out some moves. A path that it finds is a shortest one, since no shorter
  // is possible; but if it finds none, that proves nothing.
  void TakeTrial(Solution last) {
    last.moves_at_least = moves_at_least();
    if (last.outcome == Outcome::kExhausted) last.outcome = Outcome::kDepthLimit;
    Take(std::move(last));
  }

 private:
  SearchOptions LimitsFor(bool counts_states) const {
    SearchOptions limits{.threads = options_.threads,
                         .time_limit = options_.time_limit - stopwatch_.Elapsed(),
                         .memory_limit = options_.memory_limit,
                         .stop = options_.stop};
    if (!options_.progress) return limits;
    limits.progress = [this, counts_states](const SearchProgress& own) {
      options_.progress({moves_at_least(),
                         so_far_.states_in_all_passes + (counts_states ? own.states : 0),
                         stopwatch_.Elapsed(), own.resident_bytes});
    };
    return limits;
  }

  const SearchOptions& options_;
  Stopwatch stopwatch_;
  Solution so_far_;
};

}  // namespace fanout
