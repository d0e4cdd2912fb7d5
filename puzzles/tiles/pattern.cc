#include "tiles/pattern.h"

#include <algorithm>

namespace fanout::tiles::internal {
namespace {

using permutation::kChoose;
static_assert(kMaxCells < kChoose.size() && kMostPatternTiles < kChoose[0].size());

size_t FirstOf(CellSet cells) { return static_cast<size_t>(std::countr_zero(cells)); }

// How many of the cells come before this one.
size_t SlotOf(size_t cell, CellSet cells) {
  return static_cast<size_t>(std::popcount(cells & ((CellSet{1} << cell) - 1)));
}

// In ascending order.
void ForEachSet(size_t cells, size_t size, auto visit) {
  for (CellSet set = (CellSet{1} << size) - 1; set < (CellSet{1} << cells);) {
    visit(set);
    const CellSet carried = set + (set & -set);
    set = carried | (((set ^ carried) >> 2) >> FirstOf(set));
  }
}

// The gap has more regions to be in on a narrow board.
uint64_t PlacementsToExpect(const Frame& frame, size_t tiles) {
  const size_t narrow = std::min(frame.width(), frame.height());
  return uint64_t{kChoose[frame.cells()][tiles]} * (narrow * narrow + (2 * tiles)) /
         (narrow * narrow);
}

}  // namespace

uint64_t PatternMoves::StatesToExpect(const Frame& frame, size_t tiles) {
  return PlacementsToExpect(frame, tiles) * permutation::Ranker(tiles).count();
}

size_t PatternMoves::BytesToExpect(const Frame& frame, size_t tiles) {
  return PlacementsToExpect(frame, tiles) * (frame.edges() + 6) * sizeof(Move);
}

PatternMoves::PatternMoves(const Frame& frame, size_t tiles)
    : frame_(frame),
      tiles_(tiles),
      edges_(frame.edges()),
      ranker_(tiles, permutation::LastTwo::kDistinct),
      orders_(static_cast<uint32_t>(ranker_.count())),
      turned_(tiles * tiles * orders_) {
  for (uint32_t order = 0; order < orders_; ++order) {
    const uint64_t packed = ranker_.Unrank(order);
    for (size_t from = 0; from < tiles; ++from) {
      const uint64_t others = permutation::Without(packed, from);
      for (size_t to = 0; to < tiles; ++to) {
        const uint64_t turned = permutation::With(others, to, permutation::At(packed, from));
        turned_[(TurnOf(from, to) * orders_) + order] = static_cast<uint16_t>(ranker_.Rank(turned));
      }
    }
  }
  ListPlacements();
  usable_edges_.resize(regions_.size());
  moves_ = TableArray<Move>(regions_.size() * edges_);
  std::ranges::fill(moves_.all(), Move());
  auto first = first_placements_.begin();
  ForEachSet(frame.cells(), tiles, [&](CellSet cells) {
    for (size_t placement = first[0]; placement < first[1]; ++placement)
      ListMovesFrom(placement, cells);
    ++first;
  });
}

void PatternMoves::ListPlacements() {
  const CellSet all = (CellSet{1} << frame_.cells()) - 1;
  first_placements_.push_back(0);
  ForEachSet(frame_.cells(), tiles_, [&](CellSet cells) {
    for (CellSet open = all & ~cells; open != 0; open &= ~regions_.back()) {
      regions_.push_back(frame_.RegionAround(FirstOf(open), open));
    }
    first_placements_.push_back(static_cast<uint32_t>(regions_.size()));
  });
}

void PatternMoves::ListMovesFrom(size_t placement, CellSet cells) {
  size_t slot = 0;
  for (CellSet rest = cells; rest != 0; rest &= rest - 1, ++slot) {
    const size_t cell = FirstOf(rest);
    for (const Step step : frame_.StepsFrom(cell)) {
      if ((regions_[placement] >> step.to & 1) == 0) continue;
      const CellSet next = cells ^ (CellSet{1} << cell) ^ (CellSet{1} << step.to);
      usable_edges_[placement] |= uint64_t{1} << step.edge;
      moves_[(placement * edges_) + step.edge] = {
          PlacementOf(next, cell) & kPlacementMask,
          static_cast<uint8_t>(TurnOf(slot, SlotOf(step.to, next)))};
    }
  }
}

// Sets are numbered in the combinatorial number system.
uint32_t PatternMoves::PlacementOf(CellSet cells, size_t gap) const {
  size_t set = 0;
  for (size_t slot = 1; cells != 0; cells &= cells - 1) set += kChoose[FirstOf(cells)][slot++];
  uint32_t placement = first_placements_[set];
  while ((regions_[placement] >> gap & 1) == 0) ++placement;
  return placement;
}

// All the moves that keep the order share one turn, which then stays in the cache.
size_t PatternMoves::TurnOf(size_t from_slot, size_t to_slot) const {
  return from_slot == to_slot ? 0 : (from_slot * tiles_) + to_slot;
}

PatternState PatternMoves::StateOf(std::span<const uint8_t> cells, size_t gap) const {
  CellSet set = 0;
  for (const uint8_t cell : cells) set |= CellSet{1} << cell;
  uint64_t order = 0;
  for (uint64_t tile = 0; tile < tiles_; ++tile) order |= tile << (4 * SlotOf(cells[tile], set));
  return {PlacementOf(set, gap) & kPlacementMask,
          static_cast<uint32_t>(ranker_.Rank(order)) & kOrderMask};
}

// The ranker's blocks are such that a turn takes all of one to one other.
PatternPuzzle::Blocks::Blocks(const PatternMoves& moves) : moves_(moves) {
  const auto size = static_cast<uint32_t>(moves.ranker_.block_size());
  blocks_each_ = moves.orders_ / size;
  for (auto orders = moves.turned_.begin(); orders != moves.turned_.end(); orders += size) {
    Shuffle shuffle(size);
    std::transform(orders, orders + size, shuffle.begin(),
                   [&](uint32_t order) { return static_cast<int>(order % size); });
    const auto known = std::ranges::find(shuffles_, shuffle);
    turned_.push_back({*orders / size, static_cast<uint32_t>(known - shuffles_.begin())});
    if (known == shuffles_.end()) shuffles_.push_back(std::move(shuffle));
  }
}

}  // namespace fanout::tiles::internal
