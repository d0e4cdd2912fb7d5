#include "stores/sizing.h"

#include <algorithm>
#include <cmath>

namespace fanout::internal {

void Forecast::Add(uint64_t layer_size) {
  std::shift_right(last_.begin(), last_.end(), 1);
  last_.front() = static_cast<double>(layer_size);
}

uint64_t Forecast::StatesInNext(int levels) const {
  if (std::ranges::count(last_, 0) > 0) return 0;
  // Growth slows as a search goes on, and ever faster. So take twice the slowing so far, and then
  // more. Odd and even layers may grow differently, so take the lesser.
  double growth = std::min(last_[0] / last_[1], last_[1] / last_[2]);
  double slowing = std::min(1.0, last_[0] / last_[2] / (last_[1] / last_[3]));
  slowing = std::min(slowing, last_[1] / last_[3] / (last_[2] / last_[4]));
  double layer = last_[0];
  double states = 0;
  for (int level = 0; level < levels; ++level) {
    growth *= std::pow(slowing, level + 2);
    layer *= growth;
    states += layer;
  }
  constexpr double kCaution = 0.95;  // Too much room costs more than too little.
  constexpr double kMostStates = 1e18;
  return static_cast<uint64_t>(std::min(kCaution * states, kMostStates));
}

size_t PartsToCutInto(SearchContext& context, const Partitioning& present, uint64_t states) {
  constexpr size_t kMostPartitions = size_t{1} << 16;  // In all processes.
  constexpr size_t kTasksPerWorker = 16;               // So that the workers finish together.
  constexpr size_t kLeastStatesPerTask = 512;
  const Tuning& tuning = context.tuning();
  const size_t processes = present.count() / present.per_process();
  const size_t for_caches =
      std::min(states / std::max<size_t>(tuning.partition_bytes / context.state_bytes(), 1),
               kMostPartitions / processes);
  const size_t for_all_workers = kTasksPerWorker * context.team().size();
  const size_t wanted =
      std::max(for_caches, std::min(for_all_workers, states / kLeastStatesPerTask));

  size_t parts = present.per_process() == 1 ? tuning.least_partitions : 1;
  // Cutting moves every state, so it waits until it can cut into four, or for the last time.
  if (parts > 1 || wanted > 2 * present.per_process() || wanted == for_all_workers) {
    while (parts * present.per_process() < wanted) parts *= 2;
  }
  return context.Min(parts);
}

std::optional<uint64_t> ShareToSpreadFor(const SearchContext& context, Run states) {
  const uint64_t count = states.size() / context.state_bytes();
  if (context.network() == nullptr && count <= context.tuning().states_to_spread) return {};
  return count / context.FirstPartitioning().count();
}

}  // namespace fanout::internal
