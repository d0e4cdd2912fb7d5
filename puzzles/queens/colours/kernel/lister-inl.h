// Lists the placements on one set of rows, for many sets of even columns. Those on the last few
// rows depend only on the columns that are left for them, so each such run is made once, and kept.
#pragma once

#include <algorithm>
#include <vector>

#include "queens/colours/kernel/lists-inl.h"
#include "queens/kernel_parts/mapped_words.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

class Lister {
 public:
  static constexpr size_t kKeptRows = 5;
  static constexpr size_t kLongestRun = 120;  // 5!
  // Up to five queens can take 15 columns in 396,076 ways.
  static constexpr size_t kMostKept = 396'076 + kSlack;

  explicit Lister(int size) : runs_(AllLines(size, kEven) + 1) {}

  void Start(HalfRows rows) {
    rows_ = rows;
    std::ranges::fill(runs_, Run());
    runs_[0] = {0, 1};  // The placement of no queens, whose words stay 0.
    used_ = 1;
  }

  // Calls add(run, count, queens) until it returns false. The placements on these columns are those
  // that Extend() makes of its arguments.
  bool List(Mask columns, const auto& add, const Queens& queens = {}) {
    const Mask left = columns ^ queens.columns;
    if (std::popcount(left) <= int{kKeptRows}) {
      const Run run = RunOn(left);
      return add(kept_.From(run.first), run.count, queens);
    }
    const HalfRow row = FirstRowFor(left);
    for (const int column : SetBits(row.OpenAmong(columns, queens))) {
      if (!List(columns, add, queens.With(row.QueenAt(column)))) return false;
    }
    return true;
  }

 private:
  struct Run {
    static constexpr Word kNotMade = ~Word{0};

    Word first = kNotMade;
    Word count = 0;
  };

  HWY_INLINE HalfRow FirstRowFor(Mask columns_left) const {
    return rows_[rows_.size() - static_cast<size_t>(std::popcount(columns_left))];
  }

  HWY_INLINE Run RunOn(Mask columns) {
    if (runs_[columns].first == Run::kNotMade) MakeRunOn(columns);
    return runs_[columns];
  }

  HWY_NOINLINE void MakeRunOn(Mask columns) {
    for (const int column : SetBits(columns)) RunOn(columns ^ Bit(column));
    const HalfRow row = FirstRowFor(columns);
    const size_t first = used_;
    for (const int column : SetBits(columns)) {
      const Run rest = runs_[columns ^ Bit(column)];
      used_ += Extend(kept_.From(rest.first), rest.count, row.QueenAt(column), kept_.From(used_));
    }
    runs_[columns] = {static_cast<Word>(first), static_cast<Word>(used_ - first)};
  }

  HalfRows rows_;
  std::vector<Run> runs_;  // By their columns.
  MappedWords words_{2 * kMostKept};
  Diagonals kept_{words_.data(), words_.data() + kMostKept};
  size_t used_ = 0;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();
