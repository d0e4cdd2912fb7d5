// A part of a count by colours, the method of SergeyChere/colorsplit-nqueens and
// peterallenwebb/pnqueens.
//
// Call a square black if its row and its column are both even or both odd. A diagonal keeps its
// colour, so the black queens and the white ones meet only along rows and columns. Once it is
// settled which lines have a black queen, the two colours are independent, and the boards are as
// many as the product of their placements.
//
// That is settled by a combination of four sets: of even rows, odd rows, even columns and odd
// columns. A tile has some choices for each of them, and stands for every combination of those.
#pragma once

#include <cstdint>
#include <vector>

#include "queens/board.h"

namespace fanout::queens::internal {

inline constexpr int kMaxColourSize = 30;
inline constexpr size_t kMostLinesOfParity = kMaxColourSize / 2;
inline constexpr size_t kTileRowSets = 8;

enum Parity : uint8_t { kEven, kOdd };

// In a set of rows or columns of one parity, bit i is line 2i + parity.
constexpr Mask AllLines(int size, Parity parity) { return LowBits((size + 1 - parity) / 2); }

// Twice a line's distance past the middle of the board.
constexpr int OffsetOf(int size, Parity parity, int bit) {
  return (2 * ((2 * bit) + parity)) - (size - 1);
}

// The lines of one parity that have a black queen. numbering.cc explains the rank and the weight.
struct BlackLines {
  Mask lines = 0;
  uint32_t rank = 0;
  uint32_t weight = 1;
};

// The sets in each list are distinct, and of the sizes that a board needs.
struct Tile {
  std::vector<BlackLines> even_rows;  // A kernel takes at most kTileRowSets of each parity.
  std::vector<BlackLines> odd_rows;
  std::vector<BlackLines> even_columns;
  std::vector<BlackLines> odd_columns;  // By ascending rank.
};

// How many boards each one of a combination stands for.
constexpr uint32_t WeightOf(const BlackLines& even_rows, const BlackLines& odd_rows,
                            const BlackLines& even_columns, uint32_t odd_columns_rank) {
  uint32_t sharers = 1;
  for (const uint32_t rank : {odd_rows.rank, even_columns.rank, odd_columns_rank}) {
    if (rank > even_rows.rank) return 0;
    sharers += rank == even_rows.rank ? 1 : 0;
  }
  const uint32_t weight = even_rows.weight * even_columns.weight;
  if (sharers == 3) return odd_rows.rank < even_rows.rank ? weight : 0;
  return weight / sharers;
}

// Without the sets that would crowd a colour into too few diagonals. It has the same boards.
Tile WithoutCrowdedSets(int size, Tile tile);

}  // namespace fanout::queens::internal
