// Each robot's cell in a place of its own. Nothing needs sorting, but one set of cells can be as
// many states as there are orders of the robots, and each order of the exits is a goal.
#pragma once

#include <algorithm>

#include <absl/numeric/int128.h>

#include "robots/encodings/by_cells.h"

namespace fanout::robots::internal {

struct Labelled : PackedCells<absl::uint128> {
  explicit Labelled(const Grid& /*grid*/) {}
};

struct LabelledEntry {
  static constexpr std::string_view kName = "labelled";

  static void With(const Grid& grid, auto use) {
    std::vector<Cells> goals;
    Cells order = grid.exits();
    do {
      goals.push_back(order);
    } while (std::next_permutation(order.begin(),
                                   order.begin() + static_cast<ptrdiff_t>(grid.robots())));
    use(ByCells<Labelled>(grid), grid.start(), goals);
  }
};

}  // namespace fanout::robots::internal
