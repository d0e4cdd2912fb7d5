// Cuts a count into the join's units, and leaves out all but an eighth of the boards by symmetry.
#pragma once

#include <cstdint>
#include <optional>

#include "queens/join/unit.h"

namespace fanout::queens::internal {

struct WeightedUnit {
  // How many boards those of the unit stand for.
  uint64_t Boards(UnitCount count) const {
    return (count.below_limit * weights.below_limit) + (count.at_limit * weights.at_limit);
  }

  JoinUnit unit;
  UnitCount weights;
};

class JoinNumbering {
 public:
  explicit JoinNumbering(const Rules& rules, Middles middles = Middles::kAll);

  // Units have numbers of this many bits, and in no order, so that any run of them is a fair
  // sample.
  int number_bits() const { return column_bits_ + middle_bits_; }

  // Most numbers have no unit.
  bool Exists(uint64_t number) const { return ColumnsOf(number).has_value(); }
  WeightedUnit At(uint64_t number) const;

  // Roughly in proportion to the time that the unit takes.
  double Cost(uint64_t number) const;

 private:
  struct Columns {
    Mask top;
    Mask middles;
  };

  std::optional<Columns> ColumnsOf(uint64_t number) const;
  uint64_t MirrorWeight(Mask top) const;
  double CostOfHalves(Mask top, Mask bottom, double share_kept) const;
  uint32_t ZigzagOfColumns(Mask top) const;

  const Rules& rules_;
  int size_;
  int half_;
  int column_bits_;
  int middle_bits_;
  Mask centre_;  // The middle column, if there is one.
};

}  // namespace fanout::queens::internal
