// Going Together: its solver against the reference, and its input.
#include "reference/robots.h"

#include <gtest/gtest.h>

#include "robots/encodings/list.h"
#include "support/disguises.h"
#include "support/helpers.h"

namespace fanout::robots {
namespace {

Maze MazeOf(const std::string& rows) {
  return Parse(test::Replaced(rows, "/", "\n")).mazes.front();
}

void ExpectSolved(const Maze& maze, std::optional<int> moves, const SearchOptions& options = {},
                  const std::string& encoding = "") {
  const Solution solution = Solve(maze, options, encoding);
  ASSERT_EQ(solution.moves, moves) << encoding << ' ' << testing::PrintToString(maze.rows);
  EXPECT_EQ(solution.outcome, moves ? Outcome::kFound : Outcome::kExhausted);
  EXPECT_EQ(std::ssize(solution.commands), moves.value_or(0));
  EXPECT_EQ(reference::SolvesMaze(solution.commands, maze), moves.has_value());
}

TEST(Robots, MatchTheReferenceOnRandomMazesByEveryMethod) {
  std::mt19937 random(1);
  int trapped = 0;
  constexpr int kTrials = 160;
  for (int trial = 0; trial < kTrials; ++trial) {
    const size_t height = 1 + (random() % 5);
    const size_t width = 2 + (random() % 5);
    const Maze maze = reference::RandomMaze(
        random, height, width,
        1 + (random() % std::min<size_t>(height * width / 2, height * width > 16 ? 3 : 6)));
    const std::optional<int> moves = reference::FewestCommands(maze);
    trapped += moves ? 0 : 1;
    const internal::Grid grid(maze);
    for (const std::string& encoding : Encodings()) {
      for (const Algorithm algorithm :
           {Algorithm::kBfs, Algorithm::kBidirectional, Algorithm::kAStar}) {
        ExpectSolved(maze, moves, {.algorithm = algorithm}, encoding);
        // Solve() leaves the bound off in so small a maze.
        EXPECT_EQ(internal::Search(grid, {.algorithm = algorithm}, encoding).moves, moves);
      }
    }
  }
  EXPECT_GT(trapped, kTrials / 8);
  EXPECT_LT(trapped, kTrials * 7 / 8);
}

TEST(Robots, CountEverySequenceOfCommandsThatIsShortest) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 30; ++trial) {
    const Maze maze = reference::RandomMaze(random, 3, 4, 2);
    const std::optional<int> moves = reference::FewestCommands(maze);
    if (!moves) continue;
    std::map<reference::Spots, uint64_t> ways{{reference::SpotsOf(maze, "AB"), 1}};
    for (int move = 0; move < *moves; ++move) {
      for (const auto& [spots, count] : std::exchange(ways, {})) {
        for (const char command : {'N', 'E', 'S', 'W'})
          ways[reference::Obey(maze, spots, command)] += count;
      }
    }
    for (const std::string& encoding : Encodings()) {
      for (const Algorithm algorithm : {Algorithm::kAuto, Algorithm::kIdaStar}) {
        EXPECT_EQ(Solve(maze, {.algorithm = algorithm, .count_paths = true}, encoding).paths,
                  std::to_string(ways[reference::SpotsOf(maze, "X")]));
      }
    }
  }
}

TEST(Robots, AnEndlessSupplyOfMazesEndsAtAStopOrAFault) {
  const auto next = [] { return Maze{{"AX"}}; };
  std::stop_source source;
  Outcome last = Outcome::kFound;
  const auto stop = [&](const Case& solved) {
    last = solved.solution.outcome;
    source.request_stop();
  };
  EXPECT_EQ(SolveMany(next, stop, {.threads = 1, .stop = source.get_token()}), Outcome::kCancelled);
  EXPECT_EQ(last, Outcome::kCancelled);
  EXPECT_EQ(SolveMany(next, [](const Case&) {}, {.time_limit = Seconds(0.01)}),
            Outcome::kTimeLimit);
  EXPECT_THROW(SolveMany([] { return Maze{{"A."}}; }, stop), std::invalid_argument);
}

TEST(Robots, FollowTheRulesThatAreEasilyGotWrong) {
  for (const std::string& encoding : Encodings()) {
    ExpectSolved(MazeOf("ACB/XX./X.."), std::nullopt, {}, encoding);  // Exits do not hold robots.
    ExpectSolved(MazeOf("CAB/XX#/X.."), 5, {},
                 encoding);  // A line moves together, and never merges.
    ExpectSolved(MazeOf("ABCDEFGH/......../XXXXXXXX"), 2, {}, encoding);
    ExpectSolved(MazeOf("A" + std::string(126, '.') + "X"), 127, {}, encoding);
  }
}

TEST(Robots, HoldTheLargestMaze) {
  Maze maze{std::vector(255, std::string(255, '.'))};
  maze.rows[251].replace(245, 8, "ABCDEFGH");
  maze.rows[254].replace(247, 8, "XXXXXXXX");
  ExpectSolved(maze, 5);
  EXPECT_TRUE(test::Throws<std::invalid_argument>([&] { Solve(maze, {}, "bitboard"); },
                                                  {"bitboard encoding holds at most 128 cells"}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([&] { Solve(maze, {}, "rank"); },
                                                  {"rank encoding holds"}));

  maze.rows[251].replace(245, 4, "....");
  maze.rows[254].replace(247, 4, "....");
  ExpectSolved(maze, 5, {}, "rank");
}

TEST(RobotsInput, SurvivesRoundTripsInAnyDisguise) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<Maze> mazes(random() % 4);
    std::string text = std::to_string(mazes.size()) + '\n';
    for (Maze& maze : mazes) {
      const size_t height = 4 + (random() % 9);
      const size_t width = 4 + (random() % 9);
      maze = reference::RandomMaze(random, height, width, 1 + (random() % 8));
      text += std::to_string(height) + (height == width ? "" : ' ' + std::to_string(width)) + '\n';
      for (const std::string& row : maze.rows) text += row + '\n';
    }
    for (const std::string& disguised : test::Disguises(text)) {
      EXPECT_TRUE(Parse(disguised).mazes == mazes) << disguised;
    }
    EXPECT_TRUE(Parse(test::Replaced(text, "\n", " ")).mazes == mazes);
  }
  EXPECT_TRUE(Parse("AB\nXX\n").is_bare);
}

TEST(RobotsInput, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> faults{
      {"2/2/AB/XX/3/ABC/../XXX", {"line 7", "case 2", "has 2 cells", "3 wide"}},
      {"A./X../..", {"line 2", "has 3 cells"}},
      {"1/2/A?/X.", {"line 3", "unknown cell \"?\"", "column 2"}},
      {"A./Xé", {"line 2", "unknown cell \"é\""}},
      {"1/2/AB/X.", {"line 3", "2 robots and 1 exit"}},
      {"../..", {"0 robots"}},
      {"A . X/. . .", {"line 1", "space inside a row"}},
      {"A  X", {"space inside a row"}},
      {"AA/XX", {"robot A appears twice"}},
      {"3/2/A./X.", {"line 4", "ends after 1 case", "announces 3 cases"}},
      {"1/2/A./X./2/A./X.", {"line 5", "more after the last case"}},
      {"2/3/A../X../2/A./X.", {"line 5", "after 2 rows", "3 were announced"}},
      {"2/2/A./X./../2/A./X.", {"line 5", "expected the maze's size"}},
      {"1/256", {"line 2", "1 to 255"}},
      {"1/0", {"1 to 255"}},
      {"99999999999999999999/2", {"limit of 1000000"}},
      {"AX" + std::string(254, '.'), {"1 to 255"}},
      {"", {"empty"}}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(test::Throws<InputError>([&] { Parse(test::Replaced(fault.first, "/", "\n")); },
                                         fault.second))
        << fault.first;
  }
}

}  // namespace
}  // namespace fanout::robots
