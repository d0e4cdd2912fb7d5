// The inner loop of a depth-first search. It keeps its own stack and does not recurse, so it can
// pause anywhere, go to any depth, and hand what it has not yet tried to other threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <vector>

#include "fanout/internal/search/measures.h"

namespace fanout::internal {

inline constexpr int64_t kNonePruned = std::numeric_limits<int64_t>::max();

// Level 0 has the starts, and each other level has the successors of a state in the one before.
struct Walk {
  struct Level {
    size_t next;  // The first that is not yet tried. The one before it is on the present path.
    size_t end;
  };
  struct Reach {
    int cost;
    int bound;
  };

  std::vector<std::byte> states{};  // All the levels, one after another; then free room.
  std::vector<Reach> reaches{};     // One for each state that there is room for.
  std::vector<Level> levels{};      // One more than that.
  size_t depth = 0;                 // The last level that is in use.
  size_t first_own = 0;             // What is untried in the levels before is for other walks.

  uint64_t visited = 0;
  uint64_t successors = 0;
  int64_t least_pruned = kNonePruned;  // The least that a path through a pruned state can cost.
};

struct WalkRules {
  int threshold;  // No path that costs more is followed.
  Bounding bounding;
  absl::FunctionRef<bool(Run state)> is_goal;
};

enum class WalkEnd { kPaused, kAtGoal, kFinished, kNeedsRoom };

// Takes a walk some steps further. It copies what it needs, so that that can stay in registers.
template <typename P>
class WalkStepper {
 public:
  using State = typename P::State;

  WalkStepper(const P& puzzle, Walk& walk, const WalkRules& rules)
      : puzzle_(puzzle),
        walk_(walk),
        rules_(rules),
        states_(reinterpret_cast<State*>(walk.states.data())),
        reaches_(walk.reaches.data()),
        room_(walk.reaches.size()),
        first_(walk.levels.data()),
        level_(first_ + walk.depth) {}

  [[gnu::always_inline]] WalkEnd Go(uint64_t steps) {
    const Walk::Level* const first_own = first_ + walk_.first_own;
    for (uint64_t visited = 0; visited < steps; ++visited) {
      for (; level_->next == level_->end; --level_) {
        if (level_ == first_own) return Pause(WalkEnd::kFinished, visited);
      }
      const size_t at = level_->next++;
      // A puzzle that is not tuned for speed is asked anyway, to catch a bound that is too high.
      const bool may_be_goal = !Capabilities<P>::kSuccessorsWithin || reaches_[at].bound == 0;
      if (may_be_goal && rules_.is_goal(RunOf(states_[at])))
        return Pause(WalkEnd::kAtGoal, visited + 1);
      end_ = level_->end;
      Expand(states_[at], reaches_[at].cost);
      if (end_ > room_) [[unlikely]] {
        --level_->next;
        return Pause(WalkEnd::kNeedsRoom, visited);
      }
      level_[1] = {level_->end, end_};
      ++level_;
    }
    return Pause(WalkEnd::kPaused, steps);
  }

 private:
  [[gnu::always_inline]] void Expand(const State& state, int64_t cost) {
    if constexpr (Capabilities<P>::kSuccessorsWithin) {
      // A start has no move back, and whatever it has noted as one means nothing.
      if (level_ != first_ && rules_.bounding.uses_goal_bound) [[likely]] {
        ExpandWithinBudget(state, cost);
        return;
      }
    }
    const auto take = [&](const State& next, const LabelOf<P>& label, bool is_legal) {
      if (is_legal) Offer(CanonicalOf(puzzle_, next), cost + CostOf(puzzle_, label));
    };
    puzzle_.Successors(state, VisitorFor<P>(take));
  }

  // The threshold ends any circle, but for one that costs nothing.
  [[gnu::always_inline]] void ExpandWithinBudget(const State& state, int64_t cost) {
    const auto take = [&](const State& next, const LabelOf<P>& label, bool is_legal) {
      if (!is_legal) return;
      ++successors_;
      const int move_cost = CostOf(puzzle_, label);
      const int64_t bound = std::max<int64_t>(CappedBound(puzzle_.GoalBound(next)), 0);
      if (cost + move_cost + bound > rules_.threshold || (move_cost == 0 && IsOnPath(next))) return;
      Push(next, cost + move_cost, bound);
    };
    puzzle_.SuccessorsWithin(state, static_cast<int>(rules_.threshold - cost), VisitorFor<P>(take));
  }

  void Offer(const State& next, int64_t cost) {
    ++successors_;
    const int64_t bound = BoundOf(puzzle_, next, rules_.bounding);
    if (bound == kEndless) return;
    if (cost + bound <= rules_.threshold) {
      if (!IsOnPath(next)) Push(next, cost, bound);
    } else if (cost + bound < walk_.least_pruned && !IsOnPath(next)) {
      walk_.least_pruned = cost + bound;
    }
  }

  // A shortest path need not come to a state twice.
  bool IsOnPath(const State& state) const {
    for (const Walk::Level* above = level_; !(states_[above->next - 1] == state); --above) {
      if (above == first_) return false;
    }
    return true;
  }

  [[gnu::always_inline]] void Push(const State& state, int64_t cost, int64_t bound) {
    if (end_ < room_) {
      ::new (states_ + end_) State(state);
      reaches_[end_] = {static_cast<int>(cost), static_cast<int>(bound)};
    }
    ++end_;
  }

  WalkEnd Pause(WalkEnd reason, uint64_t visited) {
    walk_.depth = static_cast<size_t>(level_ - first_);
    walk_.visited += visited;
    walk_.successors += successors_;
    return reason;
  }

  const P& puzzle_;
  Walk& walk_;
  const WalkRules rules_;
  State* const states_;
  Walk::Reach* const reaches_;
  const size_t room_;
  Walk::Level* const first_;
  Walk::Level* level_;
  size_t end_ = 0;  // Of the level that is being made. It may be past the room.
  uint64_t successors_ = 0;
};

}  // namespace fanout::internal
