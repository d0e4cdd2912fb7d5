// The driver behind ShortestPath(). One side grows from the starts and one from the goals, a whole
// level at a time, until they meet. A one-way search is the same with a side that never moves.
//
// Why the first meeting is a shortest path, even with pruning: let the fewest moves be D, and let
// the sides' depths add up to L, which is never past the threshold. A state on both sides lies on a
// path of at most L moves, so there is none while L < D. At L = D, no state of a shortest path has
// been pruned, so the sides meet; and they meet in their last layers, or a path would be shorter.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "fanout/internal/hash_store.h"
#include "fanout/internal/path_trace.h"
#include "fanout/internal/pruner.h"

namespace fanout::internal {

// `IsGoal` is std::nullptr_t when the goals are states.
template <Puzzle P, typename IsGoal>
class PathSearch {
 public:
  using State = typename P::State;

  PathSearch(const P& puzzle, std::span<const State> starts, std::span<const State> goals,
             IsGoal is_goal, const SearchOptions& options, const Tuning& tuning = {})
      : puzzle_(puzzle),
        starts_(starts),
        goals_(goals),
        is_goal_(is_goal),
        context_(options, tuning) {}

  PathResult<State> Run() {
    ChooseMethod();
    if (const auto limit = context_.Guard([this] { result_.outcome = Search(); })) {
      result_.outcome = *limit;
      result_.moves.reset();
      result_.path.clear();
    }
    return std::move(result_);
  }

 private:
  static constexpr bool kHasGoalStates = std::is_null_pointer_v<IsGoal>;

  // A state's bound is the least over all targets, which is not worth its cost for very many.
  static constexpr size_t kMostTargets = 16;

  struct Side {
    Side(PathSearch& search, Direction direction, std::span<const State> from,
         std::span<const State> to)
        : store(search.context_, search.puzzle_, from, direction, OldLayers::kKeep),
          pruner(search.puzzle_, direction, search.result_.used_bound ? to : to.first(0),
                 search.threshold_) {}

    HashStore<P> store;
    Pruner<P> pruner;
  };

  void ChooseMethod() {
    const SearchOptions& options = context_.options();
    RequireStoreForPaths(options.store);
    constexpr bool kCanMeet = kHasGoalStates && CanGoBack<P>;
    if (options.algorithm == Algorithm::kBidirectional && !kCanMeet) {
      throw std::invalid_argument(
          "the bidirectional algorithm needs goal states, not a predicate, and a puzzle with "
          "kReversible or Predecessors");
    }
    if (kCanMeet && options.algorithm != Algorithm::kBfs) {
      result_.algorithm = Algorithm::kBidirectional;
    }
    result_.used_bound = kHasGoalStates && HasLowerBound<P> && options.use_bound &&
                         std::max(starts_.size(), goals_.size()) <= kMostTargets;
  }

  Outcome Search() {
    const int max_depth = context_.options().max_depth;
    threshold_ = max_depth;
    if (result_.used_bound) {
      const Pruner<P> pruner(puzzle_, Direction::kForward, goals_, threshold_);
      int64_t least = kEndless;
      for (const State& start : starts_) least = std::min(least, pruner.Bound(start));
      if (least == kEndless) return Outcome::kExhausted;
      Prove(least);
      threshold_ = result_.moves_at_least;
    }
    while (result_.moves_at_least <= max_depth) {
      if (const std::optional<Outcome> outcome = Pass()) return *outcome;
      states_in_failed_passes_ += result_.states;
      RaiseThreshold();
    }
    return Outcome::kDepthLimit;
  }

  // Returns nothing if no path is within the threshold, but a longer one may exist.
  std::optional<Outcome> Pass() {
    Side forward(*this, Direction::kForward, starts_, goals_);
    Side backward(*this, Direction::kBackward, goals_, starts_);
    while (true) {
      const int length = forward.store.depth() + backward.store.depth();
      result_.states = forward.store.states() + (IsBidirectional() ? backward.store.states() : 0);
      result_.states_in_all_passes = states_in_failed_passes_ + result_.states;
      context_.NoteFinished(length, result_.states_in_all_passes);
      if (const std::optional<State> meeting = Meeting(forward.store, backward.store)) {
        result_.states_in_all_passes = states_in_failed_passes_ + result_.states;
        Prove(length);
        TracePath(forward.store, backward.store, *meeting);
        CheckBoundAlongPath(forward.pruner, backward.pruner);
        return Outcome::kFound;
      }
      Prove(int64_t{length} + 1);

      const bool go_back =
          IsBidirectional() && backward.store.layer_size() < forward.store.layer_size();
      Side& side = go_back ? backward : forward;
      if (side.store.layer_size() == 0) {
        // This side has been everywhere else, so any path goes through a state that it pruned.
        const int64_t least = LeastPruned(side);
        if (least == kEndless) return Outcome::kExhausted;
        Prove(least);
        return std::nullopt;
      }
      if (length == threshold_) {
        // With nothing pruned yet, a pass with a higher threshold would have come just this way.
        if (length == context_.options().max_depth ||
            std::min(LeastPruned(forward), LeastPruned(backward)) < kEndless) {
          return std::nullopt;
        }
        RaiseThreshold();
      }
      side.store.Advance(side.pruner);
    }
  }

  std::optional<State> Meeting(const HashStore<P>& forward, const HashStore<P>& backward) {
    if constexpr (kHasGoalStates) {
      const bool forward_is_smaller = forward.layer_size() < backward.layer_size();
      const HashStore<P>& smaller = forward_is_smaller ? forward : backward;
      const HashStore<P>& larger = forward_is_smaller ? backward : forward;
      std::atomic<uint64_t> shared = 0;
      const auto meeting = SmallestIn(context_, smaller, smaller.depth(), [&](const State& state) {
        return larger.Contains(state) && ++shared > 0;
      });
      if (meeting && IsBidirectional()) result_.states -= context_.Sum(shared);  // Counted twice.
      return meeting;
    } else {
      return SmallestIn(context_, forward, forward.depth(), is_goal_);
    }
  }

  void TracePath(const HashStore<P>& forward, const HashStore<P>& backward, const State& meeting) {
    const std::vector<State> to_start =
        TraceBack(context_, puzzle_, forward, Direction::kForward, meeting);
    const std::vector<State> to_goal =
        TraceBack(context_, puzzle_, backward, Direction::kBackward, meeting);
    result_.path.assign(to_start.rbegin(), to_start.rend());
    result_.path.insert(result_.path.end(), to_goal.begin() + 1, to_goal.end());
    result_.moves = forward.depth() + backward.depth();
  }

  // A path shows how many moves are enough. A bound above that may have hidden a shorter path.
  void CheckBoundAlongPath(const Pruner<P>& to_goal, const Pruner<P>& from_start) const {
    const int64_t moves = std::ssize(result_.path) - 1;
    bool is_too_high = moves < result_.moves_at_least;
    int64_t made = 0;
    for (const State& state : result_.path) {
      is_too_high = is_too_high || to_goal.Bound(state) > moves - made ||
                    (IsBidirectional() && from_start.Bound(state) > made);
      ++made;
    }
    if (is_too_high) {
      throw std::logic_error(
          "the puzzle's LowerBound() is too high: a path takes fewer moves than it says");
    }
  }

  bool IsBidirectional() const { return result_.algorithm == Algorithm::kBidirectional; }

  int64_t LeastPruned(const Side& side) {
    return static_cast<int64_t>(context_.Min(static_cast<uint64_t>(side.pruner.least_pruned())));
  }

  void Prove(int64_t moves_at_least) {
    result_.moves_at_least =
        static_cast<int>(std::clamp<int64_t>(moves_at_least, result_.moves_at_least, kEndless));
  }

  void RaiseThreshold() {
    const int64_t next =
        std::max<int64_t>(schedule_.Next(threshold_, result_.states), result_.moves_at_least);
    threshold_ = std::min<int64_t>(next, context_.options().max_depth);
  }

  const P& puzzle_;
  std::span<const State> starts_;
  std::span<const State> goals_;
  IsGoal is_goal_;
  SearchContext context_;
  int64_t threshold_ = 0;
  uint64_t states_in_failed_passes_ = 0;
  ThresholdSchedule schedule_;
  PathResult<State> result_;
};

}  // namespace fanout::internal
