#include "counting/finished_ranges.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <absl/strings/str_format.h>

namespace fanout {

std::string ToDecimal(Count count) { return absl::StrFormat("%d", count); }

namespace internal {

void FinishedRanges::Add(const CountedRange& entry) {
  const auto [begin, end] = entry.range;
  if (begin == end && entry.subtotal == 0) return;
  if (begin >= end) throw std::runtime_error("a range of units is empty or runs backwards");
  auto after = std::ranges::partition_point(
      entries_, [&](const CountedRange& other) { return other.range.end <= entry.range.begin; });
  if (after != entries_.end() && after->range.begin < end) {
    throw std::runtime_error("a unit is recorded twice");
  }
  if (entry.subtotal > absl::Uint128Max() - subtotal_) {
    throw std::runtime_error("the count does not fit in 128 bits");
  }
  subtotal_ += entry.subtotal;

  CountedRange merged = entry;
  if (after != entries_.end() && after->range.begin == end) {
    merged = {{begin, after->range.end}, merged.subtotal + after->subtotal};
    after = entries_.erase(after);
  }
  if (after != entries_.begin() && std::prev(after)->range.end == begin) {
    std::prev(after)->range.end = merged.range.end;
    std::prev(after)->subtotal += merged.subtotal;
  } else {
    entries_.insert(after, merged);
  }
}

std::vector<UnitRange> FinishedRanges::Gaps(UnitNumber end) const {
  std::vector<UnitRange> gaps;
  UnitNumber from = 0;
  for (const CountedRange& entry : entries_) {
    if (from < entry.range.begin) gaps.push_back({from, entry.range.begin});
    from = entry.range.end;
  }
  if (from < end) gaps.push_back({from, end});
  return gaps;
}

Count DivideExactly(Count sum, uint32_t divisor) {
  if (divisor == 0 || sum % divisor != 0) {
    throw std::runtime_error("the sum " + ToDecimal(sum) + " should be a multiple of " +
                             std::to_string(divisor));
  }
  return sum / divisor;
}

}  // namespace internal
}  // namespace fanout
