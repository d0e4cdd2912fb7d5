// What a puzzle tells the engine. It is a plain struct, whose members are const and are called from
// many threads at once:
//
//   using State = ...;                             Small, trivially copyable, with == and <.
//   void Successors(State, auto&& visit) const;    Calls visit(next) for each move.
//
// Where it is hard to predict which moves are legal, visit(next, is_legal) is faster than an `if`.
//
// Each optional member unlocks a faster method:
//
//   static constexpr bool kReversible = true;      Every move can be undone by a move.
//   void Predecessors(State, auto&& visit) const;  Calls visit(previous) for each move to here.
//   int LowerBound(State from, State to) const;    Never more than the fewest moves.
//   uint64_t RankCount() const;                    Rank and Unrank pair each state with a number
//   uint64_t Rank(State) const;                    below RankCount(), and each such number with
//   State Unrank(uint64_t) const;                  a state.
//   uint64_t Hash(State) const;                    Needed if State has padding or floating point.
//   State Canonical(State) const;                  The same for all states that mean the same.
//   bool AlternatingParity(State) const;           Every move changes it.
//   void OnwardSuccessors(State, auto&& visit) const;
//                                                  Successors, but for the one that a state was
//                                                  just made from, which it notes in bits that ==,
//                                                  < and Hash ignore.
//   Blocks RankBlocks() const;                     The same moves, on many ranks at once.
//
// With Canonical, LowerBound must hold between classes, and the last three members are not used.
//
// RankBlocks cuts the ranks into blocks of one size, up to kMostBlockSize: a rank is its block
// times that size, plus its place. What it returns is made once for a search, and has:
//
//   std::vector<Shuffle> Shuffles() const;         Each way in which a move changes the places.
//   void Moves(uint64_t block, auto&& visit) const;
//                                                  Calls visit(next_block, shuffle) for each move,
//                                                  with the shuffle's index.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace fanout {

// A LowerBound() that says there is no path at all.
inline constexpr int kUnreachable = std::numeric_limits<int>::max();

// For each place in a block, where a move takes it; or kNoPlace if the move cannot be made there.
using Shuffle = std::vector<int>;
inline constexpr int kNoPlace = -1;
inline constexpr size_t kMostBlockSize = 128;

namespace internal {

template <typename P>
struct AnyVisitor {
  void operator()(const typename P::State& /*state*/, bool /*is_legal*/ = true) const {}
};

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
  { blocks.Shuffles() } -> std::convertible_to<std::vector<Shuffle>>;
  blocks.Moves(block, AnyBlockVisitor());
};

template <typename P>
concept HasRankBlocks = HasRanks<P> && requires(const P& puzzle) {
  { puzzle.RankBlocks() } -> IsRankBlocks;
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
    (!HasLowerBound<P> &&
     (requires { &P::LowerBound; } ||
      requires(P puzzle, typename P::State state) { puzzle.LowerBound(state, state); })) ||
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
    static_assert(
        HasRankBlocks<P> || !requires(P puzzle) { puzzle.RankBlocks().Shuffles(); },
        "fanout: RankBlocks needs ranks, and must be as <fanout/puzzle.h> shows");
  }
  return true;
}

}  // namespace internal

template <typename P>
concept Puzzle =
    internal::HasState<P> && internal::IsPlain<typename P::State> &&
    internal::IsOrdered<typename P::State> && internal::HasSuccessors<P> && internal::IsHashable<P>;

}  // namespace fanout
