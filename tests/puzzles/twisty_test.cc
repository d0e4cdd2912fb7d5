// Twisty puzzles' tables and solutions, against a plain search and published counts.
#include "reference/twisty.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <gtest/gtest.h>

#include "reference/published.h"
#include "support/helpers.h"
#include "support/source_folder.h"
#include "twisty/guide/pattern_choice.h"
#include "twisty/guide/pattern_table.h"
#include "twisty/model/reachability.h"
#include "twisty/rules/named_moves.h"

namespace fanout::twisty {
namespace {

using Layers = std::vector<uint64_t>;

std::string ExampleText(const std::string& name) {
  return test::Read(test::SourceFolder() / "puzzles/twisty/examples" / (name + ".tws"));
}

reference::Twisty RandomPuzzle(std::mt19937& random) {
  const std::vector<std::vector<std::pair<int, int>>> shapes{
      {{7, 1}}, {{4, 3}}, {{5, 2}}, {{3, 4}, {3, 1}}, {{4, 1}, {4, 1}, {1, 3}}, {{2, 6}, {3, 2}}};
  return {random, shapes[random() % shapes.size()]};
}

Layers LayersIn(const std::map<reference::Twisty::Row, reference::Twisty::Found>& all) {
  Layers layers;
  for (const auto& [row, found] : all) {
    layers.resize(std::max(layers.size(), static_cast<size_t>(found.distance) + 1));
    ++layers[static_cast<size_t>(found.distance)];
  }
  return layers;
}

TEST(Twisty, EveryStoreFindsTheLayersOfRandomPuzzles) {
  const test::TempFolder folder;
  for (unsigned seed = 0; seed < 140; seed += test::kSweepStep) {
    std::mt19937 random(seed);
    const reference::Twisty made = RandomPuzzle(random);
    SCOPED_TRACE(made.Text());
    const MoveChoice choice{.quarter_turns = seed % 2 == 0};
    const Layers expected = LayersIn(made.Search(choice.quarter_turns));
    for (const Store store : {Store::kAuto, Store::kHash, Store::kBits, Store::kDisk}) {
      const SearchOptions options = folder.ForStore({.store = store, .threads = 2});
      EXPECT_EQ(CountLayers(Puzzle(made.Text()), choice, options).layers, expected);
    }
  }
}

void ExpectSolves(const Puzzle& puzzle, const Position& start, const Solution& solution) {
  ASSERT_EQ(solution.path.size(), solution.move_names.size() + 1);
  EXPECT_EQ(solution.path.front(), start);
  EXPECT_EQ(solution.path.back(), puzzle.Solved());
  std::string undoing;
  for (const std::string& name : solution.move_names)
    undoing.insert(0, (name.ends_with('\'') ? name.substr(0, name.size() - 1) : name + '\'') + ' ');
  EXPECT_EQ(puzzle.After(undoing), start);
}

TEST(Twisty, EveryAlgorithmSolvesAndCountsRandomPositions) {
  int unsolvable = 0;
  for (unsigned seed = 0; seed < 420; seed += test::kSweepStep) {
    std::mt19937 random(seed);
    const reference::Twisty made = RandomPuzzle(random);
    SCOPED_TRACE(made.Text());
    const Puzzle puzzle(made.Text());
    const auto all = made.Search(seed % 2 == 1);
    Solver solver(puzzle, {.quarter_turns = seed % 2 == 1});
    for (int trial = 0; trial < 6; ++trial) {
      const auto row = made.Disturbed(
          std::next(all.begin(), static_cast<ptrdiff_t>(random() % all.size()))->first, random);
      const Position start = reference::Twisty::PositionOf(row);
      const auto found = all.find(row);
      unsolvable += found == all.end() ? 1 : 0;
      for (const Algorithm algorithm :
           {Algorithm::kAuto, Algorithm::kBidirectional, Algorithm::kAStar, Algorithm::kIdaStar}) {
        // Tables know nothing of Illegal, so a walk is weak there, and may take very long.
        if (made.has_illegal() && algorithm == Algorithm::kIdaStar &&
            (found == all.end() || found->second.distance > 6))
          continue;
        const SearchOptions options{
            .algorithm = algorithm, .threads = 1, .count_paths = trial % 2 == 0};
        const Solution solution = solver.Solve(start, options);
        if (found == all.end()) {
          EXPECT_EQ(solution.outcome, Outcome::kExhausted);
          continue;
        }
        EXPECT_EQ(solution.moves, found->second.distance);
        if (options.count_paths) {
          EXPECT_EQ(solution.paths, std::to_string(found->second.paths));
        }
        ExpectSolves(puzzle, start, solution);
      }
    }
  }
  EXPECT_GT(unsolvable, 10);
}

TEST(Twisty, TablesOfEverySizeAreBounds) {
  for (unsigned seed = 0; seed < 70; seed += test::kSweepStep) {
    std::mt19937 random(seed);
    const reference::Twisty made = RandomPuzzle(random);
    SCOPED_TRACE(made.Text());
    const internal::Definition definition = internal::ParseDefinition(made.Text());
    const internal::Reduction reduction(definition, ChooseMoves(definition, {}).transforms);
    const auto all = made.Search(false);
    for (const double work : {5e3, 3e4, 2e5, 1e9}) {
      const auto patterns = ChoosePatterns(reduction.model(), work).patterns;
      for (const internal::Pattern& pattern : patterns) {
        const internal::PatternTable table(reduction.model(), pattern, "", {.threads = 1});
        for (const auto& [row, found] : all) {
          const auto cells = reduction.CellsOf(reference::Twisty::PositionOf(row)).value();
          const int bound = table.Find(cells).distance;
          ASSERT_LE(bound, found.distance);
          ASSERT_TRUE(bound == found.distance || work < 1e9 || made.has_illegal());
        }
      }
    }
  }
}

TEST(Twisty, ExamplesHaveThePublishedLayers) {
  const Puzzle pocket(ExampleText("2x2x2"));
  EXPECT_EQ(CountLayers(pocket, {{"U", "F", "R"}}).layers, published::kPocketCubeThreeFaces);
  EXPECT_EQ(CountLayers(pocket, {{"U,F,R"}, true}).layers, published::kPocketCubeQuarterTurns);
  EXPECT_EQ(CountLayers(Puzzle(ExampleText("skewb"))).layers, published::kSkewb);
  const auto cube = CountLayers(Puzzle(ExampleText("3x3x3")), {}, {.max_depth = 4});
  EXPECT_EQ(cube.layers, published::kRubiksCube);
  if (test::kSweepStep > 1) return;
  const ExploreResult whole = CountLayers(pocket);
  EXPECT_EQ(whole.layers, published::kPocketCube);
  EXPECT_EQ(whole.store, Store::kBits);
}

TEST(Twisty, NumbersNoMoreThanParityAndTwistsAllow) {
  const auto ranks = [](const std::string& name, const std::string& moves) {
    const internal::Definition definition = internal::ParseDefinition(ExampleText(name));
    const internal::Reduction reduction(definition, ChooseMoves(definition, {{moves}}).transforms);
    const internal::Model model = WithSettledPiecesAlike(reduction.model());
    return internal::PositionRanker(model, WholePattern(model)).count();
  };
  EXPECT_EQ(ranks("2x2x2", "U D F B L R"), 88'179'840);
  EXPECT_EQ(ranks("2x2x2", "U F R"), 3'674'160);
  EXPECT_EQ(ranks("3x3x3", "U F"), 720 * 243 * 5040 / 2);  // No edge can be flipped in its place.
}

TEST(Twisty, StatesOfEverySizeTurnARing) {
  for (const int size : {9, 20, 40, 64, 100, 200, 255}) {
    for (const int sets : {1, 4}) {
      std::vector<int> turn(static_cast<size_t>(size));
      std::iota(turn.begin(), turn.end(), 1);
      std::ranges::rotate(turn, turn.begin() + 1);
      std::string text;
      std::string rows;
      for (int set = 0; set < sets; ++set) {
        text += absl::StrCat("Set S", set, " ", size, " 1\n");
        rows += absl::StrCat("S", set, "\n", absl::StrJoin(turn, " "), "\n");
      }
      const Puzzle ring(text + "Solved\nEnd\nMove T\n" + rows + "End\n");
      const MoveChoice steps{.quarter_turns = true};
      const ExploreResult table = CountLayers(ring, steps);
      EXPECT_EQ(table.states, size);
      EXPECT_EQ(table.layers.size(), 1 + (size / 2));
      for (const Algorithm algorithm : {Algorithm::kBidirectional, Algorithm::kIdaStar}) {
        EXPECT_EQ(Solver(ring, steps).Solve(ring.After("T3"), {.algorithm = algorithm}).move_names,
                  std::vector<std::string>(3, "T'"));
      }
    }
  }
}

TEST(Twisty, PancakesFromAFileHaveThePublishedLayers) {
  const Puzzle pancakes(ExampleText("pancakes"));
  EXPECT_EQ(CountLayers(pancakes, {{"F2 F3 F4 F5 F6 F7 F8 F9"}}).layers, published::Pancakes(9));
}

TEST(Twisty, SolvesACubeTheSameAtAnyThreadCount) {
  const Puzzle cube(ExampleText("3x3x3"));
  const Position start = cube.After("R U2 F' D B2 L' U R2 F");
  const Solution alone = Solver(cube).Solve(start, {.threads = 1});
  EXPECT_EQ(alone.algorithm, Algorithm::kIdaStar);
  EXPECT_EQ(alone.moves, Solver(cube).Solve(start, {.algorithm = Algorithm::kBidirectional}).moves);
  ExpectSolves(cube, start, alone);
  EXPECT_EQ(Solver(cube).Solve(start, {.threads = 3}).move_names, alone.move_names);
}

// twsearch (rokicki/twsearch) finds these lengths too. They are long enough for symmetric tables.
TEST(Twisty, SolvesLongerScramblesAsBothEndsDo) {
  if (test::kSweepStep > 1) GTEST_SKIP();
  const Puzzle cube(ExampleText("3x3x3"));
  Solver solver(cube);
  for (const std::string moves :
       {"F2 U' L' F2 L D' L' D L2 U' B F U'", "D2 F D F' D' F' R2 B' F2 U F2 B U2"}) {
    const Solution solution = solver.Solve(cube.After(moves));
    EXPECT_EQ(solution.moves, 13);
    ExpectSolves(cube, cube.After(moves), solution);
  }
  for (const std::string moves :
       {"R2 L2 U2 D2 F2 B2", "U D R L F B U D", "R U R' U R U2 R' U2", "U D' R L' F B' U D'"}) {
    const Solution plain = solver.Solve(
        cube.After(moves), {.algorithm = Algorithm::kBidirectional, .count_paths = true});
    const Solution guided =
        solver.Solve(cube.After(moves), {.algorithm = Algorithm::kIdaStar, .count_paths = true});
    EXPECT_EQ(std::tie(guided.moves, guided.paths), std::tie(plain.moves, plain.paths));
  }
}

TEST(Twisty, ListsEachLongerSolutionInOneOrder) {
  size_t solutions = 0;
  for (unsigned seed = 0; seed < 560; seed += test::kSweepStep) {
    std::mt19937 random(seed);
    const reference::Twisty made = RandomPuzzle(random);
    SCOPED_TRACE(made.Text());
    const auto all = made.Search(seed % 2 == 1);
    const auto& [row, found] =
        *std::next(all.begin(), static_cast<ptrdiff_t>(random() % all.size()));
    const int slack = std::min(3, 5 - found.distance);
    const std::optional<std::vector<int>> expected =
        made.LengthsOfSolutions(row, found.distance + slack, seed % 2 == 1);
    // What merges is judged without the pieces that no move visibly changes.
    const internal::Definition definition = internal::ParseDefinition(made.Text());
    const internal::Reduction reduction(definition, ChooseMoves(definition, {}).transforms);
    if (slack < 0 || !expected || reduction.model().solved.size() < row.size()) continue;
    const Puzzle puzzle(made.Text());
    const Position start = reference::Twisty::PositionOf(row);
    std::vector<int> lengths;
    const auto note = [&](const Solution& solution) {
      ExpectSolves(puzzle, start, solution);
      lengths.push_back(solution.moves.value());
      return true;
    };
    Solver solver(puzzle, {.quarter_turns = seed % 2 == 1});
    EXPECT_EQ(solver.ListSolutionsWithin(start, slack, note, {.threads = 2}).moves, found.distance);
    EXPECT_EQ(lengths, *expected);
    solutions += lengths.size();
  }
  EXPECT_GT(solutions, 20);
}

TEST(Twisty, SkipsRepeatedOrdersUnlessEverySolutionIsWanted) {
  const Puzzle cube(ExampleText("3x3x3"));
  std::set<std::string> listed;
  const auto note = [&](const Solution& found) {
    return listed.insert(absl::StrJoin(found.move_names, " ")).second;
  };
  EXPECT_EQ(Solver(cube).ListSolutions(cube.After("U D F"), note).paths, "2");
  EXPECT_EQ(listed, std::set<std::string>({"F' U' D'", "F' D' U'"}));
  EXPECT_EQ(Solver(cube).Solve(cube.After("U D F")).move_names,
            std::vector<std::string>({"F'", "U'", "D'"}));
}

TEST(Twisty, ProvesAtOnceThatACubeTakenApartCannotBeSolved) {
  const Puzzle cube(ExampleText("3x3x3"));
  const auto expect_proved = [&](const MoveChoice& moves, void (*spoil)(Position&)) {
    Position start = cube.After("R U R U2 R' U' R2");
    spoil(start);
    const Solution solution = Solver(cube, moves).Solve(start, {.max_depth = 3});
    EXPECT_EQ(solution.outcome, Outcome::kExhausted);
    EXPECT_EQ(solution.states, 0);
  };
  expect_proved({}, [](Position& start) { std::swap(start[8], start[9]); });
  expect_proved({}, [](Position& start) { start[8].orientation ^= 1; });
  expect_proved({}, [](Position& start) { start[4].orientation = 1; });
  expect_proved({{"U", "F"}}, [](Position&) {});
  // These two faces reach only a sixth of the orders of their corners.
  expect_proved({{"U", "R"}},
                [](Position& start) { std::rotate(&start[0], &start[1], &start[3]); });
}

TEST(Twisty, AMoveThatShiftsOnlyIdenticalPiecesStillLeadsOn) {
  const Puzzle puzzle(
      "Set P 3 1\nSolved\nP\n1 2 2\nEnd\nMove A\nP\n2 1 3\nEnd\nMove B\nP\n1 3 2\nEnd");
  EXPECT_EQ(Solver(puzzle).Solve(puzzle.After("A B")).moves, 2);
}

TEST(Twisty, ASolvablePositionNeedsNoExactGroupTest) {
  std::vector<int> turn(160);
  std::iota(turn.begin(), turn.end(), 1);
  std::vector<int> flip = turn;
  std::ranges::rotate(turn, turn.begin() + 1);
  std::reverse(flip.begin(), flip.begin() + 4);
  const internal::Definition ring = internal::ParseDefinition(
      absl::StrCat("Set P 160 1\nSolved\nEnd\nMove T\nP\n", absl::StrJoin(turn, " "),
                   "\nEnd\nMove F\nP\n", absl::StrJoin(flip, " "), "\nEnd"));
  const auto moves = ChooseMoves(ring, {.quarter_turns = true}).transforms;
  const internal::Reduction reduction(ring, moves);
  const internal::Cells start = reduction.CellsOf(Apply(ring.solved, moves.back())).value();
  int steps = 0;
  EXPECT_TRUE(internal::GroupTest(reduction.model()).MayBeReachable(start, [&](size_t /*bytes*/) {
    ++steps;
  }));
  EXPECT_LT(steps, 100'000);
}

TEST(Twisty, AWalkEndsWhereIllegalShutsItIn) {
  const Puzzle puzzle(
      "Set P 3 1\nSolved\nEnd\nMove A\nP\n2 1 3\nEnd\nMove B\nP\n1 3 2\nEnd\n"
      "Illegal P 2 1 3\n");
  const Position start = puzzle.ParseScrambles("Scramble\nP\n3 2 1\nEnd\n")[0].position;
  EXPECT_EQ(Solver(puzzle).Solve(start, {.algorithm = Algorithm::kIdaStar}).outcome,
            Outcome::kExhausted);
}

TEST(Twisty, StopsAtEachLimit) {
  const Puzzle cube(ExampleText("3x3x3"));
  const Position superflip = cube.After("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
  Solver solver(cube);
  const Solution shallow = solver.Solve(superflip, {.max_depth = 7});
  EXPECT_EQ(shallow.outcome, Outcome::kDepthLimit);
  EXPECT_GE(shallow.moves_at_least, 8);
  EXPECT_EQ(solver.Solve(superflip, {.time_limit = Seconds(0.05)}).outcome, Outcome::kTimeLimit);
  const std::stop_source stopped;
  stopped.request_stop();
  EXPECT_EQ(Solver(cube).Solve(superflip, {.stop = stopped.get_token()}).outcome,
            Outcome::kCancelled);
  EXPECT_EQ(solver.Solve(cube.After("R U F")).moves, 3);
}

TEST(Twisty, RefusesPositionsThatAreNotThePuzzles) {
  const Puzzle wheels(ExampleText("wheels"));
  const auto refuses = [&](const std::string& words, void (*spoil)(Position&)) {
    Position start = wheels.Solved();
    spoil(start);
    return test::Throws<std::invalid_argument>([&] { Solver(wheels).Solve(start); }, {words});
  };
  EXPECT_TRUE(refuses("has 5 pieces", [](Position& start) { start.pop_back(); }));
  EXPECT_TRUE(refuses("should a 9 be a 1?", [](Position& start) { start[0].number = 9; }));
  EXPECT_TRUE(refuses("from 0 to 1, not 2", [](Position& start) { start[0].orientation = 2; }));
}

}  // namespace
}  // namespace fanout::twisty
