// Hands out ranges of units. Finding where so many units end means walking the tree, and under one
// lock that would hold up many workers. So each worker has a stretch of the numbers to itself, and
// one that has finished its own takes the far half of another's.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "counting/units.h"
#include "fanout/internal/system/memory.h"
#include "system/tasks.h"

namespace fanout::internal {

class UnitDealer {
 public:
  UnitDealer(const UnitNumbering& numbering, const std::vector<UnitRange>& gaps, size_t workers);

  // A range with about `units` units in it, or nothing once all have been handed out. Different
  // workers may call it at once.
  std::optional<UnitRange> NextRange(size_t worker, uint64_t units);

 private:
  struct alignas(kCacheLinePair) Stretch {
    std::mutex mutex;
    UnitRange rest;
    std::optional<UnitCursor> cursor;  // Its worker makes it, and alone uses it.
  };

  std::optional<UnitRange> TakeFromOwn(Stretch& own, uint64_t units);
  std::optional<UnitRange> TakeHalfOf(Stretch& other);

  const UnitNumbering& numbering_;
  std::vector<Stretch> stretches_;  // By worker.
  std::vector<UnitRange> gaps_;
  ItemDealer gap_dealer_;
  // Gaps, stretches, and halves on their way, that are not empty. Looking at each in turn would not
  // do: a worker could miss a half that had moved behind it, and then idle for the rest of the run.
  std::atomic<size_t> pieces_left_;
};

}  // namespace fanout::internal
