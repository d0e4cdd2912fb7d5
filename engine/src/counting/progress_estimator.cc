#include "counting/progress_estimator.h"

#include <algorithm>
#include <utility>

namespace fanout::internal {
namespace {

constexpr size_t kMaxMarks = size_t{1} << 15;  // A megabyte.
constexpr size_t kMaxSteps = size_t{1} << 20;

}  // namespace

ProgressEstimator::ProgressEstimator(const Numbering& numbering)
    : marks_{{0, 0, 1}}, span_(numbering.end()), end_(numbering.end()) {
  size_t depth = 1;
  while (depth <= numbering.unit_depth() && TryDepth(numbering, depth)) ++depth;
}

bool ProgressEstimator::TryDepth(const Numbering& numbering, size_t depth) {
  std::vector<Mark> marks;
  marks.reserve(kMaxMarks);
  Walker walker(numbering, depth);
  double total = 0;
  for (size_t steps = 0; walker.position() < end_; ++steps) {
    if (steps == kMaxSteps || marks.size() == kMaxMarks) return false;
    if (!walker.Arrive()) continue;
    marks.push_back({walker.position(), total, walker.Guess()});
    total += marks.back().work;
    walker.Pass();
  }
  if (!(total > 0)) return false;
  marks_ = std::move(marks);
  span_ = numbering.span(depth);
  return true;
}

double ProgressEstimator::WorkBefore(UnitNumber unit) const {
  const auto after = std::ranges::upper_bound(marks_, unit, {}, &Mark::begin);
  if (after == marks_.begin()) return 0;
  const Mark& mark = *std::prev(after);
  const double part = static_cast<double>(unit - mark.begin) / static_cast<double>(span_);
  return mark.work_before + (mark.work * std::min(part, 1.0));
}

double ProgressEstimator::FractionDone(const FinishedRanges& finished) const {
  double done = 0;
  for (const CountedRange& entry : finished.entries()) {
    done += WorkBefore(entry.range.end) - WorkBefore(entry.range.begin);
  }
  return std::clamp(done / WorkBefore(end_), 0.0, 1.0);
}

}  // namespace fanout::internal
