// Symmetric tables, against a plain search of the same colours.
#include <map>
#include <random>

#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include "support/helpers.h"
#include "support/source_folder.h"
#include "twisty/guide/symmetric_table.h"
#include "twisty/rules/named_moves.h"
#include "twisty/symmetry/symmetric_distances.h"

namespace fanout::twisty::internal {
namespace {

struct CubeModel {
  // `edges` is what Solved says of them.
  explicit CubeModel(const MoveChoice& choice = {},
                     const std::string& edges = "1 2 3 4 5 6 7 8 9 10 11 12")
      : definition(ParseDefinition(absl::StrReplaceAll(
            test::Read(test::SourceFolder() / "puzzles/twisty/examples/3x3x3.tws"),
            {{"1 2 3 4 5 6 7 8 9 10 11 12\nCENTRES", edges + "\nCENTRES"}}))),
        moves(ChooseMoves(definition, choice).transforms),
        reduction(definition, moves),
        plans(PlanSymmetricTables(reduction.model(), kMostTables, 1e9).value()) {}

  Definition definition;
  std::vector<Transform> moves;
  Reduction reduction;
  std::vector<SymmetricPlan> plans;
};

TEST(Symmetries, AreFoundFromTheMovesAndTheSolvedPosition) {
  const auto count = [](const CubeModel& cube) {
    return cube.plans.at(0).puzzle->symmetries.all.size();
  };
  EXPECT_EQ(count(CubeModel()), 48);
  EXPECT_EQ(count(CubeModel({.quarter_turns = true})), 48);
  EXPECT_EQ(count(CubeModel({{"U,R,F"}})), 6);
  EXPECT_EQ(count(CubeModel({{"U,D,R,L"}})), 16);
  EXPECT_EQ(count(CubeModel({}, "1 2 3 4 5 5 5 5 5 5 5 5\n0 0 0 0 ? ? ? ? ? ? ? ?")), 8);
}

// The distances near the solved position, of the colours that a view sees. It uses no symmetry.
std::map<std::string, int> PlainDistances(const SymmetricPlan& plan, size_t view, int depth,
                                          auto colours_of) {
  using Maps = std::array<StickerMap, 2>;
  const TwoOrbits& orbits = plan.puzzle->orbits;
  std::vector<Maps> layer{plan.puzzle->symmetries.all.front().images};
  std::map<std::string, int> distances{{colours_of(layer.front(), view), 0}};
  for (int distance = 1; distance <= depth; ++distance) {
    for (const Maps& maps : std::exchange(layer, {})) {
      for (size_t move = 0; move < orbits[0].moves().size(); ++move) {
        const Maps next{Permuted(maps[0], orbits[0].moves()[move]),
                        Permuted(maps[1], orbits[1].moves()[move])};
        if (distances.emplace(colours_of(next, view), distance).second) layer.push_back(next);
      }
    }
  }
  return distances;
}

void ExpectRightDistances(const CubeModel& cube, const SymmetricPlan& plan) {
  constexpr int kPlainDepth = 3;
  const auto colours_of = [&](const std::array<StickerMap, 2>& maps, size_t view) {
    std::string colours;
    for (const auto& [orbit, colouring] : plan.parts) {
      const Colouring seen = Permuted(
          Permuted(colouring, plan.puzzle->symmetries.all[view].images[orbit]), maps[orbit]);
      colours.append(seen.begin(), seen.end());
    }
    return colours;
  };
  const auto views = ViewsOfNewTable(plan, "", {.threads = 3});
  std::mt19937 random(1);
  for (size_t i = 0; i < views.size(); ++i) {
    const std::map<std::string, int> plain =
        PlainDistances(plan, plan.views[i], kPlainDepth, colours_of);
    for (size_t walk = 0; walk < 42; walk += test::kSweepStep) {
      Position position = cube.definition.solved;
      Lookup lookup = views[i]->Find(cube.reduction.model().solved);
      for (int moves = 1; moves <= 24; ++moves) {
        const auto move = static_cast<uint16_t>(random() % cube.moves.size());
        position = Apply(position, cube.moves[move]);
        views[i]->Locate(lookup.rank, {&move, 1}, &lookup.rank);
        views[i]->Read(lookup.distance, {&lookup.rank, 1}, &lookup.distance);
        // Find() walks to the goal, and a step changes the other by at most one: so both are exact.
        const Cells cells = cube.reduction.CellsOf(position).value();
        ASSERT_EQ(lookup.distance, views[i]->Find(cells).distance);
        ASSERT_LE(lookup.distance, moves);
        const auto& orbits = plan.puzzle->orbits;
        const auto known =
            plain.find(colours_of({orbits[0].MapOf(cells), orbits[1].MapOf(cells)}, plan.views[i]));
        ASSERT_EQ(std::min(lookup.distance, kPlainDepth + 1),
                  known == plain.end() ? kPlainDepth + 1 : known->second);
      }
    }
  }
}

TEST(SymmetricTables, HaveTheDistancesOfEachView) {
  const auto check = [](const CubeModel& cube) {
    ASSERT_FALSE(cube.plans.empty());
    ExpectRightDistances(cube, cube.plans.front());
    for (const SymmetricPlan& plan : std::span(cube.plans).subspan(1)) {
      if (test::kSweepStep == 1 && plan.work_to_build < 5e7) ExpectRightDistances(cube, plan);
    }
  };
  check(CubeModel());
  check(CubeModel({{"U,R,F"}, true}));
  if (test::kSweepStep > 1) return;
  check(CubeModel({.quarter_turns = true}));
  check(CubeModel({{"U,R"}}));
  check(CubeModel({{"U,D,R2,L2,F2,B2"}}));
  check(CubeModel({{"U,R,M"}}));
  check(CubeModel({}, "1 2 3 4 5 5 5 5 5 5 5 5\n0 0 0 0 ? ? ? ? ? ? ? ?"));
}

// The first phase of Kociemba's two-phase algorithm, from hkociemba/RubiksCube-TwophaseSolver.
TEST(SymmetricTables, HaveThePublishedNumberOfClasses) {
  if (test::kSweepStep > 1) GTEST_SKIP();
  const CubeModel cube;
  const auto plan = std::ranges::find_if(cube.plans, [](const SymmetricPlan& own) {
    return own.puzzle->orbits[own.parts[0].orbit].Arrangements(own.parts[0].colouring) ==
           2048 * 495;
  });
  ASSERT_NE(plan, cube.plans.end());
  TableWork work({});
  const SymmetricRanks ranks(*plan, work);
  EXPECT_EQ(ranks.rows(), 64'430);
  EXPECT_EQ(ranks.columns().size(), 2187);
}

// If this fails, the entries have moved: give RulesOfTable() a new version, and add its fixture.
TEST(SymmetricTables, AreCachedAsInTheFixture) {
  const test::TempFolder folder;
  const CubeModel cube;
  const std::string rules = RulesOfTable(cube.reduction.model(), cube.plans.front());
  ViewsOfNewTable(cube.plans.front(), rules, {.cache = {folder / "cache"}});
  const std::filesystem::path saved = *std::filesystem::directory_iterator(folder / "cache");
  const std::filesystem::path fixture =
      test::SourceFolder() / "tests/fixtures/cache-1" / saved.filename();
  EXPECT_TRUE(test::Read(saved) == test::Read(fixture));
  const auto written = last_write_time(saved);
  std::filesystem::create_hard_link(saved, folder / "link");
  ViewsOfNewTable(cube.plans.front(), rules, {.cache = {folder / "cache"}});
  EXPECT_EQ(hard_link_count(saved), 2);  // It was read, and not replaced.
  EXPECT_GE(last_write_time(saved), written);
}

}  // namespace
}  // namespace fanout::twisty::internal
