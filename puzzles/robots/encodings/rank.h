// The set of cells as one dense number, in the combinatorial number system: cells c1 < c2 < ...
// have the rank C(c1, 1) + C(c2, 2) + ... It is the smallest state, and the dearest to pack and
// unpack.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include <absl/numeric/int128.h>

#include "robots/encodings/by_cells.h"

namespace fanout::robots::internal {

// At most C(65025, 8), which is below 2^113.
inline absl::uint128 Choose(size_t from, size_t count) {
  absl::uint128 ways = 1;
  for (size_t i = 0; i < count; ++i) ways = i < from ? ways * (from - i) / (i + 1) : 0;
  return ways;
}

template <typename Word>
class RankedCells {
 public:
  using State = Word;

  explicit RankedCells(const Grid& grid)
      : grid_(grid), ways_(grid.robots(), std::vector<Word>(grid.cell_count())) {
    // Pascal's rule. An entry too large for a word belongs to no rank, and only has to stay large.
    for (size_t i = 0; i < ways_.size(); ++i) {
      for (size_t cell = 1; cell < grid.cell_count(); ++cell) {
        const Word more = i == 0 ? 1 : ways_[i - 1][cell - 1];
        ways_[i][cell] =
            ways_[i][cell - 1] +
            std::min<Word>(more, std::numeric_limits<Word>::max() - ways_[i][cell - 1]);
      }
    }
  }

  Word Pack(const Cells& unsorted) const {
    const Cells cells = grid_.Sorted(unsorted);
    Word rank = 0;
    for (size_t i = 0; i < ways_.size(); ++i) rank += ways_[i][cells[i]];
    return rank;
  }

  Cells Unpack(Word rank) const {
    Cells cells{};
    for (size_t i = ways_.size(); i-- > 0;) {
      cells[i] = static_cast<Cell>(std::ranges::upper_bound(ways_[i], rank) - ways_[i].begin() - 1);
      rank -= ways_[i][cells[i]];
    }
    return cells;
  }

 private:
  const Grid& grid_;
  std::vector<std::vector<Word>> ways_;  // C(cell, i + 1), by i and then by cell.
};

struct RankEntry {
  static constexpr std::string_view kName = "rank";

  static void With(const Grid& grid, auto use) {
    const absl::uint128 ranks = Choose(grid.cell_count(), grid.robots());
    if (ranks < std::numeric_limits<uint32_t>::max()) {
      return use(ByCells<RankedCells<uint32_t>>(grid), grid.start(), std::vector{grid.exits()});
    }
    if (ranks < std::numeric_limits<uint64_t>::max()) {
      return use(ByCells<RankedCells<uint64_t>>(grid), grid.start(), std::vector{grid.exits()});
    }
    throw encoding::TooLarge("fewer than 2^64 positions, and " + std::to_string(grid.robots()) +
                             " robots on " + std::to_string(grid.cell_count()) +
                             " open cells have more");
  }
};

}  // namespace fanout::robots::internal
