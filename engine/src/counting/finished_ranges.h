// The finished units of a count, as merged ranges with their subtotals.
#pragma once

#include <vector>

#include "counting/units.h"

namespace fanout::internal {

struct CountedRange {
  UnitRange range{};
  Count subtotal = 0;

  bool operator==(const CountedRange&) const = default;
};

class FinishedRanges {
 public:
  // Throws std::runtime_error if a unit would be counted twice or the sum would overflow.
  void Add(const CountedRange& entry);

  const std::vector<CountedRange>& entries() const { return entries_; }
  Count subtotal() const { return subtotal_; }

  // The ranges below `end` that are not finished.
  std::vector<UnitRange> Gaps(UnitNumber end) const;

  bool operator==(const FinishedRanges&) const = default;

 private:
  std::vector<CountedRange> entries_;  // Ascending, and never adjacent.
  Count subtotal_ = 0;
};

// The count that a whole tree's sum stands for.
Count DivideExactly(Count sum, uint32_t divisor);

}  // namespace fanout::internal
