// What a puzzle can do. This alone decides which of its optional members count.
//
// It also says in words what is wrong with a member. A failed concept says that in a page of
// template names, and an optional member that fails its concept would just be ignored.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "fanout/internal/level/move_visitor.h"
#include "fanout/internal/level/state_key.h"
#include "fanout/internal/system/declared_members.h"

namespace fanout::internal {

template <typename P>
concept HasState = requires { typename P::State; };

template <typename State>
concept IsPlain = IsCopiedAsBytes<State> && std::default_initializable<State> &&
                  alignof(State) <= alignof(std::max_align_t);

template <typename P>
concept HasSuccessors = requires(const P& puzzle, const typename P::State& state) {
  puzzle.Successors(state, AnyVisitor<P>());
};

template <typename P>
concept HasHash = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.Hash(state) } -> std::integral;
};

template <typename P>
concept IsHashable = HasHash<P> || std::has_unique_object_representations_v<typename P::State> ||
                     HasKey<typename P::State>;

struct AnyBlockVisitor {
  void operator()(uint64_t /*block*/, uint64_t /*shuffle*/) const {}
};

template <typename Blocks>
concept IsRankBlocks = requires(const Blocks& blocks, uint64_t block) {
  { blocks.Shuffles() } -> std::convertible_to<std::vector<std::vector<int>>>;
  blocks.Moves(block, AnyBlockVisitor());
};

template <typename P>
struct LookupsOf {
  struct Type {};
};
template <typename P>
  requires requires { typename P::Lookups; }
struct LookupsOf<P> {
  using Type = typename P::Lookups;
};

FANOUT_DEFINE_DECLARES(Hash);
FANOUT_DEFINE_DECLARES(Canonical);
FANOUT_DEFINE_DECLARES(MoveCost);
FANOUT_DEFINE_DECLARES(kReversible);
FANOUT_DEFINE_DECLARES(Predecessors);
FANOUT_DEFINE_DECLARES(OnwardSuccessors);
FANOUT_DEFINE_DECLARES(AlternatingParity);
FANOUT_DEFINE_DECLARES(LowerBound);
FANOUT_DEFINE_DECLARES(GoalBound);
FANOUT_DEFINE_DECLARES(SuccessorsWithin);
FANOUT_DEFINE_DECLARES(PrefetchWithin);
FANOUT_DEFINE_DECLARES(RankCount);
FANOUT_DEFINE_DECLARES(Rank);
FANOUT_DEFINE_DECLARES(Unrank);
FANOUT_DEFINE_DECLARES(RankBlocks);
FANOUT_DEFINE_DECLARES(UsesRankBlocks);

template <typename P>
struct Capabilities {
  static_assert(HasState<P>, "fanout: the puzzle needs `using State = ...;`");
};

template <HasState P>
struct Capabilities<P> {
  using State = typename P::State;
  using Visit = AnyVisitor<P>;

  // Only for asking whether a call compiles, and so never defined.
  static const P& puzzle;
  static const State& state;
  static const LabelOf<P>& label;

  // States. What is wrong with one that holds its data elsewhere is said once.
  static constexpr bool kInPlace = IsCopiedAsBytes<State>;
  static_assert(kInPlace,
                "fanout: a State is copied as bytes, so it cannot hold a std::vector, std::string "
                "or std::set. Use a std::array of the greatest length, or a std::bitset");
  static_assert(!kInPlace || IsPlain<State>,
                "fanout: State needs a default constructor, and must not be over-aligned");
  static_assert(!IsPlain<State> || IsOrdered<State>,
                "fanout: State needs == and <: add `auto operator<=>(const State&) const = "
                "default;`. With bit-fields, g++ 12 needs a < of your own");

  static constexpr bool kHash = HasHash<P>;
  static_assert(kHash || !DeclaresHash<P, State>,
                "fanout: Hash must be `uint64_t Hash(State) const`");
  static_assert(!IsPlain<State> || IsHashable<P>,
                "fanout: State may hold a pointer or a union, so the puzzle needs `uint64_t "
                "Hash(State) const`");

  static constexpr bool kCanonical = requires {
    { puzzle.Canonical(state) } -> std::same_as<State>;
  };
  static_assert(kCanonical || !DeclaresCanonical<P, State>,
                "fanout: Canonical must be `State Canonical(State) const`");

  // Moves.
  static_assert(HasSuccessors<P>,
                "fanout: the puzzle needs `void Successors(State, auto&& visit) const`");

  static constexpr bool kLabels = HasLabels<P>;
  static constexpr bool kCosts = kLabels && requires {
    { puzzle.MoveCost(label) } -> std::integral;
  };
  static_assert(kLabels || !DeclaresMoveCost<P, int>,
                "fanout: MoveCost needs `using MoveLabel = ...;` and visit(next, label)");
  static_assert(!kLabels || kCosts || !DeclaresMoveCost<P, LabelOf<P>>,
                "fanout: MoveCost must be `int MoveCost(MoveLabel) const`");

  static constexpr bool kReversible =
      requires { requires std::bool_constant<P::kReversible>::value; };
  static_assert(
      requires { typename std::bool_constant<P::kReversible>; } || !DeclareskReversible<P>,
      "fanout: kReversible must be `static constexpr bool kReversible = ...;`");

  static constexpr bool kPredecessors = requires { puzzle.Predecessors(state, Visit()); };
  static_assert(kPredecessors || !DeclaresPredecessors<P, State, Visit>,
                "fanout: Predecessors must be `void Predecessors(State, auto&& visit) const`");
  static constexpr bool kWayBack = kReversible || kPredecessors;

  // Bounds.
  static constexpr bool kLowerBound = requires {
    { puzzle.LowerBound(state, state) } -> std::integral;
  };
  static_assert(kLowerBound || !DeclaresLowerBound<P, State, State>,
                "fanout: LowerBound must be `int LowerBound(State from, State to) const`");

  static constexpr bool kGoalBound = requires {
    { puzzle.GoalBound(state) } -> std::integral;
  };
  static_assert(kGoalBound || !DeclaresGoalBound<P, State>,
                "fanout: GoalBound must be `int GoalBound(State) const`");

  // Ranks.
  static constexpr bool kRankCount = requires {
    { puzzle.RankCount() } -> std::integral;
  };
  static constexpr bool kRank = requires {
    { puzzle.Rank(state) } -> std::integral;
  };
  static constexpr bool kUnrank = requires(uint64_t rank) {
    { puzzle.Unrank(rank) } -> std::convertible_to<State>;
  };
  static constexpr bool kRanks = kRankCount && kRank && kUnrank;
  static constexpr bool kNoRanks =
      !DeclaresRankCount<P> && !DeclaresRank<P, State> && !DeclaresUnrank<P, uint64_t>;
  static_assert(kNoRanks || kRankCount,
                "fanout: Rank and Unrank need `uint64_t RankCount() const`");
  static_assert(kNoRanks || kRank,
                "fanout: RankCount and Unrank need `uint64_t Rank(State) const`");
  static_assert(kNoRanks || kUnrank,
                "fanout: RankCount and Rank need `State Unrank(uint64_t) const`");

  static constexpr bool kMayDeclineBlocks = requires {
    { puzzle.UsesRankBlocks() } -> std::convertible_to<bool>;
  };
  static_assert(kMayDeclineBlocks || !DeclaresUsesRankBlocks<P>,
                "fanout: UsesRankBlocks must be `bool UsesRankBlocks() const`");

 private:
  // Shortcuts, which count only as the end of this says.
  static constexpr bool kHasOnward = requires { puzzle.OnwardSuccessors(state, Visit()); };
  static_assert(
      kHasOnward || !DeclaresOnwardSuccessors<P, State, Visit>,
      "fanout: OnwardSuccessors must be `void OnwardSuccessors(State, auto&& visit) const`");

  static constexpr bool kHasParity = requires {
    { puzzle.AlternatingParity(state) } -> std::convertible_to<bool>;
  };
  static_assert(kHasParity || !DeclaresAlternatingParity<P, State>,
                "fanout: AlternatingParity must be `bool AlternatingParity(State) const`");

  static constexpr bool kHasPrefetch =
      kGoalBound && !kCosts &&
      requires(int budget, int round, typename LookupsOf<P>::Type& lookups) {
        { puzzle.PrefetchWithin(state, budget, round, lookups) } -> std::same_as<bool>;
        puzzle.SuccessorsWithin(state, budget, lookups, Visit());
      };
  static_assert(kHasPrefetch || !DeclaresPrefetchWithin<P, State, int, int, AnyArgument>,
                "fanout: PrefetchWithin must be `bool PrefetchWithin(State, int budget, int round, "
                "Lookups&) const`, needs GoalBound and `void SuccessorsWithin(State, int budget, "
                "const Lookups&, auto&& visit) const`, and is not for a puzzle with MoveCost");

  static constexpr bool kHasWithin = kHasPrefetch || (kGoalBound && requires(int budget) {
                                       puzzle.SuccessorsWithin(state, budget, Visit());
                                     });
  static_assert(kHasWithin || !DeclaresSuccessorsWithin<P, State, int, Visit>,
                "fanout: SuccessorsWithin must be `void SuccessorsWithin(State, int budget, auto&& "
                "visit) const`, and needs `int GoalBound(State) const`");

  static constexpr bool kHasBlocks = kRanks && requires {
    { puzzle.RankBlocks() } -> IsRankBlocks;
  };
  static_assert(kHasBlocks || !DeclaresRankBlocks<P>,
                "fanout: RankBlocks must be `Blocks RankBlocks() const`, as <fanout/puzzle.h> "
                "shows, and needs RankCount, Rank and Unrank");

 public:
  // A symmetry may change the move back or the parity, and a block's bits cannot be made canonical.
  static constexpr bool kOnwardSuccessors = kHasOnward && !kCanonical;
  static constexpr bool kParity = kHasParity && !kCanonical;
  static constexpr bool kSuccessorsWithin = kHasWithin && !kCanonical;
  static constexpr bool kPrefetchWithin = kHasPrefetch && !kCanonical;
  static constexpr bool kBlocks = kHasBlocks && !kCanonical;
};

}  // namespace fanout::internal
