#include "fanout/internal/search_context.h"

#include <algorithm>
#include <stdexcept>

#include "fanout/cluster.h"
#include "fanout/internal/system_memory.h"

namespace fanout::internal {
namespace {

constexpr double kSecondsPerProgress = 0.1;

}  // namespace

void RequireStoreForPaths(Store store) {
  if (store == Store::kAuto || store == Store::kHash) return;
  throw std::invalid_argument(
      std::string("the ") + (store == Store::kBits ? "bits" : "frontier") +
      " store does not keep the layers that a path is traced through; use the hash store");
}

void ThrowNoWayBack() {
  throw std::logic_error(
      "a move has no way back: the puzzle's kReversible or Predecessors is wrong");
}

SearchContext::SearchContext(const SearchOptions& options, const Tuning& tuning)
    : options_(options),
      tuning_(tuning),
      watch_(options.time_limit, options.stop),
      workers_(options.threads),
      network_(NetworkOf(options.cluster)),
      ranks_(network_ != nullptr ? network_->size() : 1),
      memory_(options.memory_limit, network_ != nullptr ? network_->ranks_on_machine() : 1),
      next_progress_seconds_(kSecondsPerProgress) {
  if (options.max_depth < 0) throw std::invalid_argument("max_depth cannot be negative");
}

Sharding SearchContext::SpreadSharding() const {
  // Every worker stages to every shard of every rank, so more shards cost memory; but each rank
  // needs enough of them for its threads.
  const size_t per_rank = std::max((tuning_.shards + ranks_ - 1) / ranks_, tuning_.shards / 4);
  return {per_rank, network_ != nullptr ? network_->rank() : 0, ranks_};
}

void SearchContext::ForEach(bool in_parallel, size_t items,
                            absl::FunctionRef<void(size_t, size_t)> work) {
  if (in_parallel) {
    workers_.ForEach(items, work);
  } else {
    for (size_t item = 0; item < items; ++item) work(item, 0);
  }
}

void SearchContext::Poll() {
  watch_.ThrowIfStopped();
  if (!options_.progress) return;
  const Seconds elapsed = watch_.Elapsed();
  if (elapsed.count() < next_progress_seconds_.load(std::memory_order_relaxed)) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  if (!lock || elapsed.count() < next_progress_seconds_) return;
  next_progress_seconds_ = elapsed.count() + kSecondsPerProgress;
  options_.progress({depth_, states_, elapsed, ResidentBytes()});
}

void SearchContext::NoteFinished(int depth, uint64_t states) {
  depth_ = depth;
  states_.store(states, std::memory_order_relaxed);
}

}  // namespace fanout::internal
