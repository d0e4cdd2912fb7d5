#include "counting/checkpoint/finished_ranges.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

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
  subtotal_ = AddExactly(subtotal_, entry.subtotal);
  entries_.insert(after, entry);
}

void FinishedRanges::Join(Seconds longest) {
  std::vector<CountedRange> joined;
  for (const CountedRange& entry : entries_) {
    if (joined.empty() || joined.back().range.end != entry.range.begin ||
        joined.back().core_time + entry.core_time > longest) {
      joined.push_back(entry);
      continue;
    }
    joined.back().range.end = entry.range.end;
    joined.back().subtotal += entry.subtotal;
    joined.back().core_time += entry.core_time;
  }
  entries_ = std::move(joined);
}

void FinishedRanges::SpreadTime(Seconds total) {
  for (CountedRange& entry : entries_) entry.core_time = total / entries_.size();
}

Count AddExactly(Count one, Count other) {
  if (one + other < one) throw std::runtime_error("the count does not fit in 128 bits");
  return one + other;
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
