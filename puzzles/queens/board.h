// A part-filled board as bit masks: for each row, the squares that no piece attacks.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "fanout/queens.h"

namespace fanout::queens::internal {

inline constexpr size_t kRows = kMaxSize;

using Mask = uint32_t;  // A bit for each column of a row, or for each row.
using Rows = std::array<Mask, kRows>;
using Columns = std::array<int8_t, kRows>;  // Each row's piece, or kEmptyRow.

constexpr Mask Bit(int index) { return Mask{1} << index; }
constexpr Mask LowBits(int count) { return static_cast<Mask>((uint64_t{1} << count) - 1); }
constexpr bool Has(Mask mask, int index) { return (mask & Bit(index)) != 0; }

// `for (int index : SetBits(mask))` goes through the set bits, lowest first.
class SetBits {
 public:
  explicit constexpr SetBits(Mask mask) : mask_(mask) {}

  constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return SetBits(0); }
  constexpr int operator*() const { return std::countr_zero(mask_); }
  constexpr void operator++() { mask_ &= mask_ - 1; }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  Mask mask_;
};

struct Board {
  Mask OpenIn(int row) const { return open[static_cast<size_t>(row)]; }
  bool IsOpen(Square square) const { return Has(OpenIn(square.row), square.column); }
  int RowsLeft() const { return std::popcount(free_rows); }

  Rows open;
  Columns columns;
  Mask free_rows;
  Mask free_columns;
};

class Rules {
 public:
  Rules(int size, Piece piece);

  int size() const { return size_; }
  bool has_knight_moves() const { return has_knight_moves_; }

  Board EmptyBoard() const;

  // What a piece in `column` attacks on a row `distance` away, up or down.
  Mask Attacks(int column, int distance) const { return *(AroundRow(column) + distance); }

  void Place(Square square, Board& board) const {
    const Mask* attacks = AroundRow(square.column) - square.row;
    Rows open = board.open;  // A copy cannot alias the attacks, so the loop vectorises.
    for (size_t row = 0; row < kRows; ++row) open[row] &= ~attacks[row];
    board.open = open;
    board.columns[static_cast<size_t>(square.row)] = static_cast<int8_t>(square.column);
    board.free_rows ^= Bit(square.row);
    board.free_columns ^= Bit(square.column);
  }

  Board With(Board board, Square square) const {
    Place(square, board);
    return board;
  }

  // Of some lines, the one nearest the centre. A piece there attacks the most squares, so filling
  // those lines first keeps the tree narrow.
  int Middlemost(Mask lines) const;

 private:
  const Mask* AroundRow(int column) const { return &attacks_[static_cast<size_t>(column)][kRows]; }

  int size_;
  bool has_knight_moves_;
  std::array<std::array<Mask, 2 * kRows>, kRows> attacks_{};
};

// The square's eight symmetries, as bits: flip the rows, flip the columns, then transpose.
using Transform = int;
inline constexpr Transform kFlipRows = 1;
inline constexpr Transform kFlipColumns = 2;
inline constexpr Transform kTranspose = 4;
inline constexpr int kTransforms = 8;

constexpr Square Image(Square square, Transform transform, int size) {
  const int row = (transform & kFlipRows) != 0 ? size - 1 - square.row : square.row;
  const int column = (transform & kFlipColumns) != 0 ? size - 1 - square.column : square.column;
  return (transform & kTranspose) != 0 ? Square{column, row} : Square{row, column};
}

// How many distinct images the board's pieces have, if their own squares come first among those
// images; otherwise 0. Summed over a class of boards, this is the size of the class.
int ClassWeight(const Board& board, int size);

}  // namespace fanout::queens::internal
