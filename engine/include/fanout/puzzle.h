// What a puzzle tells the engine. It is a plain struct, whose members are const and are called from
// many threads at once:
//
//   using State = ...;                             A number, pair, tuple, array or bitset, or a
//                                                  struct of those with == and <.
//   void Successors(State, auto&& visit) const;    Calls visit(next) for each move.
//
// Where it is hard to predict which moves are legal, visit(next, is_legal) is faster than an `if`.
// is_legal must be a bool.
//
// Two optional members say more about the moves:
//
//   using MoveLabel = ...;                         Each call is then visit(next, label), or
//                                                  visit(next, label, is_legal).
//   int MoveCost(MoveLabel) const;                 Zero or more. Without it, each move costs one.
//
// Each of the others unlocks a faster method:
//
//   static constexpr bool kReversible = true;      Every move can be undone by a move.
//   void Predecessors(State, auto&& visit) const;  Calls visit(previous) for each move to here.
//   int LowerBound(State from, State to) const;    Never more than the least cost.
//   int GoalBound(State) const;                    The same, to the nearest goal of the search.
//   void SuccessorsWithin(State, int budget, auto&& visit) const;
//                                                  Successors, but it may leave out any move that
//                                                  starts no shortest path to a goal within the
//                                                  budget, and the move back. Needs GoalBound.
//   bool PrefetchWithin(State, int budget, int round, Lookups&) const;
//                                                  Begins to fetch what SuccessorsWithin will read,
//                                                  which then takes the Lookups after the budget.
//   uint64_t RankCount() const;                    Rank and Unrank pair each state with a number
//   uint64_t Rank(State) const;                    below RankCount(), and each such number with
//   State Unrank(uint64_t) const;                  a state.
//   uint64_t Hash(State) const;                    Needed if its == does more than skip fields.
//   State Canonical(State) const;                  The same for all states that mean the same.
//   bool AlternatingParity(State) const;           Every move changes it.
//   void OnwardSuccessors(State, auto&& visit) const;
//                                                  Successors, but for the one that a state was
//                                                  just made from, which it notes in bits that ==,
//                                                  < and Hash ignore.
//   Blocks RankBlocks() const;                     The same moves, on many ranks at once.
//
// A member that has one of these names and another form is a compile error.
//
// A puzzle that learns its size at run time can decline ranks by a RankCount() of 0, and blocks by
// a member `bool UsesRankBlocks() const`.
//
// With Canonical, the bounds must hold between classes, and neither SuccessorsWithin nor the last
// three members are used.
//
// RankBlocks cuts the ranks into blocks of one size, up to kMostBlockSize: a rank is its block
// times that size, plus its place. What it returns is made once for a search, and has:
//
//   std::vector<Shuffle> Shuffles() const;         Each way in which a move changes the places.
//   void Moves(uint64_t block, auto&& visit) const;
//                                                  Calls visit(next_block, shuffle) for each move,
//                                                  with the shuffle's index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "fanout/internal/level/capabilities.h"

namespace fanout {

// A bound that says there is no path at all.
inline constexpr int kUnreachable = std::numeric_limits<int>::max();

// For each place in a block, where a move takes it; or kNoPlace if the move cannot be made there.
using Shuffle = std::vector<int>;
inline constexpr int kNoPlace = -1;
inline constexpr size_t kMostBlockSize = 128;

template <typename P>
concept Puzzle =
    internal::HasState<P> && internal::IsPlain<typename P::State> &&
    internal::IsOrdered<typename P::State> && internal::HasSuccessors<P> && internal::IsHashable<P>;

}  // namespace fanout
