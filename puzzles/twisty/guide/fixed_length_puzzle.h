// The puzzle whose shortest paths are the solutions of one given length, shortest or not. A state
// counts the moves that are left, and only the last of those may solve the position.
#pragma once

#include <tuple>

#include "twisty/guide/guided_puzzle.h"

namespace fanout::twisty::internal {

template <size_t kWords>
struct FixedLengthPuzzle {
  using Guided = GuidedPuzzle<kWords>;
  using Lookups = typename Guided::Lookups;
  using MoveLabel = uint16_t;

  struct State {
    // The last move decides which may follow.
    auto Key() const { return std::tie(position.words, position.last_move, moves_left); }
    bool operator==(const State& other) const { return Key() == other.Key(); }
    bool operator<(const State& other) const { return Key() < other.Key(); }

    typename Guided::State position;
    int moves_left;
  };

  uint64_t Hash(const State& state) const {
    return guided.Hash(state.position) + static_cast<uint64_t>(state.moves_left);
  }

  static int GoalBound(const State& state) { return state.moves_left; }

  void Successors(const State& state, auto&& visit) const {
    if (state.moves_left == 0) return;
    const MoveList tried =
        state.moves_left == length ? guided.all_moves : guided.followers[state.position.last_move];
    guided.VisitWithin(state.position, tried, state.moves_left - 1, Onward(state, visit));
  }

  bool PrefetchWithin(const State& state, int /*budget*/, int round, Lookups& lookups) const {
    return guided.PrefetchWithin(state.position, state.moves_left, round, lookups);
  }

  void SuccessorsWithin(const State& state, int /*budget*/, const Lookups& lookups,
                        auto&& visit) const {
    guided.SuccessorsWithin(state.position, state.moves_left, lookups, Onward(state, visit));
  }

  auto Onward(const State& state, auto& visit) const {
    return [&, left = state.moves_left - 1](const auto& next, MoveLabel move, bool is_legal) {
      if ((next == goal.position) == (left == 0))
        visit(left == 0 ? goal : State{next, left}, move, is_legal);
    };
  }

  const Guided& guided;
  State goal;
  int length;
};

}  // namespace fanout::twisty::internal
