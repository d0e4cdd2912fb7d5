// Each robot's cell in a place of its own. Nothing needs sorting, but one set of cells can be as
// many states as there are orders of the robots, and each order of the exits is a goal.
#include <algorithm>

#include <absl/numeric/int128.h>

#include "robots/encodings/by_cells.h"

namespace fanout::robots::internal {
namespace {

struct Labelled : PackedCells<absl::uint128> {
  explicit Labelled(const Grid& /*grid*/) {}

  static State Canonical(State state) { return state; }
};

}  // namespace

std::unique_ptr<Solver> MakeLabelled(const Grid& grid) {
  std::vector<Cells> goals;
  Cells order = grid.exits();
  do {
    goals.push_back(order);
  } while (
      std::next_permutation(order.begin(), order.begin() + static_cast<ptrdiff_t>(grid.robots())));
  return MakeByCells<Labelled>(grid, goals);
}

}  // namespace fanout::robots::internal
