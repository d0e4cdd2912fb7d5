// The fast ways to solve tiles and pancakes, against breadth-first search and published answers.
#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "fanout/pancake.h"
#include "reference/published.h"
#include "support/helpers.h"
#include "tiles/growing_patterns.h"

namespace fanout {
namespace {

tiles::Board Scrambled(tiles::Size size, tiles::Board board, int moves, std::mt19937& random) {
  const tiles::internal::Frame frame(size);
  for (size_t gap = tiles::internal::CellsOfTiles(board)[0]; moves-- > 0;) {
    const size_t next = frame.StepsFrom(gap)[random() % frame.StepsFrom(gap).size()].to;
    std::swap(board[std::exchange(gap, next)], board[next]);
  }
  return board;
}

// With the gap's goal anywhere, so that every reflection and none is used.
TEST(Patterns, OfEverySizeGiveTheSamePathsAsAPlainSearch) {
  std::mt19937 random(1);
  for (size_t trial = 0; trial < 72; trial += test::kSweepStep) {
    const tiles::Size size =
        std::array<tiles::Size, 4>{{{3, 3}, {4, 2}, {2, 3}, {3, 4}}}[trial % 4];
    tiles::Board goal = tiles::GapFirst(size);
    std::ranges::shuffle(goal, random);
    tiles::internal::GrowingPatterns patterns(size, goal);
    patterns.UsePatternsOf(std::min(2 + (trial % 5), goal.size() - 1), {});
    for (int board = 0; board < 4; ++board) {
      const tiles::Board start = Scrambled(size, goal, 90 + board, random);
      const tiles::Solution plain =
          tiles::Solver(size, goal).Solve(start, {.use_bound = false, .count_paths = true});
      for (const Algorithm algorithm : {Algorithm::kIdaStar, Algorithm::kAStar}) {
        const tiles::Solution found =
            SolveBoard(patterns, start, {.algorithm = algorithm, .count_paths = true});
        ASSERT_EQ(std::tie(found.moves, found.paths), std::tie(plain.moves, plain.paths)) << trial;
        EXPECT_EQ(found.path.back(), goal);
      }
      EXPECT_EQ(SolveBoard(patterns, start, {.algorithm = Algorithm::kIdaStar}).tiles_moved,
                tiles::Solver(size, goal).Solve(start).tiles_moved);
    }
  }
}

TEST(Patterns, OfOneShapeShareATable) {
  EXPECT_EQ(tiles::internal::PatternPlan(tiles::internal::Frame({5, 5}), 0, 6).tables.size(), 2);
  EXPECT_EQ(tiles::internal::PatternPlan(tiles::internal::Frame({5, 5}), 12, 6).tables.size(), 1);
}

// If this fails, a cached table's entries have moved: give PatternTable::RulesOf() a new version.
TEST(Patterns, AreNumberedAsInTheCache) {
  const tiles::internal::Frame frame({4, 3});
  const tiles::internal::PatternMoves moves(frame, 6);
  const tiles::internal::PatternState state =
      moves.StateOf(std::vector<uint8_t>{9, 2, 7, 0, 5, 10}, 8);
  EXPECT_EQ(tiles::internal::PatternMoves::Mover(moves).Rank(state), 695'628);
}

TEST(Tiles, SolvesKorfsInstancesAlikeOnAnyThreads) {
  tiles::Solver one({}, tiles::GapFirst({}));
  tiles::Solver many({}, tiles::GapFirst({}));
  for (size_t i = 0; i < published::kKorfInstances.size(); i += 12 * test::kSweepStep) {
    const tiles::Board start = tiles::Parse(published::kKorfInstances[i].tiles, {});
    const tiles::Solution serial = one.Solve(start, {.threads = 1});
    const tiles::Solution parallel = many.Solve(start, {.threads = 5});
    EXPECT_EQ(serial.moves, published::kKorfInstances[i].moves);
    EXPECT_EQ(std::tie(serial.tiles_moved, serial.states),
              std::tie(parallel.tiles_moved, parallel.states));
  }
}

TEST(Tiles, LargeBoardsAgreeWithAPlainSearch) {
  std::mt19937 random(2);
  for (const tiles::Size size : {tiles::Size{5, 5}, {6, 4}, {2, 12}, {25, 1}}) {
    const tiles::Board goal = tiles::Spiral(size);
    const tiles::Board start = Scrambled(size, goal, 40, random);
    const tiles::Solution plain = tiles::Solver(size, goal).Solve(start, {.use_bound = false});
    EXPECT_EQ(tiles::Solver(size, goal).Solve(start).moves, plain.moves);
    EXPECT_EQ(plain.path.back(), goal);
    tiles::internal::GrowingPatterns patterns(size, goal);
    patterns.UsePatternsOf(4, {});
    EXPECT_EQ(SolveBoard(patterns, start, {.algorithm = Algorithm::kIdaStar}).moves, plain.moves);
  }
  EXPECT_EQ(tiles::CountLayers({5, 5}, {.max_depth = 6}).layers,
            (published::Layers{1, 2, 4, 10, 26, 64, 159}));
}

TEST(Tiles, InOneRowCannotPassEachOther) {
  const tiles::Solution found = tiles::Solver({4, 1}, {1, 2, 3, 0}).Solve({2, 3, 1, 0});
  EXPECT_EQ(std::pair(found.outcome, found.wrong_parity), std::pair(Outcome::kExhausted, false));
}

TEST(Tiles, HaveThreeUsualGoals) {
  EXPECT_EQ(tiles::Spiral({3, 3}), (tiles::Board{1, 2, 3, 8, 0, 4, 7, 6, 5}));
  EXPECT_EQ(tiles::Spiral({4, 3}), (tiles::Board{1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6}));
  EXPECT_EQ(tiles::Spiral({1, 3}), (tiles::Board{1, 2, 0}));
  EXPECT_EQ(tiles::GapFirst({2, 2}), (tiles::Board{0, 1, 2, 3}));
}

pancake::Stack RandomStack(size_t count, std::mt19937& random) {
  pancake::Stack stack(count);
  std::iota(stack.begin(), stack.end(), 1);
  std::ranges::shuffle(stack, random);
  return stack;
}

TEST(Pancakes, FromBothEndsHaveTheSameSolutionsAsFromOne) {
  std::mt19937 random(3);
  for (size_t trial = 0; trial < 300; trial += test::kSweepStep) {
    const pancake::Stack stack = RandomStack(1 + (trial % 13), random);
    const auto solutions_by = [&](Algorithm algorithm) {
      std::vector<std::vector<int>> all;
      const auto keep = [&](const pancake::Solution& found) {
        all.push_back(found.flips);
        return true;
      };
      EXPECT_EQ(pancake::ListSolutions(stack, keep, {.algorithm = algorithm}).paths.has_value(),
                true);
      std::ranges::sort(all);
      return all;
    };
    ASSERT_EQ(solutions_by(Algorithm::kIdaStar), solutions_by(Algorithm::kBidirectional)) << trial;
    ASSERT_EQ(solutions_by(Algorithm::kAStar), solutions_by(Algorithm::kBidirectional)) << trial;
  }
}

// These have enough gaps for the trials that keep a spare flip for the end.
TEST(Pancakes, TallStacksAgreeWithBreadthFirstSearch) {
  std::mt19937 random(4);
  for (size_t trial = 0; trial < 30; trial += test::kSweepStep) {
    const pancake::Stack stack = RandomStack(17 + (trial % 3), random);
    const pancake::Solution found = pancake::Solve(stack, {.threads = 3});
    ASSERT_EQ(found.moves, pancake::Solve(stack, {.algorithm = Algorithm::kBfs}).moves) << trial;
    EXPECT_TRUE(std::ranges::is_sorted(found.path.back()));
    EXPECT_EQ(found.flips, pancake::Solve(stack, {.threads = 1}).flips);
  }
}

// Each flip here makes a gap, so there can be no fewer.
TEST(Pancakes, AreSortedAtEverySizeWhereTheirRoomChanges) {
  for (const int count : {63, 64, 111, 112, 128}) {
    pancake::Stack stack(static_cast<size_t>(count));
    std::iota(stack.begin(), stack.end(), 1);
    for (const int top : {count, 9, count - 3, 4, 33})
      std::reverse(stack.begin(), stack.begin() + top);
    const pancake::Solution found = pancake::Solve(stack);
    EXPECT_EQ(found.moves, 5);
    EXPECT_TRUE(std::ranges::is_sorted(found.path.back()));
  }
}

}  // namespace
}  // namespace fanout
