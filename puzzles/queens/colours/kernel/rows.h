// Queens of one colour, on columns of one parity.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "queens/colours/tile.h"

namespace fanout::queens::internal {

// The lines that some queens are on. Only the diagonals of their colour are numbered, so there are
// at most kMaxColourSize each way.
struct Queens {
  Queens With(const Queens& more) const {
    return {rising | more.rising, falling | more.falling, columns | more.columns};
  }

  Mask rising = 0;
  Mask falling = 0;
  Mask columns = 0;
};

// The squares of a row whose columns have one parity. They are on consecutive diagonals.
struct HalfRow {
  Queens QueenAt(int column) const {
    return {Bit(column) << first_rising, Bit(column) << first_falling, Bit(column)};
  }

  Mask OpenAmong(Mask columns, const Queens& others) const {
    return columns &
           ~(others.columns | others.rising >> first_rising | others.falling >> first_falling);
  }

  bool operator==(const HalfRow&) const = default;

  uint8_t first_rising = 0;
  uint8_t first_falling = 0;
};

using HalfRows = std::span<const HalfRow>;

// Some rows of one parity, the most central first, since a queen there rules out the most.
class RowSet {
 public:
  RowSet(int size, Parity parity, Mask lines, Parity columns) {
    for (int upper = (size - 1) / 2; upper >= 0; --upper) {
      for (const int row : {upper, size - 1 - upper}) {
        if (row % 2 != parity || !Has(lines, row / 2)) continue;
        lines ^= Bit(row / 2);
        rows_[count_++] = {static_cast<uint8_t>((row + columns) / 2),
                           static_cast<uint8_t>((size - 1 - row + columns) / 2)};
      }
    }
  }

  HalfRows rows() const { return {rows_.data(), count_}; }

 private:
  std::array<HalfRow, kMostLinesOfParity> rows_{};
  size_t count_ = 0;
};

// The placements on some rows and columns, and on those of the other parity, one by one.
inline uint64_t CountByBacktracking(HalfRows rows, Mask columns, HalfRows other_rows,
                                    Mask other_columns, const Queens& queens = {}) {
  if (rows.empty()) {
    if (other_rows.empty()) return 1;
    return CountByBacktracking(other_rows, other_columns, {}, 0, {queens.rising, queens.falling});
  }
  uint64_t count = 0;
  for (const int column : SetBits(rows[0].OpenAmong(columns, queens))) {
    count += CountByBacktracking(rows.subspan(1), columns, other_rows, other_columns,
                                 queens.With(rows[0].QueenAt(column)));
  }
  return count;
}

}  // namespace fanout::queens::internal
