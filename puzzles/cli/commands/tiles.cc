// fanout tiles
#include "fanout/tiles.h"

#include <algorithm>

#include "cli/search_command.h"

namespace fanout::cli {
namespace {

std::string DrawStep(const tiles::Solution& solution, size_t step, size_t width) {
  std::string drawing = step == 0 ? "Start"
                                  : "Move " + std::to_string(step) + ": tile " +
                                        std::to_string(solution.tiles_moved[step - 1]);
  const tiles::Board& board = solution.path[step];
  for (size_t cell = 0; cell < board.size(); ++cell) {
    drawing += cell % width == 0 ? "\n" : " ";
    drawing += board[cell] < 10 ? " " : "";
    drawing += board[cell] == 0 ? "." : std::to_string(board[cell]);
  }
  return drawing + "\n\n";
}

class TilesCommand final : public SearchCommand {
 public:
  void AddOptions(Options& options) override {
    options.AddText("--solve NUMBERS", start_, "Find the fewest moves from this position");
    options.AddText("--goal NUMBERS", goal_, "The position to reach (default: 1 2 ... 0)")
        ->needs("--solve");
    AddSearchOptions(options);
  }

  std::vector<Words> MethodsToProfile() const override { return StoresToProfile(!start_.empty()); }

  void Run() override {
    const auto [width, height] = ReadPair("the board's size", operands_.front(), "xX", "WxH", 16);
    const tiles::Size size{width, height};
    if (start_.empty()) {
      ReportLayers([&](const SearchOptions& options) { return tiles::CountLayers(size, options); });
    } else {
      SolveBoard(size);
    }
  }

 private:
  // Korf's instances, and many programs, have the gap first in their goal.
  void SuggestGapFirstGoal(tiles::Size size, const tiles::Board& start) {
    tiles::Board goal = start;
    std::ranges::sort(goal);
    // In a single row or column, the right parity is not enough.
    if (std::min(size.width, size.height) < 2 ||
        tiles::Solve(size, start, goal, {.max_depth = 0, .threads = 1}).wrong_parity) {
      return;
    }
    console().Note("the other usual goal can be reached: add --goal \"" + absl::StrJoin(goal, " ") +
                   '"');
  }

  void SolveBoard(tiles::Size size) {
    tiles::Board goal = tiles::Solved(size);
    const tiles::Board start =
        WithErrorPrefix("--solve", [&] { return tiles::Parse(start_, size); });
    if (!goal_.empty()) goal = WithErrorPrefix("--goal", [&] { return tiles::Parse(goal_, size); });

    const Stopwatch stopwatch;
    const tiles::Solution solution = tiles::Solve(size, start, goal, OptionsForSearch());
    const PathReport report{.summary = solution,
                            .time = stopwatch.Elapsed(),
                            .no_path_reason = solution.wrong_parity ? "parity" : "exhausted"};
    ShowSteps(solution.path.size(), [&](size_t step) {
      return DrawStep(solution, step, static_cast<size_t>(size.width));
    });
    Record record = NewRecord(report.time);
    if (solution.moves) record["path"] = solution.tiles_moved;
    ReportPath(report, record);
    if (solution.outcome != Outcome::kExhausted) return;
    console().Note(solution.wrong_parity
                       ? "the board and the goal differ in parity, which no move changes"
                       : "no board that can be reached is the goal");
    if (goal_.empty()) SuggestGapFirstGoal(size, start);
  }

  std::string start_;
  std::string goal_;
};

}  // namespace

const CommandInfo kTiles{"tiles", "WxH", Make<TilesCommand>,
                         "Count or solve sliding-tile boards of up to 16 cells", R"(
  fanout tiles 3x3                        The number of boards at each depth
  fanout tiles 4x4 --max-depth 23 --stats
  fanout tiles 3x3 --solve "8 6 7 2 5 4 3 0 1" --show
)"};

}  // namespace fanout::cli
