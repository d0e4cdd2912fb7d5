// A depth-first search that takes its states in batches, against one that takes them singly.
#include <array>
#include <random>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "support/helpers.h"

namespace fanout {
namespace {

// A tree with ragged levels. Its bound says nothing, but that the goals are at the bottom.
struct RaggedTree {
  struct State {
    uint64_t name;
    int64_t depth;
    auto operator<=>(const State&) const = default;
  };

  static uint64_t Child(const State& state, uint64_t move) {
    return internal::Mix(state.name + move);
  }
  bool IsGoal(const State& state) const { return state.depth >= depth - 1 && state.name % 97 == 0; }
  int GoalBound(const State& state) const {
    return static_cast<int>(std::max<int64_t>(depth - 1 - state.depth, 0));
  }

  static void Successors(const State& state, auto&& visit) {
    for (uint64_t move = 0; move <= state.name / 97 % 4; ++move)
      visit(State{Child(state, move), state.depth + 1});
  }

  int64_t depth;
};

struct SinglyWalked : RaggedTree {
  static void SuccessorsWithin(const State& state, int /*budget*/, auto&& visit) {
    Successors(state, visit);
  }
};

// Each round finds one child.
struct WalkedInBatches : RaggedTree {
  struct Lookups {
    size_t count;
    std::array<uint64_t, 4> names;
  };

  static bool PrefetchWithin(const State& state, int /*budget*/, int round, Lookups& lookups) {
    lookups.count = static_cast<size_t>(round) + 1;
    lookups.names.at(lookups.count - 1) = Child(state, lookups.count - 1);
    return lookups.count <= state.name / 97 % 4;
  }
  static void SuccessorsWithin(const State& state, int /*budget*/, const Lookups& lookups,
                               auto&& visit) {
    for (size_t i = 0; i < lookups.count; ++i) visit(State{lookups.names[i], state.depth + 1});
  }
};

TEST(Batches, FindTheSamePathsOnAnyThreads) {
  for (uint64_t seed = 0; seed < 42; seed += test::kSweepStep) {
    const RaggedTree tree{4 + static_cast<int64_t>(seed % 8)};
    const auto solve = [&](const auto& puzzle, int threads) {
      const auto is_goal = [&](const RaggedTree::State& state) { return tree.IsGoal(state); };
      return ShortestPath(puzzle, RaggedTree::State{internal::Mix(seed), 0}, is_goal,
                          {.threads = threads, .count_paths = seed % 3 == 0});
    };
    const auto singly = solve(SinglyWalked{tree}, 1);
    const auto serial = solve(WalkedInBatches{tree}, 1);
    const auto parallel = solve(WalkedInBatches{tree}, 3);
    ASSERT_TRUE(singly.moves);
    EXPECT_EQ(std::tie(serial.path, serial.paths), std::tie(singly.path, singly.paths)) << seed;
    EXPECT_EQ(serial.states_in_all_passes - serial.states,
              singly.states_in_all_passes - singly.states);
    EXPECT_EQ(std::tie(parallel.path, parallel.paths, parallel.states),
              std::tie(serial.path, serial.paths, serial.states));
  }
}

}  // namespace
}  // namespace fanout
