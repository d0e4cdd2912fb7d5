// The puzzle for a search by distance tables. A state carries its rank in each table, so a move is
// first made on those alone. Most fail there, and only the rest are made on the pieces.
//
// A move changes a distance by at most one, so the furthest table rules out most, and is asked
// first. Each is asked about all the moves that are left at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "twisty/encodings/packing.h"
#include "twisty/guide/table_set.h"
#include "twisty/model/followers.h"

namespace fanout::twisty::internal {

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

  // The moves that no table has ruled out yet, and where they lead in the table that is being
  // asked.
  struct Lookups {
    static constexpr size_t kRoom = 48;

    size_t count;  // If it is more than the room, no table has been asked.
    size_t table;
    unsigned asked_tables;
    std::array<uint16_t, kRoom> moves;
    std::array<uint64_t, kRoom> ranks;
  };

  // `at_least` is a bound that earlier searches have proved.
  State StateOf(const Cells& cells, int at_least = 0) const {
    State state{};
    packing.Pack(cells.data(), state.words.data());
    for (size_t i = 0; i < tables.all().size(); ++i)
      state.lookups[i] = tables.all()[i]->Find(cells);
    state.bound = std::max(BoundIn(state), at_least);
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

  // Each round reads one table, and begins to fetch from the next.
  bool PrefetchWithin(const State& state, int budget, int round, Lookups& own) const {
    if (round == 0) {
      const MoveList tried = followers[state.last_move];
      own.count = prefetches ? tried.size() : Lookups::kRoom + 1;
      if (own.count > Lookups::kRoom) return false;
      std::ranges::copy(tried, own.moves.begin());
      own.asked_tables = 0;
    } else {
      std::array<int, Lookups::kRoom> distances;  // NOLINT(*-member-init)
      tables.all()[own.table]->Read(state.lookups[own.table].distance,
                                    {own.ranks.data(), own.count}, distances.data());
      own.count =
          KeepWithin(budget - 1, {own.moves.data(), own.count}, distances.data(), own.moves.data());
    }
    if (own.count == 0 || std::cmp_equal(round, tables.all().size())) return false;
    own.table = FurthestTable(state, own.asked_tables);
    tables.all()[own.table]->Locate(state.lookups[own.table].rank, {own.moves.data(), own.count},
                                    own.ranks.data());
    return true;
  }

  void SuccessorsWithin(const State& state, int budget, const Lookups& own, auto&& visit) const {
    if (budget <= 0 || own.count == 0) return;
    const MoveList tried = own.count > Lookups::kRoom ? MoveList(followers[state.last_move])
                                                      : MoveList(own.moves.data(), own.count);
    VisitWithin(state, tried, budget - 1, visit);
  }

  void VisitWithin(const State& state, MoveList tried, int most, auto&& visit) const {
    std::array<uint16_t, kMostMoves> left;                            // NOLINT(*-member-init)
    std::array<uint64_t, kMostMoves> ranks;                           // NOLINT(*-member-init)
    std::array<int, kMostMoves> distances;                            // NOLINT(*-member-init)
    std::array<std::array<Lookup, kMostTables>, kMostMoves> lookups;  // NOLINT(*-member-init)
    const size_t count = tables.all().size();
    unsigned asked_tables = 0;
    for (size_t asked = 0; asked < count && !tried.empty(); ++asked) {
      const size_t table = FurthestTable(state, asked_tables);
      tables.all()[table]->Locate(state.lookups[table].rank, tried, ranks.data());
      tables.all()[table]->Read(state.lookups[table].distance, {ranks.data(), tried.size()},
                                distances.data());
      for (size_t i = 0; i < tried.size(); ++i) lookups[tried[i]][table] = {ranks[i], distances[i]};
      tried = {left.data(), KeepWithin(most, tried, distances.data(), left.data())};
    }
    for (const uint16_t move : tried) {
      State next{state.words, {}, 0, move};
      for (size_t table = 0; table < count; ++table) next.lookups[table] = lookups[move][table];
      next.bound = BoundIn(next);
      if (next.bound > most) continue;
      for (size_t table = 0; prefetches && table < count; ++table)
        tables.all()[table]->Expect(next.lookups[table].rank);
      packing.Move(move, state.words.data(), next.words.data());
      visit(next, move, packing.IsLegal(next.words.data()));
    }
  }

  // A solution's last move starts from a position that is already solved in any table that ignores
  // that move. So if the furthest tables between them ignore every move, one more is needed. On a
  // cube, that is when all three axes agree (Reid's optimal solver, 1997).
  int BoundIn(const State& state) const {
    int most = 0;
    for (const Lookup& lookup : state.lookups) most = std::max(most, lookup.distance);
    if (most == 0 || most == kUnreachable) return most;
    size_t furthest = 0;
    for (size_t i = 0; i < kMostTables; ++i)
      furthest |= size_t{state.lookups[i].distance == most} << i;
    return most + (tables.IgnoreEveryMove(furthest) ? 1 : 0);
  }

  // Of those that are not yet asked. It then counts as asked.
  size_t FurthestTable(const State& state, unsigned& asked_tables) const {
    size_t furthest = 0;
    int64_t most = -1;
    for (size_t i = 0; i < tables.all().size(); ++i) {
      const int64_t distance = (asked_tables >> i & 1) != 0 ? -1 : state.lookups[i].distance;
      furthest = distance > most ? i : furthest;
      most = std::max(most, distance);
    }
    asked_tables |= 1U << furthest;
    return furthest;
  }

  // Returns how many it has kept.
  static size_t KeepWithin(int most, MoveList moves, const int* distances, uint16_t* kept) {
    size_t count = 0;
    for (const uint16_t move : moves) {
      kept[count] = move;
      count += *distances++ <= most ? 1 : 0;
    }
    return count;
  }

  const Packing& packing;
  const Followers& followers;
  const TableSet& tables;
  MoveList all_moves = EveryMove(packing.moves());
  bool prefetches = tables.are_large();
};

}  // namespace fanout::twisty::internal
