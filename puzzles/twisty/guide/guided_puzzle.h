// The puzzle for a search by distance tables. A state carries its rank in each table, so a move is
// first made on those alone. Most fail there, and only the rest are made on the pieces.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "twisty/encodings/packing.h"
#include "twisty/guide/pattern_choice.h"
#include "twisty/guide/pattern_table.h"
#include "twisty/model/followers.h"

namespace fanout::twisty::internal {

// A state's place in one table, and what the table says there.
struct Lookup {
  uint64_t rank;
  int distance;
};

template <size_t kWords>
struct GuidedPuzzle {
  struct State {
    std::array<uint64_t, kWords> words;
    std::array<Lookup, kMostTables> lookups;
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
      const uint64_t rank = tables[table]->ranker().Rank(cells.data());
      state.lookups[table] = {rank, tables[table]->Bound(rank)};
      state.bound = std::max(state.bound, state.lookups[table].distance);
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
  // overlap. A move changes a distance by at most one, so the furthest table rules out most, and
  // goes first.
  void VisitWithin(const State& state, MoveList tried, int most, auto&& visit) const {
    std::array<uint16_t, kMostMoves> left;                            // NOLINT(*-member-init)
    std::array<uint64_t, kMostMoves> ranks;                           // NOLINT(*-member-init)
    std::array<std::array<Lookup, kMostTables>, kMostMoves> lookups;  // NOLINT(*-member-init)
    std::array<int, kMostTables> distances{};
    for (size_t i = 0; i < tables.size(); ++i) distances[i] = 1 + state.lookups[i].distance;
    for (size_t asked = 0; asked < tables.size() && !tried.empty(); ++asked) {
      const auto index =
          static_cast<size_t>(std::ranges::max_element(distances) - distances.begin());
      distances[index] = 0;
      const PatternTable& table = *tables[index];
      table.moves().NextRanks(state.lookups[index].rank, tried, ranks.data());
      for (size_t i = 0; i < tried.size(); ++i)
        lookups[tried[i]][index] = {ranks[i], table.Bound(ranks[i])};
      size_t kept = 0;
      for (const uint16_t move : tried) {
        left[kept] = move;
        kept += lookups[move][index].distance <= most ? 1U : 0U;
      }
      tried = {left.data(), kept};
    }
    for (const uint16_t move : tried) {
      State next{state.words, {}, 0, move};
      for (size_t i = 0; i < tables.size(); ++i) {
        next.lookups[i] = lookups[move][i];
        next.bound = std::max(next.bound, next.lookups[i].distance);
      }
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
