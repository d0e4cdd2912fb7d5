// Tiles and pancakes, against the published tables.
#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "common/permutation_blocks.h"
#include "fanout/pancake.h"
#include "fanout/tiles.h"
#include "reference/published.h"
#include "support/disguises.h"
#include "support/helpers.h"

namespace fanout {
namespace {

constexpr std::array kStores{Store::kAuto, Store::kHash, Store::kFrontier, Store::kBits};

TEST(Tiles, EveryStoreGivesThePublishedLayers) {
  for (const Store store : kStores) {
    for (const auto& [width, height] : {std::pair(3, 2), {4, 2}, {3, 3}}) {
      EXPECT_EQ(tiles::CountLayers({width, height}, {.store = store}).layers,
                published::Tiles(width, height));
      EXPECT_EQ(tiles::CountLayers({height, width}, {.store = store}).layers,
                published::Tiles(width, height));
    }
    for (const int length : {1, 2, 3, 7}) {
      const published::Layers line(static_cast<size_t>(length), 1);
      EXPECT_EQ(tiles::CountLayers({length, 1}, {.store = store}).layers, line);
      EXPECT_EQ(tiles::CountLayers({1, length}, {.store = store}).layers, line);
    }
  }
  EXPECT_EQ(tiles::CountLayers({5, 2}).layers, published::Tiles(5, 2));
  EXPECT_EQ(tiles::CountLayers({2, 5}).layers, published::Tiles(5, 2));
  // Each board of 2 x 2 has two moves, so the twelve of them make one ring.
  EXPECT_EQ(tiles::CountLayers({2, 2}, {.store = Store::kBits}).layers,
            (published::Layers{1, 2, 2, 2, 2, 2, 1}));
  published::Layers start = published::Tiles(4, 4);
  start.resize(18);
  for (const Store store : {Store::kHash, Store::kFrontier}) {
    EXPECT_EQ(tiles::CountLayers({4, 4}, {.max_depth = 17, .store = store, .threads = 3}).layers,
              start);
  }
}

TEST(Pancakes, EveryStoreGivesThePublishedLayers) {
  for (const Store store : kStores) {
    for (int count = 1; count <= 9; ++count) {
      EXPECT_EQ(pancake::CountLayers(count, {.store = store}).layers, published::Pancakes(count));
    }
  }
  const ExploreResult large = pancake::CountLayers(10, {.threads = 3});
  EXPECT_EQ(large.layers, published::Pancakes(10));
  EXPECT_EQ(large.store, Store::kBits);
}

bool Replays(tiles::Board board, const std::vector<int>& moved, int width,
             const tiles::Board& goal) {
  for (const int tile : moved) {
    const auto from = std::ranges::find(board, tile) - board.begin();
    const auto to = std::ranges::find(board, 0) - board.begin();
    if (std::abs((from / width) - (to / width)) + std::abs((from % width) - (to % width)) != 1) {
      return false;
    }
    std::iter_swap(board.begin() + from, board.begin() + to);
  }
  return board == goal;
}

void Tally(published::Layers& layers, size_t depth) {
  layers.resize(std::max(layers.size(), depth + 1));
  ++layers[depth];
}

// Every path replays, so none is too short; and the lengths tally with the table, so none is too
// long.
TEST(Tiles, SolvesEveryBoardOfSixCells) {
  for (const tiles::Size size : {tiles::Size{3, 2}, tiles::Size{2, 3}}) {
    published::Layers layers;
    tiles::Board board{0, 1, 2, 3, 4, 5};
    do {
      const tiles::Solution solution = tiles::Solver(size, tiles::Solved(size)).Solve(board);
      ASSERT_EQ(solution.wrong_parity, !solution.moves);
      if (solution.wrong_parity) continue;
      ASSERT_TRUE(Replays(board, solution.tiles_moved, size.width, tiles::Solved(size)));
      Tally(layers, solution.tiles_moved.size());
    } while (std::ranges::next_permutation(board).found);
    EXPECT_EQ(layers, published::Tiles(3, 2));
  }
}

TEST(Tiles, SolvesKorfsEasiestInstancesBreadthFirst) {
  const tiles::Board goal = tiles::GapFirst({});
  for (const size_t number : {16U, 42U, 55U}) {
    const auto& instance = published::kKorfInstances[number - 1];
    const tiles::Board start = tiles::Parse(instance.tiles, {});
    const tiles::Solution solution =
        tiles::Solver({}, goal).Solve(start, {.algorithm = Algorithm::kBidirectional});
    EXPECT_EQ(solution.moves, instance.moves);
    EXPECT_TRUE(Replays(start, solution.tiles_moved, 4, goal));
  }
}

std::vector<int> FlipsThatSort(pancake::Stack stack) {
  const std::vector<int> flips = pancake::Solve(stack).flips;
  for (const int top : flips) std::reverse(stack.begin(), stack.begin() + top);
  EXPECT_TRUE(std::ranges::is_sorted(stack));
  return flips;
}

TEST(Pancakes, SortsEveryStackOfSix) {
  published::Layers layers;
  pancake::Stack stack{1, 2, 3, 4, 5, 6};
  do {
    Tally(layers, FlipsThatSort(stack).size());
  } while (std::ranges::next_permutation(stack).found);
  EXPECT_EQ(layers, published::Pancakes(6));
  EXPECT_EQ(FlipsThatSort({16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}),
            std::vector{16});
}

TEST(Permutations, SurviveRoundTrips) {
  std::mt19937 random(1);
  for (size_t trial = 0; trial < 160; ++trial) {
    std::vector<int> values(1 + (trial % 16));
    std::iota(values.begin(), values.end(), 1);
    std::ranges::shuffle(values, random);
    const uint64_t packed = permutation::Pack(values, 1);
    const permutation::Ranker ranker(values.size());
    EXPECT_EQ(ranker.Unrank(ranker.Rank(packed)), packed);
    const permutation::BlockRanker by_blocks(values.size(), permutation::LastTwo::kDistinct);
    EXPECT_EQ(by_blocks.count(), ranker.count());
    EXPECT_EQ(by_blocks.Unrank(by_blocks.Rank(packed)), packed);
    const permutation::BlockRanker halved(values.size(), permutation::LastTwo::kAlike);
    const uint64_t rank = random() % halved.count();
    EXPECT_EQ(halved.count(), (ranker.count() + 1) / 2);
    EXPECT_EQ(halved.Rank(halved.Unrank(rank)), rank);

    std::string text;
    for (const int value : values) {
      text += std::to_string(value) + std::array{" ", ",", "\n", ", ", " / "}[random() % 5];
    }
    for (const std::string& disguised : test::Disguises(text)) {
      EXPECT_EQ(pancake::Parse(disguised, static_cast<int>(values.size())), values);
    }
  }
}

TEST(Tiles, NoticesASizeTheWrongWayRound) {
  EXPECT_EQ(tiles::Parse("1 2 3 / 0 4 5", {3, 2}), (tiles::Board{1, 2, 3, 0, 4, 5}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { tiles::Parse("1 2 3 / 0 4 5", {2, 3}); },
                                                  {"did you mean 3x2"}));
}

TEST(Permutations, NameARepeatedOrMissingNumber) {
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { tiles::Parse("1 2 2 0", {2, 2}); },
                                                  {"2 is repeated", "3 is missing"}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { pancake::Solve({0, 1, 2}); },
                                                  {"0 is out of range", "3 is missing"}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { pancake::Parse("1 two", 2); },
                                                  {"\"two\" is not a number"}));
  EXPECT_TRUE(
      test::Throws<std::invalid_argument>([] { tiles::CountLayers({13, 2}); }, {"25 cells"}));
}

}  // namespace
}  // namespace fanout
