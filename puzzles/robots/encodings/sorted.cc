// The robots' cells in ascending order: it does not matter which robot stands where. It holds any
// maze.
#include <absl/numeric/int128.h>

#include "robots/encodings/by_cells.h"

namespace fanout::robots::internal {
namespace {

template <typename Word>
class SortedCells : public PackedCells<Word> {
 public:
  explicit SortedCells(const Grid& grid) : grid_(grid) {}

  Word Canonical(Word state) const { return this->Pack(grid_.Sorted(this->Unpack(state))); }

 private:
  const Grid& grid_;
};

}  // namespace

std::unique_ptr<Solver> MakeSorted(const Grid& grid) {
  if (grid.robots() <= PackedCells<uint64_t>::kSlots) {
    return MakeByCells<SortedCells<uint64_t>>(grid, {grid.exits()});
  }
  return MakeByCells<SortedCells<absl::uint128>>(grid, {grid.exits()});
}

}  // namespace fanout::robots::internal
