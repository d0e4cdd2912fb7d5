#include "tiles/pattern_table.h"

#include <bit>
#include <utility>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "fanout/distance_table.h"

namespace fanout::tiles::internal {

PatternTable::PatternTable(const PatternMoves& moves, std::vector<uint8_t> homes, size_t gap,
                           const SearchOptions& options)
    : moves_(&moves),
      homes_(std::move(homes)),
      goal_(PatternMoves::Mover(moves).Rank(moves.StateOf(homes_, gap))),
      second_bits_((size_t{moves.RankCount()} + 7) / 8) {
  const std::string rules = RulesOf(moves.frame(), homes_, gap);
  TableWork work(options);
  if (!rules.empty() && options.cache.Load(rules, second_bits_.bytes(), work)) return;
  Build(work.budget().Limit(options));
  if (!rules.empty()) options.cache.Save(rules, second_bits_.bytes(), work);
}

// The version stands for the way in which PatternMoves numbers the states.
std::string PatternTable::RulesOf(const Frame& frame, std::span<const uint8_t> homes, size_t gap) {
  if (PatternMoves::StatesToExpect(frame, homes.size()) < kLeastStatesCached) return "";
  return absl::StrFormat("tiles, version 1: %dx%d, gap %d, tiles %s", frame.width(), frame.height(),
                         gap, absl::StrJoin(homes, " "));
}

void PatternTable::Build(SearchOptions options) {
  options.store = Store::kBits;
  const auto built = BuildDistanceTable(PatternPuzzle(*moves_), goal_, options);
  if (!built.table) throw StoppedAtLimit(built.outcome);
  // The search has just given back more memory than this takes.
  const size_t ranks = moves_->RankCount();
  const DistanceTable<PatternPuzzle> table = *built.table;
  const auto byte_at = [&](size_t first, size_t count) {
    unsigned bits = 0;
    for (size_t i = 0; i < count; ++i)
      bits |= (static_cast<unsigned>(table.BoundOfRank(first + i)) & 2) << i;
    return static_cast<uint8_t>(bits >> 1);
  };
  for (size_t byte = 0; byte < ranks / 8; ++byte) second_bits_[byte] = byte_at(8 * byte, 8);
  if (ranks % 8 != 0) second_bits_[ranks / 8] = byte_at(ranks / 8 * 8, ranks % 8);
}

// The lowest bit is that of the tiles' distances from their homes. The two bits together tell which
// moves lead nearer, so this takes those to the goal, and counts them.
int PatternTable::Distance(std::span<const uint8_t> cells, PatternState state) const {
  int apart = 0;
  for (size_t tile = 0; tile < cells.size(); ++tile)
    apart += moves_->frame().Distance(cells[tile], homes_[tile]);
  const Reader table = reader();
  const uint32_t rank = table.mover.Rank(state);
  const int low_bits = (2 * ((second_bits_[rank / 8] >> (rank % 8)) & 1)) + (apart % 2);
  int moves = 0;
  for (; table.mover.Rank(state) != goal_; ++moves) {
    const int here = low_bits + (3 * moves);  // The distance, but for a multiple of four.
    uint64_t edges = moves_->UsableEdges(state);
    const auto after = [&] {
      return table.mover.After(state, static_cast<uint32_t>(std::countr_zero(edges)));
    };
    while (table.EntryNextTo(here, after()).Change() > 0) edges &= edges - 1;
    state = after();
  }
  return moves;
}

}  // namespace fanout::tiles::internal
