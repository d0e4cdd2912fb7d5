#include "fanout/internal/search/search_context.h"

#include <algorithm>
#include <stdexcept>

#include "cluster/network.h"
#include "system/machine.h"

namespace fanout::internal {
namespace {

constexpr double kSecondsPerProgress = 0.1;

}  // namespace

void ThrowNoWayBack() {
  throw std::logic_error(
      "a move has no way back: the puzzle's kReversible or Predecessors is wrong");
}

SearchContext::SearchContext(const ErasedPuzzle& puzzle, const SearchOptions& options,
                             const Tuning& tuning)
    : puzzle_(puzzle),
      traits_(puzzle.traits()),
      chunk_bytes_(ChunkBytes(traits_.state_bytes)),
      options_(options),
      tuning_(tuning),
      stop_conditions_(options.time_limit, options.stop),
      team_(options.threads),
      network_(NetworkOf(options.cluster)),
      processes_(network_ != nullptr ? network_->processes() : 1),
      memory_(options.memory_limit, network_ != nullptr ? network_->machine().processes : 1),
      next_progress_seconds_(kSecondsPerProgress) {
  if (options.max_depth < 0) throw std::invalid_argument("max_depth cannot be negative");
}

Partitioning SearchContext::SpreadPartitioning() const {
  // Every worker stages to every partition of every process, so more partitions cost memory; but
  // each process needs enough of them for its threads.
  const size_t even_share = (tuning_.partitions + processes_ - 1) / processes_;
  return {std::max(even_share, tuning_.partitions / 4),
          network_ != nullptr ? network_->process() : 0, processes_};
}

bool SearchContext::MustSpreadFor(const Runs& states) const {
  size_t bytes = 0;
  for (const Run run : states) bytes += run.size();
  return network_ != nullptr || bytes > tuning_.states_to_spread * state_bytes();
}

void SearchContext::ForEach(Threads threads, size_t items,
                            absl::FunctionRef<void(size_t, size_t)> work) {
  if (threads == Threads::kAll) {
    team_.ForEach(items, work);
  } else {
    for (size_t item = 0; item < items; ++item) work(item, 0);
  }
}

void SearchContext::ForEachChunk(const Runs& runs, VisitRun visit) {
  Poll();
  for (const Run run : runs) {
    for (size_t at = 0; at < run.size(); at += chunk_bytes_) {
      visit(run.subspan(at, std::min(chunk_bytes_, run.size() - at)));
      Poll();
    }
  }
}

bool SearchContext::IsNeighbour(Direction direction, Run from, Run to) {
  bool is_found = false;
  puzzle_.Expand(*this, from, direction,
                 [&](Run neighbours) { is_found = is_found || puzzle_.Contains(neighbours, to); });
  return is_found;
}

uint64_t SearchContext::Sum(uint64_t own) { return network_ != nullptr ? network_->Sum(own) : own; }
uint64_t SearchContext::Min(uint64_t own) { return network_ != nullptr ? network_->Min(own) : own; }

void SearchContext::ThrowIfStopped() const {
  if (const auto reason = stop_conditions_.ReasonToStop()) throw StoppedAtLimit(*reason);
}

void SearchContext::Poll() {
  ThrowIfStopped();
  if (!options_.progress) return;
  const Seconds elapsed = stop_conditions_.Elapsed();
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

void SearchContext::NoteFound(uint64_t states) {
  states_.fetch_add(states * processes_, std::memory_order_relaxed);
}

}  // namespace fanout::internal
