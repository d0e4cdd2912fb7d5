// Layer tables by every store, against a plain search.
#include <future>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "support/expect_layers.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

using reference::Vertex;
using test::ExpectRightLayers;

TEST(Explore, EveryStoreFindsTheLayersOfRandomGraphs) {
  for (unsigned seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto size = seed % 5 == 0 ? 64 * (1 + seed) : static_cast<Vertex>(1 + (random() % 1500));
    const reference::Graph undirected = reference::RandomGraph(random, size, true);
    const reference::Graph directed = reference::RandomGraph(random, size, false);
    for (const Store store : {Store::kAuto, Store::kHash, Store::kFrontier, Store::kBits}) {
      ExpectRightLayers(reference::Reversible{{&undirected}}, store, seed);
      if (store != Store::kFrontier) {
        ExpectRightLayers(reference::Directed{{&directed}, nullptr}, store, seed);
      }
    }
  }
}

std::vector<uint64_t> PascalsRow(uint64_t n) {
  std::vector<uint64_t> row{1};
  for (uint64_t k = 0; k < n; ++k) row.push_back(row.back() * (n - k) / (k + 1));
  return row;
}

TEST(Explore, TwoLargeSearchesRunAtOnce) {
  const auto explore = [](Store store) {
    return Explore(toys::Cube{17}, 0, {.store = store, .threads = 3}).layers;
  };
  auto other = std::async(std::launch::async, explore, Store::kHash);
  EXPECT_EQ(explore(Store::kFrontier), PascalsRow(17));
  EXPECT_EQ(explore(Store::kBits), PascalsRow(17));
  EXPECT_EQ(other.get(), PascalsRow(17));
}

TEST(Explore, ChoosesBitsOnlyWhenTheyFitAndPay) {
  EXPECT_EQ(Explore(toys::Cube{14}, 0).store, Store::kBits);
  EXPECT_EQ(Explore(toys::Cube{30}, 0, {.max_depth = 2}).store, Store::kFrontier);
  const ExploreResult vast = Explore(toys::Cube{60}, 0, {.max_depth = 2});
  EXPECT_EQ(vast.store, Store::kFrontier);
  EXPECT_EQ(vast.outcome, Outcome::kDepthLimit);
  EXPECT_EQ(vast.layers, (std::vector<uint64_t>{1, 60, 1770}));
  EXPECT_EQ(Explore(toys::Cube{60}, 0, {.store = Store::kBits}).outcome, Outcome::kMemoryLimit);
  // It has layers that are worth a scan, but stops too soon to repay one.
  EXPECT_EQ(Explore(toys::Cube{20}, 0, {.max_depth = 4}).store, Store::kFrontier);
}

// A ring of states, with two moves from each.
struct FewMoves : toys::Cube {
  void Successors(State state, auto&& visit) const {
    for (const State next : {state + 1, state - 1}) visit(next % RankCount());
  }
};

TEST(Explore, KeepsTheFrontierForStatesWithFewMovesAndNoBlocks) {
  const ExploreResult table = Explore(FewMoves{{11}}, 0);
  EXPECT_GT(std::ranges::max(table.layers), 1);  // Which is worth a scan of 2,048 bits.
  EXPECT_EQ(table.store, Store::kFrontier);
}

struct Counter {
  using State = std::array<uint8_t, 3>;

  static void Successors(State state, auto&& visit) {
    visit(State{static_cast<uint8_t>(state[0] + 1), 1, 2});
  }
};

TEST(Explore, RefusesAStoreThatThePuzzleCannotUse) {
  const Counter::State start{0, 1, 2};
  EXPECT_EQ(Explore(Counter(), start).layers, std::vector<uint64_t>(256, 1));
  EXPECT_TRUE(test::Throws<std::invalid_argument>(
      [&] { Explore(Counter(), start, {.store = Store::kFrontier}); }, {"kReversible"}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>(
      [&] { Explore(Counter(), start, {.store = Store::kBits}); }, {"Unrank"}));
}

}  // namespace
}  // namespace fanout
