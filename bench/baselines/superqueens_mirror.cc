#include <cstdint>

#include "baselines/baselines.h"

namespace fanout::baselines {
namespace {

int n;
uint32_t board;

// `last` and `before` are the pieces of the two rows above: a knight reaches no further.
uint64_t Count(int row, uint32_t columns, uint32_t left, uint32_t right, uint32_t last,
               uint32_t before) {
  uint32_t open =
      board & ~(columns | left | right | last << 2 | last >> 2 | before << 1 | before >> 1);
  if (row == n - 1) return open != 0;
  uint64_t count = 0;
  for (; open; open &= open - 1) {
    const uint32_t piece = open & -open;
    count +=
        Count(row + 1, columns | piece, (left | piece) << 1, (right | piece) >> 1, piece, last);
  }
  return count;
}

}  // namespace

uint64_t SuperqueensMirror(int size) {
  n = size;
  board = (1U << n) - 1;
  uint64_t count = 0;
  for (int column = 0; 2 * column < n; ++column) {
    const uint32_t piece = 1U << column;
    count += (2 * column + 1 == n ? 1 : 2) * Count(1, piece, piece << 1, piece >> 1, piece, 0);
  }
  return count;
}

}  // namespace fanout::baselines
