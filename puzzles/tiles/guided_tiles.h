// Sliding tiles on any board, with a bound that is kept up to date move by move. A Bound has:
//
//   struct Notes;                                   What it keeps in each state.
//   Notes NotesOn(const Board&) const;
//   static int BoundIn(const Notes&);
//   struct Lookup;                                  Where it will read the bound after a slide.
//   void Locate(const Notes&, Slide, Lookup&) const;        It begins to fetch that.
//   int BoundAfter(const Notes&, const Lookup&) const;      It is often too high to go on.
//   void Apply(const Notes&, const Lookup&, Notes& next) const;
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
  using Lookup = int;  // The bound itself.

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

  void Locate(Notes notes, Slide slide, Lookup& bound) const {
    bound = notes + distances_[slide.tile][slide.to] - distances_[slide.tile][slide.from];
  }
  static int BoundAfter(Notes /*notes*/, Lookup bound) { return bound; }
  static void Apply(Notes /*notes*/, Lookup bound, Notes& next) {
    next = static_cast<Notes>(bound);
  }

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
  using Lookups = std::array<typename Bound::Lookup, Onward::kMost>;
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
    for (const Step step : frame_.StepsFrom(state.gap)) {
      typename Bound::Lookup lookup{};
      bound_.Locate(state.notes, SlideBy(state, step), lookup);
      VisitSlide(state, SlideBy(state, step), lookup, visit);
    }
  }

  [[gnu::always_inline]] bool PrefetchWithin(const State& state, int /*budget*/, int /*round*/,
                                             Lookups& lookups) const {
    const Onward& onward = frame_.OnwardFrom(state.gap, state.last_gap);
    for (size_t i = 0; i < Onward::kMost; ++i)
      bound_.Locate(state.notes, SlideBy(state, onward.steps[i]), lookups[i]);
    return false;
  }

  // No branch depends on a lookup until all are made, since it would be mispredicted half the time.
  [[gnu::always_inline]] void SuccessorsWithin(const State& state, int budget,
                                               const Lookups& lookups, auto&& visit) const {
    const Onward& onward = frame_.OnwardFrom(state.gap, state.last_gap);
    unsigned within = 0;
    for (size_t i = 0; i < Onward::kMost; ++i)
      within |= (bound_.BoundAfter(state.notes, lookups[i]) < budget ? 1U : 0U) << i;
    for (within &= onward.real_steps; within != 0; within &= within - 1) {
      const auto i = static_cast<size_t>(std::countr_zero(within));
      VisitSlide(state, SlideBy(state, onward.steps[i]), lookups[i], visit);
    }
  }

 private:
  static Slide SlideBy(const State& state, Step step) {
    return {state.tiles[step.to], step.to, state.gap, step.edge};
  }

  [[gnu::always_inline]] void VisitSlide(const State& state, Slide slide,
                                         const typename Bound::Lookup& lookup, auto& visit) const {
    State next = state;
    next.tiles[slide.to] = static_cast<uint8_t>(slide.tile);
    next.tiles[slide.from] = 0;
    next.gap = static_cast<uint8_t>(slide.from);
    next.last_gap = state.gap;
    bound_.Apply(state.notes, lookup, next.notes);
    next.bound = static_cast<int16_t>(Bound::BoundIn(next.notes));
    visit(next, static_cast<int>(slide.tile));
  }

  const Frame& frame_;
  const Bound& bound_;
};

}  // namespace fanout::tiles::internal
