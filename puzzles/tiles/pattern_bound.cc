#include "tiles/pattern_bound.h"

#include <numeric>
#include <optional>
#include <tuple>

#include "fanout/thread_team.h"

namespace fanout::tiles::internal {
namespace {

// A table sees only how its own tiles get in each other's way, so those should be neighbours in the
// goal. Each pattern starts as far from the gap as it can, and takes the nearest cells.
std::vector<std::vector<uint8_t>> ChoosePatterns(const Frame& frame, size_t gap, size_t tiles) {
  std::vector<uint8_t> rest(frame.cells());
  std::iota(rest.begin(), rest.end(), uint8_t{0});
  std::erase(rest, gap);
  std::vector<std::vector<uint8_t>> patterns;
  while (!rest.empty()) {
    if (patterns.empty() || patterns.back().size() == tiles) patterns.emplace_back();
    std::vector<uint8_t>& pattern = patterns.back();
    pattern.push_back(std::ranges::min(rest, {}, [&](uint8_t cell) {
      int apart = 0;
      for (const uint8_t member : pattern) apart += frame.Distance(cell, member);
      return std::tuple(apart, -frame.Distance(cell, gap));
    }));
    std::erase(rest, pattern.back());
  }
  return patterns;
}

// The first reflection that keeps the gap's cell; or failing that, no change.
ByCell<uint8_t> ReflectionKeeping(const Frame& frame, size_t gap) {
  const size_t width = frame.width();
  const size_t last = frame.cells() - 1;
  const auto transposed = [&](size_t cell) { return (cell % width * width) + (cell / width); };
  const auto mirrored = [&](size_t cell) { return cell + width - 1 - (2 * (cell % width)); };
  const bool is_square = width == frame.height();
  const auto reflect = [&](size_t cell) {
    if (is_square && transposed(gap) == gap) return transposed(cell);
    if (is_square && last - transposed(gap) == gap) return last - transposed(cell);
    if (mirrored(gap) == gap) return mirrored(cell);
    return last - mirrored(gap) == gap ? last - mirrored(cell) : cell;
  };
  ByCell<uint8_t> cells{};
  for (size_t cell = 0; cell <= last; ++cell) cells[cell] = static_cast<uint8_t>(reflect(cell));
  return cells;
}

}  // namespace

uint64_t PatternBound::StatesToExpect(const Frame& frame, size_t pattern_tiles) {
  const size_t tiles = frame.cells() - 1;
  if (pattern_tiles > tiles || pattern_tiles * kMostPatterns < tiles) return 0;
  return (tiles / pattern_tiles * PatternMoves::StatesToExpect(frame, pattern_tiles)) +
         PatternMoves::StatesToExpect(frame, tiles % pattern_tiles);
}

PatternBound::PatternBound(const Frame& frame, const Board& goal, size_t pattern_tiles,
                           const SearchOptions& limits)
    : frame_(frame), goal_(goal) {
  // A table takes a byte for each state while it is built, and from then on a bit.
  const size_t needed = PatternMoves::BytesToExpect(frame, pattern_tiles) +
                        PatternMoves::StatesToExpect(frame, pattern_tiles) +
                        (StatesToExpect(frame, pattern_tiles) / 8);
  BudgetOf(limits).RequireRoomFor(needed);
  const size_t gap = CellsOfTiles(goal)[0];
  BuildTables(ChoosePatterns(frame, gap, pattern_tiles), gap, limits);
  ByCell<uint8_t> same{};
  std::iota(same.begin(), same.end(), uint8_t{0});
  SetUpView(0, same);
  SetUpView(1, ReflectionKeeping(frame, gap));
}

// The levels of a small table are too short to share out, so those are built side by side.
void PatternBound::BuildTables(const std::vector<std::vector<uint8_t>>& patterns, size_t gap,
                               const SearchOptions& limits) {
  constexpr uint32_t kMostSmallRanks = uint32_t{1} << 20;
  const Budget budget = BudgetOf(limits);
  for (const auto& homes : patterns) moves_.try_emplace(homes.size(), frame_, homes.size());
  const bool are_small = moves_.rbegin()->second.RankCount() <= kMostSmallRanks;
  std::vector<std::optional<PatternTable>> tables(patterns.size());
  ThreadTeam team(are_small ? limits.threads : 1);
  team.ForEach(tables.size(), [&](size_t i, size_t /*worker*/) {
    SearchOptions options = budget.Limit(limits);
    if (are_small) {
      options.threads = 1;
      options.progress = nullptr;
    }
    tables[i].emplace(moves_.at(patterns[i].size()), patterns[i], gap, options);
  });
  for (std::optional<PatternTable>& table : tables) {
    if (table) patterns_.push_back(*std::move(table));
  }
}

// A reflection is its own inverse.
void PatternBound::SetUpView(size_t view, const ByCell<uint8_t>& cells) {
  View& own = views_[view];
  own.cells = cells;
  for (size_t cell = 0; cell < frame_.cells(); ++cell) {
    for (const Step step : frame_.StepsFrom(cell)) {
      own.edges[step.edge] = static_cast<uint8_t>(frame_.EdgeBetween(cells[cell], cells[step.to]));
    }
  }
  auto slot = static_cast<uint8_t>(view * kMostPatterns);
  for (const PatternTable& pattern : patterns_) {
    for (const uint8_t home : pattern.homes())
      own.members[static_cast<size_t>(goal_[cells[home]])] = {&pattern, slot};
    ++slot;
  }
}

PatternBound::Notes PatternBound::NotesOn(const Board& board) const {
  const ByCell<uint8_t> places = CellsOfTiles(board);
  Notes notes{};
  for (size_t view = 0; view < kViews; ++view) {
    const ByCell<uint8_t>& seen_at = views_[view].cells;
    size_t slot = view * kMostPatterns;
    for (const PatternTable& pattern : patterns_) {
      std::vector<uint8_t> cells = pattern.homes();
      for (uint8_t& cell : cells) cell = seen_at[places[static_cast<size_t>(goal_[seen_at[cell]])]];
      notes.states[slot] = pattern.moves().StateOf(cells, seen_at[places[0]]);
      notes.distances[slot] = static_cast<uint8_t>(pattern.Distance(cells, notes.states[slot]));
      notes.sums[view] = static_cast<int16_t>(notes.sums[view] + notes.distances[slot++]);
    }
  }
  return notes;
}

}  // namespace fanout::tiles::internal
