// The finished units of a count, as merged ranges with their subtotals.
#pragma once

#include <vector>

#include "count/units.h"

namespace fanout::internal {

struct Entry {
  UnitRange range{};
  Count subtotal = 0;

  bool operator==(const Entry&) const = default;
};

class Ledger {
 public:
  // Throws std::runtime_error if a unit would be counted twice or the sum would overflow.
  void Add(const Entry& entry);

  const std::vector<Entry>& entries() const { return entries_; }
  Count subtotal() const { return subtotal_; }

  // The ranges below `end` that are not finished.
  std::vector<UnitRange> Gaps(UnitNumber end) const;

  bool operator==(const Ledger&) const = default;

 private:
  std::vector<Entry> entries_;  // Ascending, and never adjacent.
  Count subtotal_ = 0;
};

// The count that a whole tree's sum stands for.
Count DivideExactly(Count sum, uint32_t divisor);

}  // namespace fanout::internal
