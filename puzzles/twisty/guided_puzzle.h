// The puzzle for a search by distance tables. A state carries its rank in each table, so a move is
// first made on those alone. Most fail there, and only the rest are made on the pieces.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "twisty/move_pairs.h"
#include "twisty/packing.h"
#include "twisty/pattern_table.h"
#include "twisty/patterns.h"

namespace fanout::twisty::internal {

template <size_t kWords>
struct GuidedPuzzle {
  struct State {
    std::array<uint64_t, kWords> words;
    std::array<uint64_t, kMostTables> ranks;
    int bound;
    uint16_t last_move;

    bool operator==(const State& other) const { return words == other.words; }
    bool operator<(const State& other) const { return words < other.words; }
  };
  using MoveLabel = uint16_t;
  static constexpr bool kReversible = true;

  // `at_least` is a bound that earlier searches have proved.
  State StateOf(const Cells& cells, int at_least = 0) const {
    State state{{}, {}, at_least, 0};
    packing.Pack(cells.data(), state.words.data());
    for (size_t table = 0; table < tables.size(); ++table) {
      state.ranks[table] = tables[table]->numbering().Rank(cells.data());
      state.bound = std::max(state.bound, tables[table]->Bound(state.ranks[table]));
    }
    return state;
  }

  uint64_t Hash(const State& state) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(state.words.data()), sizeof(uint64_t) * packing.words()});
  }

  static int GoalBound(const State& state) { return state.bound; }

  void Successors(const State& state, auto&& visit) const {
    VisitWithin(state, all_moves, kUnreachable, visit);
  }

  void SuccessorsWithin(const State& state, int budget, auto&& visit) const {
    if (budget > 0) VisitWithin(state, followers[state.last_move], budget - 1, visit);
  }

  // Each table is asked about all the moves that are left at once, so that its cache misses
  // overlap.
  void VisitWithin(const State& state, MoveList tried, int most, auto&& visit) const {
    std::array<uint16_t, kMostMoves> moves;                           // NOLINT(*-member-init)
    std::array<uint64_t, kMostMoves> next_ranks;                      // NOLINT(*-member-init)
    std::array<int, kMostMoves> bounds;                               // NOLINT(*-member-init)
    std::array<std::array<uint64_t, kMostTables>, kMostMoves> ranks;  // NOLINT(*-member-init)
    for (const uint16_t move : tried) bounds[move] = 0;
    for (size_t index = 0; index < tables.size() && !tried.empty(); ++index) {
      const PatternTable& table = *tables[index];
      table.moves().NextRanks(state.ranks[index], tried, next_ranks.data());
      for (size_t i = 0; i < tried.size(); ++i) {
        ranks[tried[i]][index] = next_ranks[i];
        bounds[tried[i]] = std::max(bounds[tried[i]], table.Bound(next_ranks[i]));
      }
      size_t kept = 0;
      for (const uint16_t move : tried) {
        moves[kept] = move;
        kept += bounds[move] <= most ? 1U : 0U;
      }
      tried = {moves.data(), kept};
    }
    for (const uint16_t move : tried) {
      State next{state.words, {}, bounds[move], move};
      std::copy_n(ranks[move].begin(), tables.size(), next.ranks.begin());
      packing.Move(move, state.words.data(), next.words.data());
      visit(next, move, packing.IsLegal(next.words.data()));
    }
  }

  const Packing& packing;
  MoveList all_moves;
  const Followers& followers;
  std::span<const std::unique_ptr<PatternTable>> tables;
};

}  // namespace fanout::twisty::internal
