// Finds out which members a puzzle has, and says in words what is wrong with them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace fanout::internal {

template <typename P>
concept HasLabels = requires { typename P::MoveLabel; };

struct NoLabel {};

template <typename P>
struct LabelType : std::type_identity<NoLabel> {};
template <HasLabels P>
struct LabelType<P> : std::type_identity<typename P::MoveLabel> {};
template <typename P>
using LabelOf = typename LabelType<P>::type;

// The `visit` that a puzzle gets. However it is called, it calls take(next, label, is_legal).
template <typename P, typename Take>
struct MoveVisitor {
  using State = typename P::State;

  [[gnu::always_inline]] void operator()(const State& next, bool is_legal = true) const
    requires(!HasLabels<P>)
  {
    take(next, NoLabel(), is_legal);
  }

  [[gnu::always_inline]] void operator()(const State& next, const LabelOf<P>& label,
                                         bool is_legal = true) const
    requires HasLabels<P>
  {
    take(next, label, is_legal);
  }

  // Else visit(next, is_legal) would pass for a legal move with the label 0 or 1.
  void operator()(const State& next, std::same_as<bool> auto label_is_missing) const
    requires(HasLabels<P> && !std::same_as<LabelOf<P>, bool>)
  = delete;

  Take take;
};

// It must be inlined: at -O1, g++ 12 loses track of the references in what a call to it returns,
// and then takes what they refer to as unchanged.
template <typename P, typename Take>
[[gnu::always_inline]] inline MoveVisitor<P, Take> VisitorFor(Take take) {
  return {take};
}

struct TakeNothing {
  void operator()(const auto&... /*move*/) const {}
};

template <typename P>
using AnyVisitor = MoveVisitor<P, TakeNothing>;

template <typename P>
concept HasState = requires { typename P::State; };

template <typename State>
concept IsPlain = std::is_trivially_copyable_v<State> && std::default_initializable<State> &&
                  alignof(State) <= alignof(std::max_align_t);

template <typename State>
concept IsOrdered = requires(const State& state) {
  { state == state } -> std::convertible_to<bool>;
  { state < state } -> std::convertible_to<bool>;
};

template <typename P>
concept HasSuccessors = requires(const P& puzzle, const typename P::State& state) {
  puzzle.Successors(state, AnyVisitor<P>());
};

template <typename P>
concept HasPredecessors = requires(const P& puzzle, const typename P::State& state) {
  puzzle.Predecessors(state, AnyVisitor<P>());
};

template <typename P>
concept HasHash = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.Hash(state) } -> std::integral;
};

template <typename P>
concept IsHashable = HasHash<P> || std::has_unique_object_representations_v<typename P::State>;

template <typename P>
concept IsReversible = requires { requires P::kReversible; };

template <typename P>
concept CanGoBack = IsReversible<P> || HasPredecessors<P>;

template <typename P>
concept HasLowerBound = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.LowerBound(state, state) } -> std::integral;
};

template <typename P>
concept HasGoalBound = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.GoalBound(state) } -> std::integral;
};

template <typename P>
concept HasSuccessorsWithin =
    HasGoalBound<P> && requires(const P& puzzle, const typename P::State& state, int budget) {
      puzzle.SuccessorsWithin(state, budget, AnyVisitor<P>());
    };

template <typename P>
concept HasCosts = HasLabels<P> && requires(const P& puzzle, const LabelOf<P>& label) {
  { puzzle.MoveCost(label) } -> std::integral;
};

template <typename P>
concept HasRanks = requires(const P& puzzle, const typename P::State& state, uint64_t rank) {
  { puzzle.RankCount() } -> std::integral;
  { puzzle.Rank(state) } -> std::integral;
  { puzzle.Unrank(rank) } -> std::convertible_to<typename P::State>;
};

template <typename P>
concept HasCanonical = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.Canonical(state) } -> std::same_as<typename P::State>;
};

template <typename P>
concept HasAlternatingParity = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.AlternatingParity(state) } -> std::convertible_to<bool>;
};

template <typename P>
concept HasOnwardSuccessors = requires(const P& puzzle, const typename P::State& state) {
  puzzle.OnwardSuccessors(state, AnyVisitor<P>());
};

struct AnyBlockVisitor {
  void operator()(uint64_t /*block*/, uint64_t /*shuffle*/) const {}
};

template <typename Blocks>
concept IsRankBlocks = requires(const Blocks& blocks, uint64_t block) {
  { blocks.Shuffles() } -> std::convertible_to<std::vector<std::vector<int>>>;
  blocks.Moves(block, AnyBlockVisitor());
};

template <typename P>
concept HasRankBlocks = HasRanks<P> && requires(const P& puzzle) {
  { puzzle.RankBlocks() } -> IsRankBlocks;
};

template <typename P>
concept HasUsesRankBlocks = requires(const P& puzzle) {
  { puzzle.UsesRankBlocks() } -> std::convertible_to<bool>;
};

// These have an optional member's name, but it is not const or has another signature.
template <typename P>
concept HasUnusableCanonical = !HasCanonical<P> && requires(P puzzle, typename P::State state) {
  requires std::same_as<std::remove_cvref_t<decltype(puzzle.Canonical(state))>,
                        typename P::State> ||
               std::same_as<decltype(puzzle.Canonical(state)), decltype(+state)>;
};

template <typename P>
concept HasUnusablePathMember = HasUnusableCanonical<P> ||
    (!HasLabels<P> && requires { &P::MoveCost; }) ||
    (!HasLowerBound<P> &&
     (requires { &P::LowerBound; } ||
      requires(P puzzle, typename P::State state) { puzzle.LowerBound(state, state); })) ||
    (!HasGoalBound<P> && requires(P puzzle, typename P::State state) { puzzle.GoalBound(state); }) ||
    (!HasSuccessorsWithin<P> && requires(P puzzle, typename P::State state) {
      puzzle.SuccessorsWithin(state, 0, AnyVisitor<P>());
    }) ||
    (!CanGoBack<P> &&
     requires(P puzzle, typename P::State state) { puzzle.Predecessors(state, AnyVisitor<P>()); });

template <typename P>
concept HasUnusableTableMember =
    HasUnusableCanonical<P> || (!HasRanks<P> && requires(P puzzle, typename P::State state) {
      puzzle.RankCount();
      puzzle.Unrank(puzzle.Rank(state));
    });

// Says in words which member is missing; a failed concept says it in a page of template names.
template <typename P>
constexpr bool CheckPuzzle() {
  static_assert(HasState<P>, "fanout: the puzzle needs `using State = ...;`");
  if constexpr (HasState<P>) {
    using State = typename P::State;
    static_assert(
        IsPlain<State>,
        "fanout: State must be trivially copyable, default constructible and not over-aligned");
    static_assert(
        IsOrdered<State>,
        "fanout: State needs == and <: add `auto operator<=>(const State&) const = default;`");
    static_assert(HasSuccessors<P>,
                  "fanout: the puzzle needs `void Successors(State, auto&& visit) const`");
    static_assert(IsHashable<P>,
                  "fanout: State has padding or floating point, so the puzzle needs `uint64_t "
                  "Hash(State) const`");
    // Ignoring it would give a wrong answer, and not just a slow one.
    static_assert(HasCosts<P> || !HasLabels<P> ||
                      !(
                          requires { &P::MoveCost; } ||
                          requires(P puzzle, LabelOf<P> label) { puzzle.MoveCost(label); }),
                  "fanout: costs need `int MoveCost(MoveLabel) const`");
    static_assert(
        HasRankBlocks<P> || !requires(P puzzle) { puzzle.RankBlocks().Shuffles(); },
        "fanout: RankBlocks needs ranks, and must be as <fanout/puzzle.h> shows");
  }
  return true;
}

}  // namespace fanout::internal
