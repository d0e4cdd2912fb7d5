// Distance tables, against a plain solver; and their files.
#include "fanout/distance_table.h"

#include <gtest/gtest.h>

#include "reference/weighted_graph.h"
#include "support/helpers.h"
#include "support/source_folder.h"
#include "support/toys.h"

namespace fanout {
namespace {

template <typename P>
void ExpectDistances(const P& puzzle, const std::vector<reference::Vertex>& goals, int max_depth) {
  const std::vector<int> expected = puzzle.graph->DistancesTo(goals);
  const TableResult<P> built = BuildDistanceTable(puzzle, goals, {.max_depth = max_depth});
  if (!built.table) FAIL();
  const test::TempFolder folder;
  built.table->Save(folder / "t", "");
  EXPECT_TRUE(LoadDistanceTable(puzzle, goals, folder / "t", "").table);
  for (reference::Vertex vertex = 0; vertex < expected.size(); ++vertex) {
    const bool is_within = expected[vertex] <= max_depth && expected[vertex] != kUnreachable;
    EXPECT_EQ(built.table->Distance(vertex),
              is_within ? std::optional(expected[vertex]) : std::nullopt);
    EXPECT_LE(built.table->Bound(vertex), expected[vertex]);
    EXPECT_GE(built.table->Bound(vertex),
              std::min<int64_t>(expected[vertex], int64_t{max_depth} + 1));
  }
}

TEST(DistanceTable, HasTheDistancesToTheGoalsOnRandomGraphs) {
  for (unsigned seed = 0; seed < 100; seed += test::kSweepStep) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const reference::WeightedGraph plain(random, 60, 1, 1);
    const reference::WeightedGraph weighted(random, 60, 0, seed % 2 == 0 ? 2 : 200);
    for (const int max_depth : {0, 3, 300, kNoDepthLimit}) {
      ExpectDistances(reference::Labelled{&plain}, {5, 40}, max_depth);
      ExpectDistances(reference::Weighted{{&weighted}}, {5, 40}, max_depth);
    }
  }
}

TEST(DistanceTable, IsTheSameFromEveryStoreOnManyThreads) {
  const test::TempFolder folder;
  for (const StoreInfo& info : Stores()) {
    const auto built =
        BuildDistanceTable(toys::Cube{17}, 0, folder.ForStore({.store = info.store, .threads = 3}));
    if (!built.table) FAIL();
    for (uint64_t state = 0; state < 1U << 17; ++state)
      ASSERT_EQ(built.table->Bound(state), std::popcount(state));
  }
}

TEST(DistanceTable, IsNotThereAfterALimit) {
  const auto large = BuildDistanceTable(toys::Cube{40}, 0, {.memory_limit = size_t{1} << 30});
  EXPECT_EQ(std::pair(large.outcome, large.table.has_value()),
            std::pair(Outcome::kMemoryLimit, false));
  const auto late = BuildDistanceTable(toys::Cube{12}, 0, {.time_limit = Seconds(0)});
  EXPECT_EQ(std::pair(late.outcome, late.table.has_value()), std::pair(Outcome::kTimeLimit, false));
}

TEST(DistanceTable, SumsStayUnreachable) {
  EXPECT_EQ(SumOfBounds({3, 4, 5}), 12);
  EXPECT_EQ(SumOfBounds({kUnreachable, 1, kUnreachable}), kUnreachable);
}

// Going up costs five, and going down one.
struct Hill {
  using State = uint32_t;
  using MoveLabel = int;
  static constexpr bool kReversible = true;

  static int MoveCost(int cost) { return cost; }
  static void Successors(State at, auto&& visit) {
    visit(at + 1, 5, at < 9);
    visit(at - 1, 1, at > 0);
  }

  static uint64_t RankCount() { return 10; }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
};

struct HillWithPredecessors : Hill {
  static void Predecessors(State at, auto&& visit) {
    visit(at + 1, 1, at < 9);
    visit(at - 1, 5, at > 0);
  }
};

TEST(DistanceTable, DoesNotTakeAMoveBackToCostTheSame) {
  EXPECT_TRUE(
      test::Throws<std::logic_error>([] { BuildDistanceTable(Hill(), 9); }, {"differ in cost"}));
  const auto built = BuildDistanceTable(HillWithPredecessors(), 9);
  if (!built.table) FAIL();
  EXPECT_EQ(built.table->Distance(0), 45);
}

// Its distances outgrow a byte, and a wall cuts off the far end.
struct Corridor {
  using State = uint32_t;
  static constexpr bool kReversible = true;

  void Successors(State at, auto&& visit) const {
    visit(at - 1, at > 0 && at != wall);
    visit(at + 1, at + 1 < length && at + 1 != wall);
  }

  uint64_t RankCount() const { return length; }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  uint32_t length = 300;
  uint32_t wall = 290;
};

const std::filesystem::path kVersionOne = test::SourceFolder() / "tests/fixtures/v1-corridor.table";

TEST(TableFile, OfVersionOneOpensWholeAndIsWhatIsWritten) {
  const auto loaded = LoadDistanceTable(Corridor(), 0, kVersionOne, "corridor");
  const auto built = BuildDistanceTable(Corridor(), 0);
  if (!loaded.table || !built.table) FAIL();
  for (int at = 0; at < 300; ++at) {
    EXPECT_EQ(loaded.table->Bound(static_cast<uint32_t>(at)), at < 290 ? at : kUnreachable);
  }
  const test::TempFolder folder;
  EXPECT_EQ(built.table->Save(folder / "t", "corridor", {.time_limit = Seconds(0)}),
            Outcome::kTimeLimit);
  EXPECT_FALSE(std::filesystem::exists(folder / "t"));
  EXPECT_EQ(built.table->Save(folder / "t", "corridor"), Outcome::kExhausted);
  EXPECT_EQ(test::Read(folder / "t"), test::Read(kVersionOne));
}

TEST(TableFile, KeepsItsDepthLimit) {
  const test::TempFolder folder;
  if (const auto table = BuildDistanceTable(Corridor(), 0, {.max_depth = 9}).table)
    table->Save(folder / "t", "");
  const auto loaded = LoadDistanceTable(Corridor(), 0, folder / "t", "");
  if (!loaded.table) FAIL();
  EXPECT_EQ(loaded.outcome, Outcome::kDepthLimit);
  EXPECT_EQ(loaded.table->Distance(10), std::nullopt);
  EXPECT_EQ(loaded.table->Bound(200), 10);
}

TEST(TableFile, OfAnotherPuzzleIsRefused) {
  const auto is_refused = [](Corridor puzzle, uint32_t goal, std::string_view name,
                             const std::string& why) {
    return test::Throws<std::invalid_argument>(
        [&] { LoadDistanceTable(puzzle, goal, kVersionOne, name); },
        {"v1-corridor.table is another puzzle's", why});
  };
  EXPECT_TRUE(is_refused({}, 0, "hall", "names"));
  EXPECT_TRUE(is_refused({.length = 301}, 0, "corridor", "ranks"));
  EXPECT_TRUE(is_refused({}, 1, "corridor", "goals"));
  EXPECT_TRUE(is_refused({.wall = 291}, 0, "corridor", "moves"));
}

TEST(TableFile, WithAnyDamageIsRefused) {
  const test::TempFolder folder;
  const std::string whole = test::Read(kVersionOne);
  const auto is_refused = [&](const std::string& bytes, const std::string& why) {
    test::Write(folder / "t", bytes);
    return test::Throws<std::exception>(
        [&] { LoadDistanceTable(Corridor(), 0, folder / "t", "corridor"); }, {why});
  };
  for (size_t at = 0; at < whole.size(); at += test::kSweepStep) {
    std::string changed = whole;
    changed[at] ^= 16;
    EXPECT_TRUE(is_refused(changed, at < 12   ? "is not a fanout"
                                    : at < 16 ? "newer fanout"
                                              : "damaged"))
        << at;
    EXPECT_TRUE(is_refused(whole.substr(0, at), at < 12 ? "is not a fanout" : "cut short")) << at;
  }
  EXPECT_TRUE(is_refused(whole + '\n', "more after its end"));
}

}  // namespace
}  // namespace fanout
