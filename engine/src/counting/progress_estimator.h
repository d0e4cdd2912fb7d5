// Turns finished ranges of units into a fraction of the work.
//
// Unit numbers are no measure: most are illegal, and in clumps. This lists the legal nodes at
// the deepest level that is quick to walk, and takes progress to be even only within each of them.
#pragma once

#include <vector>

#include "counting/finished_ranges.h"

namespace fanout::internal {

class ProgressEstimator {
 public:
  explicit ProgressEstimator(const Numbering& numbering);

  double FractionDone(const FinishedRanges& finished) const;

 private:
  struct Mark {
    UnitNumber begin;
    double work_before;
    double work;
  };

  bool TryDepth(const Numbering& numbering, size_t depth);
  double WorkBefore(UnitNumber unit) const;

  std::vector<Mark> marks_;
  UnitNumber span_;  // Of each mark.
  UnitNumber end_;
};

}  // namespace fanout::internal
