#include "queens/board.h"

#include <cstring>

namespace fanout::queens::internal {

Rules::Rules(int size, Piece piece) : size_(size), has_knight_moves_(piece == Piece::kSuperqueen) {
  for (int column = 0; column < size; ++column) {
    const auto both_sides = [&](int reach) {
      const uint64_t from = Bit(column);
      return static_cast<Mask>((from << reach) | (from >> reach));
    };
    auto& attacks = attacks_[static_cast<size_t>(column)];
    attacks[kRows] = LowBits(size);
    for (int distance = 1; distance < size; ++distance) {
      Mask hit = Bit(column) | both_sides(distance);
      if (has_knight_moves_ && distance <= 2) hit |= both_sides(3 - distance);
      const auto offset = static_cast<size_t>(distance);
      attacks[kRows - offset] = attacks[kRows + offset] = hit & LowBits(size);
    }
  }
}

Board Rules::EmptyBoard() const {
  Board board{.open{}, .columns{}, .free_rows = LowBits(size_), .free_columns = LowBits(size_)};
  for (const int row : SetBits(board.free_rows)) {
    board.open[static_cast<size_t>(row)] = LowBits(size_);
  }
  board.columns.fill(kEmptyRow);
  return board;
}

int Rules::Middlemost(Mask lines) const {
  const Mask first_half = lines & LowBits(size_ / 2);
  const Mask second_half = lines ^ first_half;
  const int before = kMaxSize - 1 - std::countl_zero(first_half);
  const int after = std::countr_zero(second_half);
  if (first_half == 0 || second_half == 0) return first_half == 0 ? after : before;
  return before + after >= size_ - 1 ? before : after;
}

int ClassWeight(const Board& board, int size) {
  int images_alike = 1;
  for (Transform transform = 1; transform < kTransforms; ++transform) {
    Columns image;
    image.fill(kEmptyRow);
    for (const int row : SetBits(LowBits(size) ^ board.free_rows)) {
      const Square square = Image({row, board.columns[static_cast<size_t>(row)]}, transform, size);
      image[static_cast<size_t>(square.row)] = static_cast<int8_t>(square.column);
    }
    // As an unsigned byte an empty row sorts last, so this is the order of the lists of squares.
    const int order = std::memcmp(image.data(), board.columns.data(), kRows);
    if (order < 0) return 0;
    if (order == 0) ++images_alike;
  }
  return kTransforms / images_alike;
}

}  // namespace fanout::queens::internal
