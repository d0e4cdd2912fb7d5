// Says in words what is wrong with a puzzle's members. A failed concept says it in a page of
// template names, and an optional member that fails its concept would just be ignored.
#pragma once

#include <cstdint>
#include <type_traits>

#include "fanout/internal/search/puzzle_members.h"
#include "fanout/internal/system/declared_members.h"

namespace fanout::internal {

FANOUT_DEFINE_DECLARES(MoveCost);
FANOUT_DEFINE_DECLARES(kReversible);
FANOUT_DEFINE_DECLARES(Predecessors);
FANOUT_DEFINE_DECLARES(LowerBound);
FANOUT_DEFINE_DECLARES(GoalBound);
FANOUT_DEFINE_DECLARES(SuccessorsWithin);
FANOUT_DEFINE_DECLARES(RankCount);
FANOUT_DEFINE_DECLARES(Rank);
FANOUT_DEFINE_DECLARES(Unrank);
FANOUT_DEFINE_DECLARES(Hash);
FANOUT_DEFINE_DECLARES(Canonical);
FANOUT_DEFINE_DECLARES(AlternatingParity);
FANOUT_DEFINE_DECLARES(OnwardSuccessors);
FANOUT_DEFINE_DECLARES(RankBlocks);
FANOUT_DEFINE_DECLARES(UsesRankBlocks);

template <typename P, typename State = typename P::State>
constexpr bool CheckMoveMembers() {
  using Visit = AnyVisitor<P>;
  static_assert(HasSuccessors<P>,
                "fanout: the puzzle needs `void Successors(State, auto&& visit) const`");
  static_assert(HasLabels<P> || !DeclaresMoveCost<P, int>,
                "fanout: MoveCost needs `using MoveLabel = ...;` and visit(next, label)");
  static_assert(!HasLabels<P> || HasCosts<P> || !DeclaresMoveCost<P, LabelOf<P>>,
                "fanout: MoveCost must be `int MoveCost(MoveLabel) const`");
  static_assert(
      requires { typename std::bool_constant<P::kReversible>; } || !DeclareskReversible<P>,
      "fanout: kReversible must be `static constexpr bool kReversible = ...;`");
  static_assert(HasPredecessors<P> || !DeclaresPredecessors<P, State, Visit>,
                "fanout: Predecessors must be `void Predecessors(State, auto&& visit) const`");
  static_assert(
      HasOnwardSuccessors<P> || !DeclaresOnwardSuccessors<P, State, Visit>,
      "fanout: OnwardSuccessors must be `void OnwardSuccessors(State, auto&& visit) const`");
  static_assert(HasAlternatingParity<P> || !DeclaresAlternatingParity<P, State>,
                "fanout: AlternatingParity must be `bool AlternatingParity(State) const`");
  return true;
}

template <typename P, typename State = typename P::State>
constexpr bool CheckStateMembers() {
  static_assert(
      IsPlain<State>,
      "fanout: State must be trivially copyable, default constructible and not over-aligned");
  static_assert(
      IsOrdered<State>,
      "fanout: State needs == and <: add `auto operator<=>(const State&) const = default;`");
  static_assert(HasHash<P> || !DeclaresHash<P, State>,
                "fanout: Hash must be `uint64_t Hash(State) const`");
  static_assert(IsHashable<P>,
                "fanout: State has padding or floating point, so the puzzle needs `uint64_t "
                "Hash(State) const`");
  static_assert(HasCanonical<P> || !DeclaresCanonical<P, State>,
                "fanout: Canonical must be `State Canonical(State) const`");
  return true;
}

template <typename P, typename State = typename P::State>
constexpr bool CheckBoundMembers() {
  static_assert(HasLowerBound<P> || !DeclaresLowerBound<P, State, State>,
                "fanout: LowerBound must be `int LowerBound(State from, State to) const`");
  static_assert(HasGoalBound<P> || !DeclaresGoalBound<P, State>,
                "fanout: GoalBound must be `int GoalBound(State) const`");
  static_assert(HasSuccessorsWithin<P> || !DeclaresSuccessorsWithin<P, State, int, AnyVisitor<P>>,
                "fanout: SuccessorsWithin must be `void SuccessorsWithin(State, int budget, auto&& "
                "visit) const`, and needs `int GoalBound(State) const`");
  return true;
}

template <typename P, typename State = typename P::State>
constexpr bool CheckRankMembers() {
  if constexpr (DeclaresRankCount<P> || DeclaresRank<P, State> || DeclaresUnrank<P, uint64_t>) {
    static_assert(HasRankCount<P>, "fanout: Rank and Unrank need `uint64_t RankCount() const`");
    static_assert(HasRank<P>, "fanout: RankCount and Unrank need `uint64_t Rank(State) const`");
    static_assert(HasUnrank<P>, "fanout: RankCount and Rank need `State Unrank(uint64_t) const`");
  }
  static_assert(HasRankBlocks<P> || !DeclaresRankBlocks<P>,
                "fanout: RankBlocks must be `Blocks RankBlocks() const`, as <fanout/puzzle.h> "
                "shows, and needs RankCount, Rank and Unrank");
  static_assert(HasUsesRankBlocks<P> || !DeclaresUsesRankBlocks<P>,
                "fanout: UsesRankBlocks must be `bool UsesRankBlocks() const`");
  return true;
}

template <typename P>
constexpr bool CheckPuzzle() {
  static_assert(HasState<P>, "fanout: the puzzle needs `using State = ...;`");
  if constexpr (HasState<P>) {
    return CheckStateMembers<P>() && CheckMoveMembers<P>() && CheckBoundMembers<P>() &&
           CheckRankMembers<P>();
  }
  return true;
}

}  // namespace fanout::internal
