// A colour with many queens needs lines that are far from the middle.
//
// Let a queen's row and column have the offsets x and y. Its diagonals are x + y and x - y, and
// (x + y)² + (x - y)² = 2x² + 2y². Diagonals of one colour and direction lie 4 apart, so the
// squares of k distinct ones add up to at least 16(k³ - k)/12. Summed over k queens and both
// directions: 3 Σ(x² + y²) ≥ 4(k³ - k). The left side depends only on the colour's lines.
#include "queens/colours/tile.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fanout::queens::internal {
namespace {

int SumOfSquaredOffsets(int size, Parity parity, Mask lines) {
  int sum = 0;
  for (const int bit : SetBits(lines))
    sum += OffsetOf(size, parity, bit) * OffsetOf(size, parity, bit);
  return sum;
}

}  // namespace

Tile WithoutCrowdedSets(int size, Tile tile) {
  const int black = std::popcount(tile.even_rows[0].lines) + std::popcount(tile.odd_rows[0].lines);
  const int queens = std::max(black, size - black);
  const auto spread = [&](Parity parity, const BlackLines& set) {
    const Mask lines = queens == black ? set.lines : set.lines ^ AllLines(size, parity);
    return 3 * SumOfSquaredOffsets(size, parity, lines);
  };
  const std::array lists{std::pair(&tile.even_rows, kEven), std::pair(&tile.odd_rows, kOdd),
                         std::pair(&tile.even_columns, kEven), std::pair(&tile.odd_columns, kOdd)};
  std::array<int, lists.size()> widest{};
  int to_spare = -4 * ((queens * queens * queens) - queens);
  for (size_t list = 0; list < lists.size(); ++list) {
    for (const BlackLines& set : *lists[list].first)
      widest[list] = std::max(widest[list], spread(lists[list].second, set));
    to_spare += widest[list];
  }
  for (size_t list = 0; list < lists.size(); ++list) {
    std::erase_if(*lists[list].first, [&](const BlackLines& set) {
      return widest[list] - spread(lists[list].second, set) > to_spare;
    });
  }
  return tile;
}

}  // namespace fanout::queens::internal
