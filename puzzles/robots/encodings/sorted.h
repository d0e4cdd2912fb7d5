// The robots' cells in ascending order: it does not matter which robot stands where. It holds any
// maze.
#pragma once

#include <absl/numeric/int128.h>

#include "robots/encodings/by_cells.h"

namespace fanout::robots::internal {

template <typename Word>
class SortedCells : public PackedCells<Word> {
 public:
  explicit SortedCells(const Grid& grid) : grid_(grid) {}

  Word Canonical(Word state) const { return this->Pack(grid_.Sorted(this->Unpack(state))); }

 private:
  const Grid& grid_;
};

struct SortedEntry {
  static constexpr std::string_view kName = "sorted";

  static void With(const Grid& grid, auto use) {
    if (grid.robots() <= PackedCells<uint64_t>::kSlots) {
      return use(ByCells<SortedCells<uint64_t>>(grid), grid.start(), std::vector{grid.exits()});
    }
    use(ByCells<SortedCells<absl::uint128>>(grid), grid.start(), std::vector{grid.exits()});
  }
};

}  // namespace fanout::robots::internal
