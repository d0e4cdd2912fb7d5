// The inner loop of a depth-first search. It keeps its own stack and does not recurse, so it can
// pause anywhere, go to any depth, and hand what it has not yet tried to other threads.
//
// One state at a time, a walk by large tables waits for one cache miss after another. So with
// PrefetchWithin it takes a *batch* of neighbouring states in each step, whose misses overlap. A
// level is in the order of the moves, and a batch ends before any state that may be a goal. So
// goals are met in the same order either way.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "fanout/internal/search/measures.h"

namespace fanout::internal {

inline constexpr int64_t kNonePruned = std::numeric_limits<int64_t>::max();

// Level 0 has the starts, and each other level has the successors of a batch in the one before.
struct Walk {
  struct Level {
    size_t next;  // The first that is not yet tried. The one before it ends the last batch.
    size_t end;
  };
  struct Reach {
    int cost;
    int bound;
    uint32_t parent;  // Its place in the level before.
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

inline constexpr size_t kMostInBatch = 32;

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
    uint64_t visited = 0;
    while (visited < steps) {
      for (; level_->next == level_->end; --level_) {
        if (level_ == first_own) return Pause(WalkEnd::kFinished, visited);
      }
      const size_t first = level_->next++;
      // A puzzle that is not tuned for speed is asked anyway, to catch a bound that is too high.
      const bool may_be_goal = !Capabilities<P>::kSuccessorsWithin || reaches_[first].bound == 0;
      if (may_be_goal && rules_.is_goal(RunOf(states_[first])))
        return Pause(WalkEnd::kAtGoal, visited + 1);
      end_ = level_->end;
      parent_ = first;
      Expand();
      if (end_ > room_) [[unlikely]] {
        level_->next = first;
        return Pause(WalkEnd::kNeedsRoom, visited);
      }
      level_[1] = {level_->end, end_};
      visited += level_->next - first;
      ++level_;
    }
    return Pause(WalkEnd::kPaused, visited);
  }

 private:
  [[gnu::always_inline]] void Expand() {
    const State& state = states_[parent_];
    const int64_t cost = reaches_[parent_].cost;
    if constexpr (Capabilities<P>::kSuccessorsWithin) {
      // A start has no move back, and whatever it has noted as one means nothing.
      if (level_ != first_ && rules_.bounding.uses_goal_bound) [[likely]] {
        ExpandWithinBudget(cost);
        return;
      }
    }
    const auto take = [&](const State& next, const LabelOf<P>& label, bool is_legal) {
      if (is_legal) Offer(CanonicalOf(puzzle_, next), cost + CostOf(puzzle_, label));
    };
    puzzle_.Successors(state, VisitorFor<P>(take));
  }

  // The threshold ends any circle, but for one that costs nothing.
  [[gnu::always_inline]] void ExpandWithinBudget(int64_t cost) {
    const auto take = [&](const State& next, const LabelOf<P>& label, bool is_legal) {
      if (!is_legal) return;
      ++successors_;
      const int move_cost = CostOf(puzzle_, label);
      const int64_t bound = std::max<int64_t>(CappedBound(puzzle_.GoalBound(next)), 0);
      if (cost + move_cost + bound > rules_.threshold || (move_cost == 0 && IsOnPath(next))) return;
      Push(next, cost + move_cost, bound);
    };
    const auto budget = static_cast<int>(rules_.threshold - cost);
    if constexpr (Capabilities<P>::kPrefetchWithin) {
      ExpandBatch(budget, VisitorFor<P>(take));
    } else {
      puzzle_.SuccessorsWithin(states_[parent_], budget, VisitorFor<P>(take));
    }
  }

  [[gnu::always_inline]] void ExpandBatch(int budget, auto visit) {
    const size_t size = SizeOfBatch();
    const State* const batch = states_ + parent_;
    level_->next = parent_ + size;
    std::array<typename P::Lookups, kMostInBatch> lookups;  // NOLINT(*-member-init)
    std::array<size_t, kMostInBatch> waiting;               // NOLINT(*-member-init)
    size_t count = 0;
    const auto prefetch = [&](size_t i, int round) __attribute__((always_inline)) {
      waiting[count] = i;
      count += puzzle_.PrefetchWithin(batch[i], budget, round, lookups[i]) ? 1U : 0U;
    };
    for (size_t i = 0; i < size; ++i) prefetch(i, 0);
    for (int round = 1; count > 0; ++round) {
      for (const size_t i : std::span(waiting).first(std::exchange(count, 0))) prefetch(i, round);
    }
    for (size_t i = 0; i < size; ++i, ++parent_)
      puzzle_.SuccessorsWithin(batch[i], budget, lookups[i], visit);
  }

  // A level is cut evenly: a few states left over would make a poor batch, and so would all that
  // come of them. Where a walk has paused makes no difference, so nor do the threads.
  size_t SizeOfBatch() const {
    const size_t left = level_->end - parent_;
    const size_t most = left / ((left + kMostInBatch - 1) / kMostInBatch);
    size_t size = 1;
    while (size < most && reaches_[parent_ + size].bound != 0) ++size;
    return size;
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

  // A shortest path need not come to a state twice. Whatever asks this has batches of one.
  bool IsOnPath(const State& state) const {
    for (const Walk::Level* above = level_; !(states_[above->next - 1] == state); --above) {
      if (above == first_) return false;
    }
    return true;
  }

  [[gnu::always_inline]] void Push(const State& state, int64_t cost, int64_t bound) {
    if (end_ < room_) {
      ::new (states_ + end_) State(state);
      reaches_[end_] = {static_cast<int>(cost), static_cast<int>(bound),
                        static_cast<uint32_t>(parent_)};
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
  size_t parent_ = 0;  // That is being expanded.
  size_t end_ = 0;     // Of the level that is being made. It may be past the room.
  uint64_t successors_ = 0;
};

}  // namespace fanout::internal
