// Turns finished ranges of units into a fraction of the work.
//
// Unit numbers are no measure: most are illegal, and in clumps. This lists the legal nodes at
// the deepest level that is quick to walk, and takes progress to be even only within each of them.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "counting/finished_ranges.h"

namespace fanout::internal {

class ProgressEstimator {
 public:
  explicit ProgressEstimator(const Numbering& numbering)
      : marks_{{0, 0, 1}}, span_(numbering.end()), end_(numbering.end()) {
    size_t depth = 1;
    while (depth <= numbering.unit_depth() && TryDepth(numbering, depth)) ++depth;
  }

  double FractionDone(const FinishedRanges& finished) const {
    double done = 0;
    for (const CountedRange& entry : finished.entries()) {
      done += WorkBefore(entry.range.end) - WorkBefore(entry.range.begin);
    }
    return std::clamp(done / WorkBefore(end_), 0.0, 1.0);
  }

 private:
  static constexpr size_t kMaxMarks = size_t{1} << 15;  // A megabyte.
  static constexpr size_t kMaxSteps = size_t{1} << 20;

  struct Mark {
    UnitNumber begin;
    double work_before;
    double work;
  };

  bool TryDepth(const Numbering& numbering, size_t depth) {
    std::vector<Mark> marks;
    marks.reserve(kMaxMarks);
    Walker walker(numbering, depth);
    double total = 0;
    for (size_t steps = 0; walker.position() < end_; ++steps) {
      if (steps == kMaxSteps || marks.size() == kMaxMarks) return false;
      if (!walker.TryDescend()) continue;
      marks.push_back({walker.position(), total, walker.Guess()});
      total += marks.back().work;
      walker.Skip();
    }
    if (!(total > 0)) return false;
    marks_ = std::move(marks);
    span_ = numbering.span(depth);
    return true;
  }

  double WorkBefore(UnitNumber unit) const {
    const auto after = std::ranges::upper_bound(marks_, unit, {}, &Mark::begin);
    if (after == marks_.begin()) return 0;
    const Mark& mark = *std::prev(after);
    const double part = static_cast<double>(unit - mark.begin) / static_cast<double>(span_);
    return mark.work_before + (mark.work * std::min(part, 1.0));
  }

  std::vector<Mark> marks_;
  UnitNumber span_;  // Of each mark.
  UnitNumber end_;
};

}  // namespace fanout::internal
