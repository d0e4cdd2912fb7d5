// What is inside a DistanceTable, and the way from there to the code in src/tables/.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "fanout/internal/search/puzzle_adapter.h"

namespace fanout::internal {

struct DistanceArrays;

class Distances {
 public:
  // In the byte of a state that is at least this far, or was not reached.
  static constexpr uint8_t kFar = 255;

  explicit Distances(std::shared_ptr<const DistanceArrays> arrays);

  const DistanceArrays& arrays() const { return *arrays_; }

  // The bound of a state that was not reached.
  int beyond() const { return beyond_; }

  [[gnu::always_inline]] void Prefetch(uint64_t rank) const { __builtin_prefetch(near_ + rank); }

  int Bound(uint64_t rank) const {
    if (near_[rank] != kFar) [[likely]] {
      return near_[rank];
    }
    return far_ != nullptr && far_[rank] != 0 ? far_[rank] : beyond_;
  }

 private:
  std::shared_ptr<const DistanceArrays> arrays_;
  const uint8_t* near_;
  const int32_t* far_;
  int beyond_;
};

struct DistancesResult {
  Outcome outcome = Outcome::kExhausted;
  std::optional<Distances> distances{};
  SearchCost cost{};
};

struct TableFile {
  const std::filesystem::path& path;
  std::string_view name;
};

// Each `puzzle` is from TowardsGoals().
DistancesResult BuildDistances(const ErasedPuzzle& puzzle, Run goals, SearchOptions options,
                               std::string_view rules);
DistancesResult LoadDistances(const ErasedPuzzle& puzzle, Run goals, TableFile file,
                              SearchOptions options);
Outcome SaveDistances(const ErasedPuzzle& puzzle, const Distances& distances, TableFile file,
                      SearchOptions options);

// The puzzle with every move turned round.
template <typename P>
struct Reversed {
  using State = typename P::State;
  using MoveLabel = LabelOf<P>;

  void Successors(const State& state, auto&& visit) const {
    puzzle.Predecessors(state, VisitorFor<P>(visit));
  }
  void Predecessors(const State& state, auto&& visit) const {
    puzzle.Successors(state, VisitorFor<P>(visit));
  }

  auto MoveCost(const MoveLabel& label) const
    requires Capabilities<P>::kCosts
  {
    return puzzle.MoveCost(label);
  }
  auto Hash(const State& state) const
    requires Capabilities<P>::kHash
  {
    return puzzle.Hash(state);
  }
  State Canonical(const State& state) const
    requires Capabilities<P>::kCanonical
  {
    return puzzle.Canonical(state);
  }

  auto RankCount() const { return puzzle.RankCount(); }
  auto Rank(const State& state) const { return puzzle.Rank(state); }
  State Unrank(uint64_t rank) const { return puzzle.Unrank(rank); }

  const P& puzzle;
};

// A puzzle whose distances from the goals are this one's distances to them.
template <typename P>
class TowardsGoals {
 public:
  static_assert(Capabilities<P>::kRanks,
                "fanout: a distance table needs RankCount, Rank and Unrank");
  static_assert(Capabilities<P>::kWayBack,
                "fanout: a distance table needs kReversible or Predecessors");

  explicit TowardsGoals(const P& puzzle) : searched_{puzzle}, adapter_(searched_) {}
  TowardsGoals(const TowardsGoals&) = delete;
  TowardsGoals& operator=(const TowardsGoals&) = delete;

  operator const ErasedPuzzle&() const { return adapter_; }  // NOLINT(google-explicit-constructor)

 private:
  // A move back may cost more or less, and then Predecessors says how much.
  static constexpr bool kIsOwnReverse =
      Capabilities<P>::kReversible && !(Capabilities<P>::kCosts && Capabilities<P>::kPredecessors);
  using Searched = std::conditional_t<kIsOwnReverse, const P&, Reversed<P>>;

  Searched searched_;
  PuzzleAdapter<std::remove_cvref_t<Searched>> adapter_;
};

}  // namespace fanout::internal
