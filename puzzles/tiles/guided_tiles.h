// Sliding tiles on any board, with a bound that is kept up to date move by move. A Bound has:
//
//   struct Notes;                                   What it keeps in each state.
//   Notes NotesOn(const Board&) const;
//   static int BoundIn(const Notes&);
//   void Foresee(const Notes&, Slide, Change&) const;   The change has the `bound` after the slide,
//   static void Apply(const Change&, Notes&);           which is often too high to go on.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "fanout/puzzle.h"
#include "tiles/frame.h"

namespace fanout::tiles::internal {

struct Slide {
  size_t tile;
  size_t from;
  size_t to;
  size_t edge;
};

// A move takes one tile one cell nearer to its place, at best.
class ManhattanBound {
 public:
  using Notes = int16_t;
  struct Change {
    int bound;
  };

  ManhattanBound(const Frame& frame, const Board& goal) {
    for (size_t home = 0; home < goal.size(); ++home) {
      for (size_t cell = 0; goal[home] != 0 && cell < goal.size(); ++cell) {
        distances_[static_cast<size_t>(goal[home])][cell] =
            static_cast<uint8_t>(frame.Distance(cell, home));
      }
    }
  }

  Notes NotesOn(const Board& board) const {
    int sum = 0;
    for (size_t cell = 0; cell < board.size(); ++cell)
      sum += distances_[static_cast<size_t>(board[cell])][cell];
    return static_cast<Notes>(sum);
  }

  static int BoundIn(Notes notes) { return notes; }

  void Foresee(Notes notes, Slide slide, Change& change) const {
    change.bound = notes + distances_[slide.tile][slide.to] - distances_[slide.tile][slide.from];
  }
  static void Apply(Change change, Notes& notes) { notes = static_cast<Notes>(change.bound); }

 private:
  ByCell<ByCell<uint8_t>> distances_{};  // By tile.
};

template <typename Bound>
class GuidedTiles {
 public:
  struct State {
    bool operator==(const State& other) const { return tiles == other.tiles; }
    bool operator<(const State& other) const { return tiles < other.tiles; }

    ByCell<uint8_t> tiles;
    uint8_t gap;
    uint8_t last_gap;
    int16_t bound;
    typename Bound::Notes notes;
  };
  using MoveLabel = int;  // The tile that slides.
  static constexpr bool kReversible = true;

  GuidedTiles(const Frame& frame, const Bound& bound) : frame_(frame), bound_(bound) {}

  // Earlier searches may have proved more of this board than the bound does.
  State StateOf(const Board& board, int moves_at_least = 0) const {
    State state{.tiles = {},
                .gap = CellsOfTiles(board)[0],
                .last_gap = 0,
                .bound = 0,
                .notes = bound_.NotesOn(board)};
    std::ranges::transform(board, state.tiles.begin(),
                           [](int tile) { return static_cast<uint8_t>(tile); });
    state.bound = static_cast<int16_t>(std::max(Bound::BoundIn(state.notes), moves_at_least));
    return state;
  }

  static uint64_t Hash(const State& state) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(state.tiles.data()), state.tiles.size()});
  }

  static int GoalBound(const State& state) { return state.bound; }

  // The colour of the gap's cell, as on a chessboard.
  bool AlternatingParity(const State& state) const {
    return frame_.Distance(0, state.gap) % 2 == 1;
  }

  void Successors(const State& state, auto&& visit) const {
    VisitSlides(state, kUnreachable, state.gap, visit);
  }

  void SuccessorsWithin(const State& state, int budget, auto&& visit) const {
    VisitSlides(state, budget, state.last_gap, visit);
  }

 private:
  void VisitSlides(const State& state, int budget, size_t spared, auto& visit) const {
    // All the lookups come before any choice that depends on one, so that their waits overlap.
    std::array<typename Bound::Change, 4> changes;  // NOLINT(*-member-init)
    std::array<uint32_t, 4> cells;                  // NOLINT(*-member-init)
    size_t count = 0;
    for (const Step step : frame_.StepsFrom(state.gap)) {
      if (step.to == spared) continue;
      bound_.Foresee(state.notes, {state.tiles[step.to], step.to, state.gap, step.edge},
                     changes[count]);
      cells[count++] = step.to;
    }
    for (size_t i = 0; i < count; ++i) {
      const auto& change = changes[i];
      if (change.bound >= budget) continue;
      const uint8_t tile = state.tiles[cells[i]];
      State next = state;
      next.tiles[state.gap] = tile;
      next.tiles[cells[i]] = 0;
      next.gap = static_cast<uint8_t>(cells[i]);
      next.last_gap = state.gap;
      next.bound = static_cast<int16_t>(change.bound);
      Bound::Apply(change, next.notes);
      visit(next, int{tile});
    }
  }

  const Frame& frame_;
  const Bound& bound_;
};

}  // namespace fanout::tiles::internal
