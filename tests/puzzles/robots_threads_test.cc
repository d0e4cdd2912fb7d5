// Going Together on many threads. The thread sanitizer runs these with the engine's tests.
#include <algorithm>

#include <gtest/gtest.h>

#include "reference/robots.h"

namespace fanout::robots {
namespace {

TEST(Robots, ManyAreReportedInOrderAtAnyThreadCount) {
  std::mt19937 random(3);
  std::vector<Maze> mazes(5000);  // More than one batch.
  std::ranges::generate(mazes, [&] { return reference::RandomMaze(random, 3, 3, 2); });
  for (const int threads : {1, 3, 64}) {
    size_t read = 0;
    size_t reported = 0;
    const auto next = [&] {
      return read < mazes.size() ? std::optional(mazes[read++]) : std::nullopt;
    };
    const auto check = [&](const Case& solved) {
      EXPECT_EQ(solved.maze, mazes.at(reported));
      EXPECT_EQ(solved.solution.moves, reference::FewestCommands(solved.maze));
      EXPECT_EQ(solved.number, ++reported);
    };
    EXPECT_EQ(SolveMany(next, check, {.threads = threads}), Outcome::kExhausted);
    EXPECT_EQ(reported, mazes.size());
  }
}

// Its layers are large enough to be shared out, by itself and while other cases run beside it.
TEST(Robots, ALargeMazeHasOneSolutionAtAnyThreadCount) {
  const Maze large{{"A.B......", ".........", "..#...#..", "C......D.", "....#....", ".......X.",
                    ".#....#..", "X.......X", "...X....."}};
  SearchOptions options{.algorithm = Algorithm::kBfs, .threads = 1};
  const Solution alone = Solve(large, options);
  ASSERT_GT(alone.states, 100000);
  options.threads = 64;
  EXPECT_EQ(Solve(large, options).commands, alone.commands);

  std::vector<Maze> mazes(3000, Maze{{"A..X"}});
  mazes[2900] = large;
  size_t read = 0;
  const auto next = [&] {
    return read < mazes.size() ? std::optional(mazes[read++]) : std::nullopt;
  };
  const auto check = [&](const Case& solved) {
    EXPECT_EQ(solved.solution.commands, solved.maze == large ? alone.commands : "EEE");
  };
  EXPECT_EQ(SolveMany(next, check, options), Outcome::kExhausted);
}

}  // namespace
}  // namespace fanout::robots
