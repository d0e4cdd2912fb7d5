// Tells how much work lies in some ranges of units, from a random sample of the units.
//
// Unit numbers are no measure: most are illegal, in clumps, and the others differ widely in size.
// Work is measured in the tree's Guess().
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "counting/estimate/descent.h"

namespace fanout::internal {

class WorkSample {
 public:
  explicit WorkSample(const AnyTree& tree) : tree_(tree) {}

  void GrowTo(size_t descents) {
    for (; descents_ < descents; ++descents_) {
      const std::optional<Descent> descent = Descend(tree_, tree_.UnitDepth(), descents_);
      if (!descent) continue;
      units_.push_back({descent->number, tree_.Guess(descent->node) / descent->chance});
      total_ += units_.back().work;
    }
  }

  // Of all shards together. The ranges ascend.
  double WorkIn(std::span<const UnitRange> ranges) const {
    double work = 0;
    for (const Unit& unit : units_) {
      const auto range = std::ranges::upper_bound(ranges, unit.number, {}, &UnitRange::end);
      if (range != ranges.end() && range->begin <= unit.number) work += unit.work;
    }
    return work / static_cast<double>(descents_);
  }

  // For a checkpoint that does not say how far it is. It is good to about a hundredth.
  double FractionOutside(std::span<const UnitRange> gaps) {
    constexpr size_t kDescents = 8192;
    GrowTo(kDescents);
    if (!(total_ > 0)) return 0;
    return std::clamp(1 - (WorkIn(gaps) * static_cast<double>(descents_) / total_), 0.0, 1.0);
  }

 private:
  struct Unit {
    UnitNumber number;
    double work;  // That of the whole tree, if all were like this one.
  };

  const AnyTree& tree_;
  std::vector<Unit> units_;
  size_t descents_ = 0;
  double total_ = 0;
};

}  // namespace fanout::internal
