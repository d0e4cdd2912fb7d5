// The finished units of a count, as ranges with their subtotals.
#pragma once

#include <vector>

#include "counting/units.h"

namespace fanout::internal {

struct CountedRange {
  UnitRange range{};
  Count subtotal = 0;
  Seconds core_time{};  // It only decides which ranges are joined, and is not saved.

  bool operator==(const CountedRange& other) const {
    return range == other.range && subtotal == other.subtotal;
  }
};

class FinishedRanges {
 public:
  // Throws std::runtime_error if a unit would be counted twice or the sum would overflow.
  void Add(const CountedRange& entry);

  // Joins neighbours, as long as together they took no longer than this.
  void Join(Seconds longest = kNoTimeLimit);

  // Gives each range an equal share of the time.
  void SpreadTime(Seconds total);

  const std::vector<CountedRange>& entries() const { return entries_; }
  Count subtotal() const { return subtotal_; }

  bool operator==(const FinishedRanges&) const = default;

 private:
  std::vector<CountedRange> entries_;  // Ascending.
  Count subtotal_ = 0;
};

// These two throw std::runtime_error rather than overflow, or drop a remainder.
Count AddExactly(Count one, Count other);
Count DivideExactly(Count sum, uint32_t divisor);

}  // namespace fanout::internal
