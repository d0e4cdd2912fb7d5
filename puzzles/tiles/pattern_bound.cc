#include "tiles/pattern_bound.h"

#include <optional>

#include "fanout/thread_team.h"

namespace fanout::tiles::internal {

PatternBound::PatternBound(const Frame& frame, const Board& goal, const PatternPlan& plan,
                           const SearchOptions& limits)
    : frame_(frame), goal_(goal), plan_(plan) {
  BuildTables(limits);
  for (size_t view = 0; view < kViews; ++view) {
    auto slot = static_cast<uint32_t>(view * PatternPlan::kMostPatterns);
    for (const PatternPlan::Pattern& pattern : plan_.views[view]) {
      Member member{tables_[pattern.table].reader(), slot++, {}};
      for (size_t cell = 0; cell < frame_.cells(); ++cell) {
        for (const Step step : frame_.StepsFrom(cell)) {
          member.edges[step.edge] =
              static_cast<uint8_t>(frame_.EdgeBetween(pattern.cells[cell], pattern.cells[step.to]));
        }
      }
      for (const size_t tile : TilesOf(pattern)) members_[tile][view] = member;
    }
  }
}

// The levels of a small table are too short to share out, so those are built side by side.
void PatternBound::BuildTables(const SearchOptions& limits) {
  constexpr uint32_t kMostSmallRanks = uint32_t{1} << 20;
  const Budget budget = BudgetOf(limits);
  // A table takes a byte for each state while it is built, and from then on a bit.
  const size_t most_tiles = plan_.tables.front().homes.size();
  const uint64_t states = PatternMoves::StatesToExpect(frame_, most_tiles);
  budget.RequireRoomFor(PatternMoves::BytesToExpect(frame_, most_tiles) + states +
                        (plan_.tables.size() * states / 8));
  for (const auto& [homes, gap] : plan_.tables)
    moves_.try_emplace(homes.size(), frame_, homes.size());
  const bool are_small = moves_.rbegin()->second.RankCount() <= kMostSmallRanks;
  std::vector<std::optional<PatternTable>> tables(plan_.tables.size());
  ThreadTeam team(are_small ? limits.threads : 1);
  team.ForEach(tables.size(), [&](size_t i, size_t /*worker*/) {
    SearchOptions options = budget.Limit(limits);
    if (are_small) {
      options.threads = 1;
      options.progress = nullptr;
    }
    const auto& [homes, gap] = plan_.tables[i];
    tables[i].emplace(moves_.at(homes.size()), homes, gap, options);
  });
  for (std::optional<PatternTable>& table : tables) {
    if (table) tables_.push_back(*std::move(table));
  }
}

std::vector<size_t> PatternBound::TilesOf(const PatternPlan::Pattern& pattern) const {
  std::vector<size_t> tiles;
  for (const uint8_t home : plan_.tables[pattern.table].homes) {
    const auto cell = std::ranges::find(pattern.cells, home) - pattern.cells.begin();
    tiles.push_back(static_cast<size_t>(goal_[static_cast<size_t>(cell)]));
  }
  return tiles;
}

PatternBound::Notes PatternBound::NotesOn(const Board& board) const {
  const ByCell<uint8_t> places = CellsOfTiles(board);
  Notes notes{};
  for (size_t view = 0; view < kViews; ++view) {
    size_t slot = view * PatternPlan::kMostPatterns;
    for (const PatternPlan::Pattern& pattern : plan_.views[view]) {
      const PatternTable& table = tables_[pattern.table];
      std::vector<uint8_t> cells;
      for (const size_t tile : TilesOf(pattern)) cells.push_back(pattern.cells[places[tile]]);
      notes.states[slot] = table.moves().StateOf(cells, pattern.cells[places[0]]);
      notes.distances[slot] = static_cast<uint8_t>(table.Distance(cells, notes.states[slot]));
      notes.sums[view] = static_cast<int16_t>(notes.sums[view] + notes.distances[slot++]);
    }
  }
  return notes;
}

}  // namespace fanout::tiles::internal
