// The driver behind ShortestPath(). One side grows from the starts and one from the goals, a whole
// level at a time, until they meet. A one-way search is the same with a side that never moves.
//
// Why the first meeting is a shortest path, even with pruning: let the fewest moves be D, and let
// the sides' depths add up to L, which is never past the threshold. A state on both sides lies on a
// path of at most L moves, so there is none while L < D. At L = D, no state of a shortest path has
// been pruned, so the sides meet; and they meet in their last layers, or a path would be shorter.
#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/internal/search/drivers.h"
#include "search/path_trace.h"
#include "search/pruner.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class PathSearch {
 public:
  PathSearch(SearchContext& context, Run starts, const Goals& goals)
      : context_(context),
        starts_(starts),
        goals_(goals),
        kind_(context.options().store == Store::kAuto ? kHashStore
                                                      : KindOf(context.options().store)) {}

  PathResult<std::byte> Find() {
    ChooseMethod();
    const auto search = [this] { result_.outcome = Search(); };
    if (const auto limit = RunUntilLimit(context_.options().cluster, search)) {
      result_.outcome = *limit;
      result_.moves.reset();
      result_.path.clear();
    }
    result_.cost = context_.Cost();
    return std::move(result_);
  }

 private:
  // A state's bound is the least over all targets, which is not worth its cost for very many.
  static constexpr size_t kMostTargets = 16;

  struct Side {
    Side(PathSearch& search, Direction direction, Run from, Run to)
        : pruner(search.context_.puzzle(), direction, search.result_.used_bound ? to : Run(),
                 search.threshold_),
          store(search.kind_.open_for_paths(search.context_, direction, pruner)) {
      const InPhase probing(search.context_.meter(), Phase::kProbe);
      store->LoadLayer({from});
    }

    Pruner pruner;
    std::unique_ptr<PathStore> store;
    int depth = 0;
  };

  void ChooseMethod() {
    const SearchOptions& options = context_.options();
    if (kind_.open_for_paths == nullptr) {
      throw std::invalid_argument(
          "the " + std::string(kind_.name) +
          " store does not keep the layers that a path is traced through; use the hash store");
    }
    const bool can_meet = !goals_.predicate && context_.traits().can_go_back;
    if (options.algorithm == Algorithm::kBidirectional && !can_meet) {
      throw std::invalid_argument(
          "the bidirectional algorithm needs goal states, not a predicate, and a puzzle with "
          "kReversible or Predecessors");
    }
    if (can_meet && options.algorithm != Algorithm::kBfs) {
      result_.algorithm = Algorithm::kBidirectional;
    }
    result_.used_bound =
        !goals_.predicate && context_.traits().has_lower_bound && options.use_bound &&
        std::max(starts_.size(), goals_.states.size()) <= kMostTargets * context_.state_bytes();
  }

  Outcome Search() {
    const int max_depth = context_.options().max_depth;
    threshold_ = max_depth;
    if (result_.used_bound) {
      const Pruner pruner(context_.puzzle(), Direction::kForward, goals_.states, threshold_);
      const int64_t least = starts_.empty() ? kEndless : pruner.Bound(starts_);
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
    Side forward(*this, Direction::kForward, starts_, goals_.states);
    Side backward(*this, Direction::kBackward, goals_.states, starts_);
    while (true) {
      const int length = forward.depth + backward.depth;
      result_.states = forward.store->states() + (IsBidirectional() ? backward.store->states() : 0);
      result_.states_in_all_passes = states_in_failed_passes_ + result_.states;
      context_.NoteFinished(length, result_.states_in_all_passes);
      if (const std::vector<std::byte> meeting = Meeting(forward, backward); !meeting.empty()) {
        result_.states_in_all_passes = states_in_failed_passes_ + result_.states;
        Prove(length);
        TracePath(forward, backward, meeting);
        CheckBoundAlongPath(forward.pruner, backward.pruner);
        return Outcome::kFound;
      }
      Prove(int64_t{length} + 1);

      const bool go_back =
          IsBidirectional() && backward.store->layer_size() < forward.store->layer_size();
      Side& side = go_back ? backward : forward;
      if (side.store->layer_size() == 0) {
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
      const InPhase probing(context_.meter(), Phase::kProbe);
      side.store->Advance();
      ++side.depth;
    }
  }

  // The smallest state that is on both sides, or no bytes.
  std::vector<std::byte> Meeting(const Side& forward, const Side& backward) {
    const InPhase probing(context_.meter(), Phase::kProbe);
    if (goals_.predicate) {
      return SmallestIn(context_, *forward.store, forward.depth, [&](Run run, VisitRun choose) {
        SelectIf(context_, run, *goals_.predicate, choose);
      });
    }
    const bool forward_is_smaller = forward.store->layer_size() < backward.store->layer_size();
    const Side& smaller = forward_is_smaller ? forward : backward;
    const Side& larger = forward_is_smaller ? backward : forward;
    std::atomic<uint64_t> shared_bytes = 0;
    std::vector<std::byte> meeting =
        SmallestIn(context_, *smaller.store, smaller.depth, [&](Run run, VisitRun choose) {
          larger.store->FindSeen(run, [&](Run shared) {
            shared_bytes += shared.size();
            choose(shared);
          });
        });
    if (!meeting.empty() && IsBidirectional()) {  // The shared states were counted twice.
      result_.states -= context_.Sum(shared_bytes) / context_.state_bytes();
    }
    return meeting;
  }

  void TracePath(const Side& forward, const Side& backward, Run meeting) {
    const std::vector<std::byte> to_start =
        TraceBack(context_, *forward.store, Direction::kForward, forward.depth, meeting);
    const std::vector<std::byte> to_goal =
        TraceBack(context_, *backward.store, Direction::kBackward, backward.depth, meeting);
    for (size_t at = to_start.size() - meeting.size(); at > 0; at -= meeting.size()) {
      result_.path.insert(result_.path.end(), &to_start[at], &to_start[at] + meeting.size());
    }
    result_.path.insert(result_.path.end(), to_goal.begin(), to_goal.end());
    result_.moves = forward.depth + backward.depth;
  }

  // A path shows how many moves are enough. A bound above that may have hidden a shorter path.
  void CheckBoundAlongPath(const Pruner& to_goal, const Pruner& from_start) const {
    const int64_t moves = result_.moves.value_or(0);
    bool is_too_high = moves < result_.moves_at_least;
    int64_t made = 0;
    context_.ForEachState(result_.path, [&](Run state) {
      is_too_high = is_too_high || to_goal.Bound(state) > moves - made ||
                    (IsBidirectional() && from_start.Bound(state) > made);
      ++made;
    });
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

  SearchContext& context_;
  Run starts_;
  const Goals& goals_;
  const StoreKind& kind_;
  int64_t threshold_ = 0;
  uint64_t states_in_failed_passes_ = 0;
  ThresholdSchedule schedule_;
  PathResult<std::byte> result_;
};

}  // namespace

PathResult<std::byte> RunPathSearch(SearchContext& context, Run starts, const Goals& goals) {
  return PathSearch(context, starts, goals).Find();
}

}  // namespace fanout::internal
