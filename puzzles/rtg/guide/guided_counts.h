// The counts encoding with what A* needs to go straight to the goal: two stronger bounds.
#pragma once

#include <algorithm>
#include <utility>

#include "rtg/encodings/counts.h"
#include "rtg/guide/capped_table.h"

namespace fanout::rtg::internal {

template <typename Code>
class GuidedCounts {
 public:
  using State = typename Code::State;
  using MoveLabel = typename Code::MoveLabel;

  // `table` may be null.
  GuidedCounts(Code counts, const Facility& facility, const CappedTable* table)
      : counts_(std::move(counts)),
        goal_(counts_.Encode(GoalOf(facility))),
        top_(facility.floors - 1),
        items_(2 * static_cast<int>(facility.start.pairs.size())),
        capacity_(facility.capacity),
        table_(table) {}

  State Encode(const Layout& layout) const { return counts_.Encode(layout); }
  const State& goal() const { return goal_; }

  void Successors(const State& state, auto&& visit) const { counts_.Successors(state, visit); }

  int GoalBound(const State& state) const {
    const int crossings = counts_.LowerBound(state, goal_) + MovesToClearTheTop(state);
    return table_ == nullptr ? crossings : std::max(crossings, TableBound(state));
  }

  // A guess that only orders the search. A chip above its generator is in that generator's way,
  // though one load of generators can meet their chips where they are.
  int LikelyWaste(const State& state) const {
    int chips_above = 0;
    for (int chip = 1; chip < counts_.floors(); ++chip) {
      for (int generator = 0; generator < chip; ++generator) {
        chips_above += counts_.Pairs(state, generator, chip);
      }
    }
    return 2 * std::max(chips_above - capacity_, 0);
  }

 private:
  // What the top gap needs beyond its plain count of crossings. The first generators to reach the
  // top floor fry every chip there but their own, so just before, it has one load of items at most.
  // Count the crossings up to that moment and those after it apart. Neither count rises with the
  // items that stay on top, so the least is with a whole load.
  int MovesToClearTheTop(const State& state) const {
    const int below = counts_.ItemsUpTo(state, top_ - 1);
    const int too_many = items_ - below - capacity_;
    if (too_many <= 0 || counts_.HasGeneratorsOnTop(state)) return 0;
    const int rise = int{counts_.Elevator(state) < top_};
    const Crossings& crossings = counts_.crossings();
    return crossings.Least(-too_many, rise - 1) + crossings.Least(below + too_many, 1) -
           crossings.Least(below, rise);
  }

  int TableBound(const State& state) const {
    CappedTable::PairCounts pairs{};
    for (int generator = 0; generator <= top_; ++generator) {
      for (int chip = 0; chip <= top_; ++chip) {
        pairs[CappedTable::Kind(generator, chip)] = counts_.Pairs(state, generator, chip);
      }
    }
    return table_->Bound(counts_.Elevator(state), pairs);
  }

  Code counts_;
  State goal_;
  int top_;
  int items_;
  int capacity_;
  const CappedTable* table_;
};

}  // namespace fanout::rtg::internal
