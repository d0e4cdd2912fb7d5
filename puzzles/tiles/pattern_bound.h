// A bound from additive pattern databases (Korf and Felner, 2002). Each tile is in one pattern, and
// a pattern's table counts only its own tiles' moves, so the sum over the patterns is a bound.
//
// A reflection that keeps the gap's goal cell, with the tiles renamed to match, turns a board into
// another that is just as far from the goal. So the same tables give a second sum.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "tiles/guided_tiles.h"
#include "tiles/pattern_table.h"

namespace fanout::tiles::internal {

class PatternBound {
 public:
  static constexpr size_t kMostPatterns = 6;
  static constexpr size_t kViews = 2;

  struct Notes {
    std::array<int16_t, kViews> sums;
    std::array<uint8_t, kViews * kMostPatterns> distances;
    std::array<PatternState, kViews * kMostPatterns> states;
  };

  struct Change {
    struct InView {
      unsigned slot;
      int distance;
      int sum;
      PatternState state;
    };

    int bound;
    std::array<InView, kViews> views;
  };

  // With patterns of up to so many tiles. Throws StoppedAtLimit.
  PatternBound(const Frame& frame, const Board& goal, size_t pattern_tiles,
               const SearchOptions& limits);

  // Over all the tables; or 0, if that would take too many patterns or is no better than less.
  static uint64_t StatesToExpect(const Frame& frame, size_t pattern_tiles);

  Notes NotesOn(const Board& board) const;
  static int BoundIn(const Notes& notes) { return std::ranges::max(notes.sums); }

  // To return the change would copy it, and a copy would have to wait for the lookups.
  [[gnu::always_inline]] void Foresee(const Notes& notes, Slide slide, Change& change) const {
    int bound = 0;
    for (size_t view = 0; view < kViews; ++view) {
      const auto [pattern, slot] = views_[view].members[slide.tile];
      const PatternState state =
          pattern->moves().After(notes.states[slot], views_[view].edges[slide.edge]);
      const int distance = pattern->DistanceNextTo(notes.distances[slot], state);
      const int sum = notes.sums[view] - notes.distances[slot] + distance;
      change.views[view].slot = slot;
      change.views[view].distance = distance;
      change.views[view].sum = sum;
      change.views[view].state = state;
      bound = std::max(bound, sum);
    }
    change.bound = bound;
  }

  static void Apply(const Change& change, Notes& notes) {
    for (size_t view = 0; view < kViews; ++view) {
      const auto& [slot, distance, sum, state] = change.views[view];
      notes.sums[view] = static_cast<int16_t>(sum);
      notes.distances[slot] = static_cast<uint8_t>(distance);
      notes.states[slot] = state;
    }
  }

 private:
  struct Member {
    const PatternTable* pattern;
    uint8_t slot;  // In the notes.
  };

  // The board as it is, or reflected.
  struct View {
    ByCell<uint8_t> cells;  // Where it takes each, as it does each edge.
    std::array<uint8_t, Frame::kMostEdges> edges;
    ByCell<Member> members;  // By tile.
  };

  void BuildTables(const std::vector<std::vector<uint8_t>>& patterns, size_t gap,
                   const SearchOptions& limits);
  void SetUpView(size_t view, const ByCell<uint8_t>& cells);

  const Frame& frame_;
  Board goal_;
  std::map<size_t, PatternMoves> moves_;  // By the number of tiles.
  std::vector<PatternTable> patterns_;
  std::array<View, kViews> views_{};
};

}  // namespace fanout::tiles::internal
