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

// A symmetry may change the move back.
template <typename P>
inline constexpr bool kUsesSuccessorsWithin = HasSuccessorsWithin<P> && !HasCanonical<P>;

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

template <typename P, typename State = typename P::State>
WalkEnd WalkOn(const P& puzzle, Walk& walk, const WalkRules& given, uint64_t steps) {
  const WalkRules rules = given;  // A copy can stay in registers.
  State* const states = reinterpret_cast<State*>(walk.states.data());
  Walk::Reach* const reaches = walk.reaches.data();
  Walk::Level* const first = walk.levels.data();
  const Walk::Level* const first_own = first + walk.first_own;
  Walk::Level* level = first + walk.depth;
  const size_t room = walk.reaches.size();
  uint64_t visited = 0;
  uint64_t successors = 0;
  size_t end = 0;

  // A shortest path need not come to a state twice.
  const auto is_on_path = [&](const State& state) {
    for (const Walk::Level* above = level; !(states[above->next - 1] == state); --above) {
      if (above == first) return false;
    }
    return true;
  };
  const auto push = [&](const State& state, int64_t cost, int64_t bound) {
    if (end < room) {
      ::new (states + end) State(state);
      reaches[end] = {static_cast<int>(cost), static_cast<int>(bound)};
    }
    ++end;
  };
  const auto offer = [&](const State& next, int64_t cost) {
    const int64_t bound = BoundOf(puzzle, next, rules.bounding);
    if (bound == kEndless ||
        (cost + bound > rules.threshold && cost + bound >= walk.least_pruned) || is_on_path(next)) {
      return;
    }
    cost + bound <= rules.threshold ? push(next, cost, bound)
                                    : void(walk.least_pruned = cost + bound);
  };
  const auto expand = [&](const State& state, int64_t cost) {
    if constexpr (kUsesSuccessorsWithin<P>) {
      // A start has no move back, and whatever it has noted as one means nothing.
      if (level != first && rules.bounding.uses_goal_bound) [[likely]] {
        const auto take = [&](const State& next, const LabelOf<P>& label, bool is_legal) {
          if (!is_legal) return;
          ++successors;
          const int64_t next_cost = cost + CostOf(puzzle, label);
          const int64_t bound = std::max<int64_t>(Capped(puzzle.GoalBound(next)), 0);
          if (next_cost + bound > rules.threshold || (next_cost == cost && is_on_path(next)))
            return;
          push(next, next_cost, bound);
        };
        puzzle.SuccessorsWithin(state, static_cast<int>(rules.threshold - cost),
                                VisitorFor<P>(take));
        return;
      }
    }
    puzzle.Successors(state,
                      VisitorFor<P>([&](const State& next, const LabelOf<P>& label, bool is_legal) {
                        if (!is_legal) return;
                        ++successors;
                        if constexpr (HasCanonical<P>) {
                          offer(puzzle.Canonical(next), cost + CostOf(puzzle, label));
                        } else {
                          offer(next, cost + CostOf(puzzle, label));
                        }
                      }));
  };
  const auto pause = [&](WalkEnd reason) {
    walk.depth = static_cast<size_t>(level - first);
    walk.visited += visited;
    walk.successors += successors;
    return reason;
  };

  for (; visited < steps; ++visited) {
    for (; level->next == level->end; --level) {
      if (level == first_own) return pause(WalkEnd::kFinished);
    }
    const size_t at = level->next++;
    // A puzzle that is not tuned for speed is asked anyway, to catch a bound that is too high.
    if ((!kUsesSuccessorsWithin<P> || reaches[at].bound == 0) && rules.is_goal(RunOf(states[at]))) {
      ++visited;
      return pause(WalkEnd::kAtGoal);
    }
    end = level->end;
    expand(states[at], reaches[at].cost);
    if (end > room) [[unlikely]] {
      --level->next;
      return pause(WalkEnd::kNeedsRoom);
    }
    level[1] = {level->end, end};
    ++level;
  }
  return pause(WalkEnd::kPaused);
}

}  // namespace fanout::internal
