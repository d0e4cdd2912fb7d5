// Searches that are stopped, go on, and move from one store to another.
#include <atomic>
#include <bit>
#include <map>
#include <random>
#include <ranges>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/blocks.h"
#include "reference/graph.h"
#include "reference/weighted_graph.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

using reference::Vertex;

std::map<std::string, std::string> FilesIn(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    files[entry.path().string()] = entry.is_directory() ? "" : test::Read(entry.path());
  return files;
}

Store AnyStore(std::mt19937& random, bool is_reversible) {
  const std::array stores{Store::kAuto, Store::kHash, Store::kBits, Store::kDisk, Store::kFrontier};
  return stores[random() % (stores.size() - (is_reversible ? 0 : 1))];
}

// Each run goes a few levels deeper, in another store and on other threads.
template <typename P>
void ExpectRightLayersBitByBit(const P& puzzle, unsigned seed) {
  std::mt19937 random(seed);
  const test::TempFolder folder;
  const std::vector<Vertex> starts{1, 2};
  const std::vector<uint64_t> expected = reference::LayerSizes(*puzzle.graph, starts);
  const std::array tunings{internal::Tuning(), toys::kSwitching, toys::kAlwaysParallel};
  ExploreResult table{.outcome = Outcome::kDepthLimit};
  for (int depth = 1; table.outcome == Outcome::kDepthLimit; depth += 1 + (depth / 3)) {
    const SearchOptions options{.max_depth = depth,
                                .store = AnyStore(random, internal::Capabilities<P>::kReversible),
                                .threads = 1 + static_cast<int>(random() % 3),
                                .checkpoint = folder / "c"};
    const uint64_t saved = table.states;
    table = internal::FindLayers(puzzle, std::span(starts), options, {}, tunings[random() % 3]);
    ASSERT_EQ(table.cost.resumed_states, saved);
    ASSERT_TRUE(std::ranges::equal(table.layers, expected | std::views::take(depth + 1)));
  }
  EXPECT_EQ(table.outcome, Outcome::kExhausted);
  EXPECT_EQ(FilesIn(folder / "c/rank-0").size(), 1) << "only the lock is still needed";
}

TEST(SearchCheckpoint, GoesDeeperInAnyStoreOnAnyThreads) {
  for (unsigned seed = 0; seed < 28; seed += test::kSweepStep) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const reference::Graph directed = reference::RandomGraph(random, 300, false);
    ExpectRightLayersBitByBit(reference::ForwardOnly{&directed}, seed);
    const auto blocks = reference::RandomBlockGraph(random, 9, seed % 2 == 0 ? 120 : 50, true);
    ExpectRightLayersBitByBit(reference::WithBlocks<reference::Reversible>(blocks), seed);
  }
}

// It cannot go back, so no store looks at any state outside the layer that it expands.
struct OneWayCube : toys::Cube {
  static constexpr bool kReversible = false;
};

TEST(SearchCheckpoint, LosesOnlyTheLevelUnderWayAndShowsAVisitorEveryLayer) {
  for (const Store store : {Store::kHash, Store::kBits, Store::kDisk}) {
    const test::TempFolder folder;
    const SearchOptions options{.store = store, .threads = 2, .checkpoint = folder / "c"};
    std::vector<uint64_t> shown;
    const auto visit = [&](const Layer<uint64_t>& layer) {
      layer.ForEach([&](uint64_t state) { EXPECT_EQ(std::popcount(state), layer.depth()); });
      shown.push_back(layer.size());
    };
    const auto fail = [&](uint64_t state) {
      if (!shown.empty() && state == 0b11111) throw std::domain_error("from the puzzle");
    };
    EXPECT_THROW(Explore(OneWayCube{{8, fail}}, 0, options, visit), std::domain_error);
    shown.clear();
    const ExploreResult table = Explore(OneWayCube{{8}}, 0, options, visit);
    EXPECT_EQ(shown, (std::vector<uint64_t>{1, 8, 28, 56, 70, 56, 28, 8, 1}));
    EXPECT_EQ(table.cost.successors, 8 * (56 + 28 + 8 + 1));
  }
}

TEST(SearchCheckpoint, MovesToDiskWhenMemoryRunsOut) {
  const test::TempFolder folder;
  std::atomic<bool> has_room = false;
  const auto run_out_once = [&](uint64_t /*state*/) {
    if (std::filesystem::exists(folder / "c/rank-0/3.layer") && !has_room.exchange(true))
      throw std::bad_alloc();
  };
  const toys::Cube cube{10, run_out_once};
  for (const Store store : {Store::kHash, Store::kFrontier, Store::kBits}) {
    const ExploreResult table = Explore(cube, 0, {.store = store, .checkpoint = folder / "c"});
    EXPECT_EQ(table.layers, Explore(toys::Cube{10}, 0).layers);
    EXPECT_EQ(table.store, Store::kDisk);
    std::filesystem::remove_all(folder / "c");
    has_room = false;
  }
  const auto found = ShortestPath(cube, 0, 1023, {.checkpoint = folder / "c"});
  EXPECT_EQ(found.path, ShortestPath(toys::Cube{10}, 0, 1023).path);
  EXPECT_EQ(found.store, Store::kDisk);
}

TEST(SearchCheckpoint, APathIsTheSameHoweverItsSearchWasCutUp) {
  for (unsigned seed = 0; seed < 90; seed += test::kSweepStep) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const reference::Graph graph = reference::RandomGraph(random, 120, false);
    const auto distances = reference::AllDistances(graph);
    const reference::Directed puzzle{{&graph}, &distances};
    const test::TempFolder folder;
    SearchOptions options{.algorithm = seed % 2 == 0 ? Algorithm::kBfs : Algorithm::kBidirectional,
                          .use_bound = seed % 3 != 0};
    const auto whole = ShortestPath(puzzle, 0, 30, options);
    options.checkpoint = folder / "c";
    for (const int max_depth : {2, 5, 3, 9, kNoDepthLimit, 4, kNoDepthLimit}) {
      options.max_depth = max_depth;
      options.store = random() % 2 == 0 ? Store::kHash : Store::kDisk;
      const auto found = ShortestPath(puzzle, 0, 30, options);
      if (whole.moves && whole.moves <= max_depth) {
        ASSERT_EQ(found.moves, whole.moves);
      } else {
        ASSERT_FALSE(found.moves);
        ASSERT_LE(found.moves_at_least, whole.moves.value_or(kUnreachable));
      }
      if (max_depth == kNoDepthLimit) {
        EXPECT_EQ(std::tie(found.outcome, found.path, found.states),
                  std::tie(whole.outcome, whole.path, whole.states));
      }
    }
  }
}

TEST(SearchCheckpoint, RefusesAnotherQuestionAndChangesNothing) {
  const test::TempFolder folder;
  const SearchOptions options{
      .max_depth = 3, .checkpoint = folder / "c", .checkpoint_name = "a\nb"};
  Explore(toys::Cube{8}, 0, options);
  const auto before = FilesIn(folder / "c");
  const std::vector<std::pair<std::function<void()>, std::string>> others{
      {[&] { Explore(toys::Cube{9}, 0, options); }, "moves"},
      {[&] { Explore(toys::Cube{8}, 1, options); }, "starts"},
      {[&] { Explore(OneWayCube{{8}}, 0, options); }, "moves"},
      {[&] { Explore(toys::Cube{8}, 0, {.checkpoint = folder / "c"}); }, "a table of \"a?b\""},
      {[&] { Explore(toys::Cube{8}, 0, options, [](const auto&) {}); }, "visitor"},
      {[&] { ShortestPath(toys::Cube{8}, 0, 1, options); }, "not a path"}};
  for (const auto& [search, words] : others)
    EXPECT_TRUE(test::Throws<std::invalid_argument>(search, {"another search", words}));
  EXPECT_EQ(FilesIn(folder / "c"), before);
}

TEST(SearchCheckpoint, RefusesWhatItCannotSave) {
  const test::TempFolder folder;
  const auto refuses = [](const auto& puzzle, const SearchOptions& options, const char* why) {
    return test::Throws<std::invalid_argument>([&] { ShortestPath(puzzle, 0, 1, options); }, {why});
  };
  EXPECT_TRUE(refuses(toys::Cube{3}, {.store = Store::kDisk}, "needs a checkpoint"));
  for (const Algorithm algorithm : {Algorithm::kAStar, Algorithm::kIdaStar})
    EXPECT_TRUE(
        refuses(toys::Cube{3}, {.algorithm = algorithm, .checkpoint = folder / "c"}, "bfs"));
  std::mt19937 random(1);
  const reference::WeightedGraph graph(random, 10, 1, 5);
  EXPECT_TRUE(refuses(reference::Weighted{{&graph}}, {.checkpoint = folder / "c"}, "no costs"));
  EXPECT_FALSE(std::filesystem::exists(folder / "c"));
}

// A few bits of a zstd frame mean nothing, and those may change unnoticed.
TEST(SearchCheckpoint, NoChangedOrMissingByteGivesAWrongAnswer) {
  for (const Store store : {Store::kFrontier, Store::kBits, Store::kDisk}) {
    const test::TempFolder folder;
    const SearchOptions options{
        .max_depth = 3, .store = store, .threads = 1, .checkpoint = folder / "c"};
    const std::vector<uint64_t> layers = Explore(toys::Cube{5}, 0, options).layers;
    const auto files = FilesIn(folder / "c");
    for (const auto& [path, bytes] : files) {
      size_t unnoticed = 0;
      for (size_t at = 0; at < bytes.size(); at += test::kSweepStep) {
        test::Write(path, bytes.substr(0, at));
        EXPECT_THROW(Explore(toys::Cube{5}, 0, options), std::exception) << path << at;
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
        test::Write(path, changed);
        if (!test::Throws<std::runtime_error>([&] { Explore(toys::Cube{5}, 0, options); },
                                              {"damaged"})) {
          ++unnoticed;
          std::filesystem::copy(folder / "c", folder / "copy",
                                std::filesystem::copy_options::recursive);
          EXPECT_EQ(Explore(toys::Cube{5}, 0, {.checkpoint = folder / "copy"}).states, 32);
          std::filesystem::remove_all(folder / "copy");
        }
        test::Write(path, bytes);
      }
      EXPECT_LE(unnoticed, 2) << path;
    }
    EXPECT_EQ(FilesIn(folder / "c"), files);
    EXPECT_EQ(Explore(toys::Cube{5}, 0, options).layers, layers);
  }
}

}  // namespace
}  // namespace fanout
