// Turns finished ranges of units into a fraction of the work.
//
// Unit numbers are no measure: most are illegal, and in clumps. The gauge lists the legal nodes at
// the deepest level that is quick to walk, and takes progress to be even only within each of them.
#pragma once

#include <vector>

#include "count/ledger.h"

namespace fanout::internal {

class Gauge {
 public:
  explicit Gauge(const Numbering& numbering);

  double FractionDone(const Ledger& ledger) const;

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
