#include "common/search_series.h"

#include <algorithm>
#include <utility>

#include "fanout/cluster.h"

namespace fanout {

MovePath SearchSeries::Run(absl::FunctionRef<void()> search_once) {
  const auto limit = RunUntilLimit(options_.cluster, [&] {
    while (!so_far_.moves) search_once();
  });
  if (limit) {
    so_far_.outcome = *limit;
    so_far_.moves = so_far_.distance = std::nullopt;
    so_far_.paths.reset();
    so_far_.labels.clear();
  }
  so_far_.cost.time = budget_.Elapsed();
  return std::move(so_far_);
}

SearchOptions SearchSeries::NextOptions() const {
  SearchOptions next = LimitsFor(/*counts_states=*/true);
  next.max_depth = std::min(moves_at_least(), options_.max_depth);
  next.algorithm = options_.algorithm;
  next.store = options_.store;
  next.checkpoint = options_.checkpoint;  // For the engine to refuse.
  next.time_phases = options_.time_phases;
  next.count_paths = options_.count_paths;
  return next;
}

void SearchSeries::Take(MovePath last) {
  const MovePath earlier = std::exchange(so_far_, std::move(last));
  so_far_.moves_at_least = std::max(so_far_.moves_at_least, earlier.moves_at_least);
  if (so_far_.states == 0) so_far_.states = earlier.states;
  so_far_.states_in_all_passes += earlier.states_in_all_passes;
  so_far_.cost += earlier.cost;
  const bool goes_on =
      so_far_.outcome == Outcome::kDepthLimit && moves_at_least() <= options_.max_depth;
  if (!so_far_.moves && !goes_on) throw StoppedAtLimit(so_far_.outcome);
}

void SearchSeries::TakeTrial(MovePath last) {
  last.moves_at_least = moves_at_least();
  if (last.outcome == Outcome::kExhausted) last.outcome = Outcome::kDepthLimit;
  Take(std::move(last));
}

SearchOptions SearchSeries::LimitsFor(bool counts_states) const {
  SearchOptions limits =
      budget_.Limit(SearchOptions{.threads = options_.threads, .cache = options_.cache});
  if (!options_.progress) return limits;
  limits.progress = [this, counts_states](const SearchProgress& own) {
    options_.progress({moves_at_least(),
                       so_far_.states_in_all_passes + (counts_states ? own.states : 0),
                       budget_.Elapsed(), own.resident_bytes});
  };
  return limits;
}

}  // namespace fanout
