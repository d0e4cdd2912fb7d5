// A part-filled board as bit masks: for each row, the squares that no piece attacks.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "fanout/queens.h"

namespace fanout::queens::internal {

// A bit for each column of a row, or for each row. Only boards past kMaxSize need the wide one.
using Mask = uint32_t;
using WideMask = uint64_t;

template <typename M>
inline constexpr size_t kBitsOf = std::numeric_limits<M>::digits;
template <typename M>
using RowsOf = std::array<M, kBitsOf<M>>;

inline constexpr size_t kRows = kBitsOf<Mask>;
using Rows = RowsOf<Mask>;

template <typename M = Mask>
constexpr M Bit(int index) {
  return M{1} << index;
}
template <typename M = Mask>
constexpr M LowBits(int count) {
  return count < int{kBitsOf<M>} ? Bit<M>(count) - 1 : ~M{0};
}
constexpr bool Has(WideMask mask, int index) { return ((mask >> index) & 1) != 0; }

// Calls `work` with a zero of the narrowest mask that holds a row.
auto WithMaskFor(int size, const auto& work) {
  return size <= kMaxSize ? work(Mask{0}) : work(WideMask{0});
}

// `for (int index : SetBits(mask))` goes through the set bits, lowest first.
template <typename Bits>
class SetBits {
 public:
  explicit constexpr SetBits(Bits mask) : mask_(mask) {}

  constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return SetBits(0); }
  constexpr int operator*() const { return std::countr_zero(mask_); }
  constexpr void operator++() { mask_ &= mask_ - 1; }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  Bits mask_;
};

// Some of the first `width` lines, taken from the other end.
constexpr Mask Mirrored(Mask lines, int width) {
  Mask mirrored = 0;
  for (const int line : SetBits(lines)) mirrored |= Bit(width - 1 - line);
  return mirrored;
}

template <typename M>
struct BoardOf {
  M OpenIn(int row) const { return open[static_cast<size_t>(row)]; }
  bool IsOpen(Square square) const { return Has(OpenIn(square.row), square.column); }
  int RowsLeft() const { return std::popcount(free_rows); }

  // Leaves only the squares on these lines open, and only these lines to be filled.
  void KeepLines(M rows, M kept_columns) {
    for (size_t row = 0; row < open.size(); ++row)
      open[row] &= Has(rows, static_cast<int>(row)) ? kept_columns : 0;
    free_rows &= rows;
    free_columns &= kept_columns;
  }

  RowsOf<M> open;
  std::array<int8_t, kBitsOf<M>> columns;  // Each row's piece, or kEmptyRow.
  M free_rows;
  M free_columns;
};

template <typename M>
class RulesOf {
 public:
  RulesOf(int size, Piece piece);

  int size() const { return size_; }
  bool has_knight_moves() const { return has_knight_moves_; }

  BoardOf<M> EmptyBoard() const;

  // What a piece in `column` attacks on a row `distance` away, up or down.
  M Attacks(int column, int distance) const { return *(AroundRow(column) + distance); }

  // What a piece's image under a half-turn attacks on a row.
  M ImageAttacks(Square piece, int row) const {
    return Attacks(size_ - 1 - piece.column, row + piece.row - (size_ - 1));
  }

  void Place(Square square, BoardOf<M>& board) const {
    const M* attacks = AroundRow(square.column) - square.row;
    RowsOf<M> open = board.open;  // A copy cannot alias the attacks, so the loop vectorises.
    for (size_t row = 0; row < open.size(); ++row) open[row] &= ~attacks[row];
    board.open = open;
    board.columns[static_cast<size_t>(square.row)] = static_cast<int8_t>(square.column);
    board.free_rows ^= Bit<M>(square.row);
    board.free_columns ^= Bit<M>(square.column);
  }

  BoardOf<M> With(BoardOf<M> board, Square square) const {
    Place(square, board);
    return board;
  }

  // Of some lines, the one nearest the centre. A piece there attacks the most squares, so filling
  // those lines first keeps the tree narrow.
  int Middlemost(M lines) const;

 private:
  const M* AroundRow(int column) const {
    return &attacks_[static_cast<size_t>(column)][kBitsOf<M>];
  }

  int size_;
  bool has_knight_moves_;
  std::array<std::array<M, 2 * kBitsOf<M>>, kBitsOf<M>> attacks_{};
};

using Board = BoardOf<Mask>;
using Rules = RulesOf<Mask>;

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
template <typename M>
int ClassWeight(const BoardOf<M>& board, int size);

}  // namespace fanout::queens::internal
