// The bit store's moves on whole blocks, against a plain search.
#include "reference/blocks.h"

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "stores/bits/shuffle_tables.h"
#include "support/expect_layers.h"
#include "support/helpers.h"

namespace fanout {
namespace {

using ReversibleBlocks = reference::WithBlocks<reference::Reversible>;

TEST(Blocks, OfEverySizeGiveTheLayersOfRandomGraphs) {
  for (const unsigned size : {1U, 2U, 7U, 63U, 64U, 65U, 120U, 127U, 128U}) {
    SCOPED_TRACE(size);
    std::mt19937 random(size);
    const size_t blocks = 1 + (random() % (2000 / size));
    const auto undirected = reference::RandomBlockGraph(random, blocks, size, true);
    test::ExpectRightLayers(ReversibleBlocks(undirected), Store::kBits, size);
    test::ExpectRightLayers(ReversibleBlocks(undirected), Store::kAuto, size);
    const auto directed = reference::RandomBlockGraph(random, blocks, size, false);
    test::ExpectRightLayers(reference::WithBlocks<reference::ForwardOnly>(directed), Store::kBits,
                            size);
  }
}

// A processor with AVX2 takes the tables only for shuffles that cannot be undone.
TEST(Blocks, TablesShuffleBackwardToo) {
  std::mt19937 random(1);
  const auto made = reference::RandomBlockGraph(random, 1, 127, true);
  const ReversibleBlocks puzzle(made);
  const internal::PuzzleAdapter adapter(puzzle);
  const SearchOptions options;
  internal::SearchContext context(adapter, options, {});
  const internal::ShuffleTables<2> tables(context, made.shuffles, internal::Direction::kBackward);
  for (size_t index = 0; index < made.shuffles.size(); ++index) {
    const std::array<uint64_t, 2> words{random() * random(), random() * random() / 2};
    const auto moved = tables.Apply(index, internal::BlockBits<2>::At(words.data()));
    for (size_t place = 0; place < 127; ++place) {
      const int image = made.shuffles[index][place];
      const uint64_t bit =
          image == kNoPlace ? 0 : words[static_cast<size_t>(image / 64)] >> (image % 64);
      EXPECT_EQ((moved.words[place / 64] >> (place % 64)) & 1, bit & 1);
    }
  }
}

TEST(Blocks, TakeFarFewerMovesThanStates) {
  std::mt19937 random(1);
  const auto made = reference::RandomBlockGraph(random, 50, 128, true);
  const auto by_state = Explore(reference::Reversible{{&made.graph}}, 0, {.store = Store::kBits});
  const auto by_block = Explore(ReversibleBlocks(made), 0, {.store = Store::kBits});
  EXPECT_EQ(by_block.layers, by_state.layers);
  EXPECT_LT(by_block.cost.successors, by_state.cost.successors / 5);
}

TEST(Blocks, ThatAreWrongAreCaught) {
  using reference::BlockGraph;
  const auto expect_caught = [](const std::string& words, void (*spoil)(BlockGraph&)) {
    std::mt19937 random(1);
    BlockGraph made = reference::RandomBlockGraph(random, 5, 12, true);
    spoil(made);
    EXPECT_TRUE(test::Throws<std::logic_error>(
        [&] { Explore(ReversibleBlocks(made), 0, {.store = Store::kBits}); },
        {"RankBlocks", words}));
  };
  expect_caught("no shuffle", [](BlockGraph& made) { made.shuffles.clear(); });
  expect_caught("it has 7", [](BlockGraph& made) { made.shuffles[0].resize(7); });
  expect_caught("it has 0", [](BlockGraph& made) { made.shuffles[0].clear(); });
  expect_caught("differ in length", [](BlockGraph& made) { made.shuffles[3].pop_back(); });
  expect_caught("place 12", [](BlockGraph& made) { made.shuffles[3][0] = 12; });
  expect_caught("place -2", [](BlockGraph& made) { made.shuffles[3][0] = -2; });
  expect_caught("does not exist", [](BlockGraph& made) { made.moves[0].emplace_back(5, 0); });
  expect_caught("does not exist", [](BlockGraph& made) { made.moves[0].emplace_back(0, 8); });
  expect_caught("not those of Successors",
                [](BlockGraph& made) { std::swap(made.shuffles[2], made.shuffles[3]); });
}

}  // namespace
}  // namespace fanout
