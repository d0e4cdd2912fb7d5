// A bound from additive pattern databases (Korf and Felner, 2002). Each tile is in one pattern, and
// a pattern's table counts only its own tiles' moves, so the sum over the patterns is a bound. Each
// view of the plan gives such a sum.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "tiles/guided_tiles.h"
#include "tiles/pattern_plan.h"
#include "tiles/pattern_table.h"

namespace fanout::tiles::internal {

class PatternBound {
 public:
  static constexpr size_t kViews = PatternPlan::kViews;
  static constexpr size_t kSlots = kViews * PatternPlan::kMostPatterns;

  struct Notes {
    std::array<int16_t, kViews> sums;
    std::array<uint8_t, kSlots> distances;
    std::array<PatternState, kSlots> states;
  };

  // Where a slide takes the tile's pattern.
  struct LookupInView {
    PatternTable::Entry entry;
    PatternState state;
    uint32_t slot;
  };
  using Lookup = std::array<LookupInView, kViews>;

  // Throws StoppedAtLimit.
  PatternBound(const Frame& frame, const Board& goal, const PatternPlan& plan,
               const SearchOptions& limits);

  Notes NotesOn(const Board& board) const;
  static int BoundIn(const Notes& notes) { return std::ranges::max(notes.sums); }

  [[gnu::always_inline]] void Locate(const Notes& notes, Slide slide, Lookup& lookup) const {
    for (size_t view = 0; view < kViews; ++view) {
      const auto& [table, slot, edges] = members_[slide.tile][view];
      const PatternState state = table.mover.After(notes.states[slot], edges[slide.edge]);
      lookup[view] = {table.EntryNextTo(notes.distances[slot], state), state, slot};
      __builtin_prefetch(lookup[view].entry.byte);
    }
  }

  [[gnu::always_inline]] static int BoundAfter(const Notes& notes, const Lookup& lookup) {
    int bound = 0;
    for (size_t view = 0; view < kViews; ++view)
      bound = std::max(bound, notes.sums[view] + lookup[view].entry.Change());
    return bound;
  }

  [[gnu::always_inline]] static void Apply(const Notes& notes, const Lookup& lookup, Notes& next) {
    for (size_t view = 0; view < kViews; ++view) {
      const auto& [entry, state, slot] = lookup[view];
      const int change = entry.Change();
      next.sums[view] = static_cast<int16_t>(notes.sums[view] + change);
      next.distances[slot] = static_cast<uint8_t>(notes.distances[slot] + change);
      next.states[slot] = state;
    }
  }

 private:
  // A tile's pattern in one view.
  struct Member {
    PatternTable::Reader table;
    uint32_t slot;                                 // In the notes.
    std::array<uint8_t, Frame::kMostEdges> edges;  // Where the table has each of the board's.
  };

  void BuildTables(const SearchOptions& limits);

  // For each of its table's homes.
  std::vector<size_t> TilesOf(const PatternPlan::Pattern& pattern) const;

  const Frame& frame_;
  Board goal_;
  PatternPlan plan_;
  std::map<size_t, PatternMoves> moves_;  // By the number of tiles.
  std::vector<PatternTable> tables_;
  ByCell<std::array<Member, kViews>> members_{};  // By tile.
};

}  // namespace fanout::tiles::internal
