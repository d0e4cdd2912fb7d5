// Goes through items of work that each leave something to be dealt with later. A whole level's
// leavings could outweigh the store, so it stops for them whenever there are enough.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "fanout/internal/level/search_context.h"
#include "system/tasks.h"

namespace fanout::internal {

class Rounds {
 public:
  Rounds(SearchContext& context, Threads threads, size_t items)
      : context_(context), threads_(threads), dealer_(items, context.Workers(threads)) {}

  // Calls `work(item, worker)`, which returns the bytes that it has left, until those add up to
  // about `room` or the items run out.
  void Fill(uint64_t room, absl::FunctionRef<uint64_t(size_t, size_t)> work) {
    struct alignas(kCacheLinePair) Tally {
      uint64_t bytes = 0;
    };
    std::vector<Tally> unreported(context_.Workers(threads_));
    // So the shared sum is touched a few times by each worker, however large the round.
    const uint64_t report_at = room / 8 / unreported.size();
    alignas(kCacheLinePair) std::atomic<uint64_t> reported = 0;
    alignas(kCacheLinePair) std::atomic<bool> is_full = false;
    context_.RunTasks(threads_, [&](size_t worker) {
      if (is_full.load(std::memory_order_relaxed)) return false;
      const std::optional<size_t> item = dealer_.Next(worker);
      if (!item) return false;
      uint64_t& bytes = unreported[worker].bytes;
      bytes += work(*item, worker);
      if (bytes > report_at && (reported += std::exchange(bytes, 0)) >= room) is_full = true;
      return true;
    });
  }

  // In all processes.
  bool AreOver() { return context_.Sum(dealer_.IsDone() ? 0 : 1) == 0; }

 private:
  SearchContext& context_;
  Threads threads_;
  ItemDealer dealer_;
};

}  // namespace fanout::internal
