// How the engine's workers get their tasks.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <vector>

#include "fanout/internal/system/memory.h"
#include "fanout/thread_team.h"

namespace fanout::internal {

// Does one task as this worker. Returns false if there was none left for it.
struct NextTask : absl::FunctionRef<bool(size_t worker)> {
  using FunctionRef::FunctionRef;
};

// Every loop is this one: each worker does tasks until there is none left for it, or until one of
// them has thrown.
void RunTasks(ThreadTeam& team, NextTask next_task);

// Deals out the numbers below `items`. Each worker has an equal stretch of them for its own, and
// helps with the others' only when that is done. One counter for all would be fought over, and
// would give a partition to a different core, and so to a different NUMA node, in every round.
class ItemDealer {
 public:
  ItemDealer(size_t items, size_t workers) : stretches_(workers) {
    for (size_t worker = 0; worker < workers; ++worker) {
      stretches_[worker].next.store(FirstOf(worker, items, workers), std::memory_order_relaxed);
      stretches_[worker].end = FirstOf(worker + 1, items, workers);
    }
  }

  static size_t OwnerOf(size_t item, size_t items, size_t workers) {
    return item * workers / items;
  }

  std::optional<size_t> Next(size_t worker) {
    for (size_t& passed = stretches_[worker].passed; passed < stretches_.size(); ++passed) {
      const size_t owner = worker + passed;
      Stretch& stretch = stretches_[owner < stretches_.size() ? owner : owner - stretches_.size()];
      if (stretch.IsDone()) continue;
      const size_t item = stretch.next.fetch_add(1, std::memory_order_relaxed);
      if (item < stretch.end) return item;
    }
    return std::nullopt;
  }

  bool WorkOnNext(size_t worker, absl::FunctionRef<void(size_t item, size_t worker)> work) {
    const std::optional<size_t> item = Next(worker);
    if (item) work(*item, worker);
    return item.has_value();
  }

  bool IsDone() const {
    for (const Stretch& stretch : stretches_) {
      if (!stretch.IsDone()) return false;
    }
    return true;
  }

 private:
  struct alignas(kCacheLinePair) Stretch {
    bool IsDone() const { return next.load(std::memory_order_relaxed) >= end; }

    std::atomic<size_t> next = 0;
    size_t end = 0;
    // How many stretches its worker has found done, starting with this one.
    alignas(kCacheLinePair) size_t passed = 0;
  };

  static size_t FirstOf(size_t worker, size_t items, size_t workers) {
    return ((worker * items) + workers - 1) / workers;
  }

  std::vector<Stretch> stretches_;
};

}  // namespace fanout::internal
