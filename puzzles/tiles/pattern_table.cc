#include "tiles/pattern_table.h"

#include <bit>
#include <utility>

#include "fanout/distance_table.h"

namespace fanout::tiles::internal {

PatternTable::PatternTable(const PatternMoves& moves, std::vector<uint8_t> homes, size_t gap,
                           SearchOptions options)
    : moves_(&moves), homes_(std::move(homes)), goal_(moves.Rank(moves.StateOf(homes_, gap))) {
  options.store = Store::kBits;
  const auto built = BuildDistanceTable(PatternPuzzle(moves), goal_, options);
  if (!built.table) throw StoppedAtLimit(built.outcome);
  // The search has just given back more memory than this takes.
  const size_t ranks = moves.RankCount();
  second_bits_.resize((ranks + 7) / 8);
  const DistanceTable<PatternPuzzle> table = *built.table;
  const auto byte_at = [&](size_t first, size_t count) {
    unsigned bits = 0;
    for (size_t i = 0; i < count; ++i)
      bits |= (static_cast<unsigned>(table.BoundOfRank(first + i)) & 2) << i;
    return static_cast<uint8_t>(bits >> 1);
  };
  for (size_t byte = 0; byte < ranks / 8; ++byte) second_bits_[byte] = byte_at(8 * byte, 8);
  if (ranks % 8 != 0) second_bits_.back() = byte_at(ranks / 8 * 8, ranks % 8);
}

// The lowest bit is that of the tiles' distances from their homes. The two bits together tell which
// moves lead nearer, so this takes those to the goal, and counts them.
int PatternTable::Distance(std::span<const uint8_t> cells, PatternState state) const {
  int apart = 0;
  for (size_t tile = 0; tile < cells.size(); ++tile)
    apart += moves_->frame().Distance(cells[tile], homes_[tile]);
  const uint32_t rank = moves_->Rank(state);
  const int low_bits = (2 * ((second_bits_[rank / 8] >> (rank % 8)) & 1)) + (apart % 2);
  int moves = 0;
  for (; moves_->Rank(state) != goal_; ++moves) {
    const int here = low_bits + (3 * moves);  // The distance, but for a multiple of four.
    uint64_t edges = moves_->UsableEdges(state);
    const auto after = [&] {
      return moves_->After(state, static_cast<size_t>(std::countr_zero(edges)));
    };
    while (DistanceNextTo(here, after()) > here) edges &= edges - 1;
    state = after();
  }
  return moves;
}

}  // namespace fanout::tiles::internal
