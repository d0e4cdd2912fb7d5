// Finds out which members a puzzle has.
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

// A number would convert too, and then a cost would pass for is_legal.
template <typename Flag>
concept IsFlag = std::same_as<Flag, bool> || requires(Flag flag) { flag.operator bool(); };

// The `visit` that a puzzle gets. However it is called, it calls take(next, label, is_legal).
template <typename P, typename Take>
struct MoveVisitor {
  using State = typename P::State;

  template <typename Flag = bool>
  [[gnu::always_inline]] void operator()(const State& next, Flag is_legal = true) const
    requires(!HasLabels<P>)
  {
    static_assert(IsFlag<Flag>,
                  "fanout: in visit(next, is_legal), is_legal must be a bool. For a label or a "
                  "cost, add `using MoveLabel = ...;` and `int MoveCost(MoveLabel) const`");
    take(next, NoLabel(), static_cast<bool>(is_legal));
  }

  template <typename Flag = bool>
  [[gnu::always_inline]] void operator()(const State& next, const LabelOf<P>& label,
                                         Flag is_legal = true) const
    requires HasLabels<P>
  {
    static_assert(IsFlag<Flag>,
                  "fanout: in visit(next, label, is_legal), is_legal must be a bool. A cost comes "
                  "from `int MoveCost(MoveLabel) const`");
    take(next, label, static_cast<bool>(is_legal));
  }

  // Else visit(next, is_legal) would pass for a legal move with the label 0 or 1.
  template <std::same_as<bool> Flag = bool>
  void operator()(const State& /*next*/, Flag /*is_legal*/ = true) const
    requires(HasLabels<P> && !std::same_as<LabelOf<P>, bool>)
  {
    static_assert(!IsFlag<Flag>,
                  "fanout: with a MoveLabel, call visit(next, label) or visit(next, label, "
                  "is_legal)");
  }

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
concept IsReversible = requires { requires std::bool_constant<P::kReversible>::value; };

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
concept HasRankCount = requires(const P& puzzle) {
  { puzzle.RankCount() } -> std::integral;
};

template <typename P>
concept HasRank = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.Rank(state) } -> std::integral;
};

template <typename P>
concept HasUnrank = requires(const P& puzzle, uint64_t rank) {
  { puzzle.Unrank(rank) } -> std::convertible_to<typename P::State>;
};

template <typename P>
concept HasRanks = HasRankCount<P> && HasRank<P> && HasUnrank<P>;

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

}  // namespace fanout::internal
