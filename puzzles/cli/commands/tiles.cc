// fanout tiles
#include "fanout/tiles.h"

#include <algorithm>

#include "cli/command.h"
#include "cli/search_report.h"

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

// Korf's instances, and many programs, have the gap first in their goal.
void SuggestGapFirstGoal(Invocation& invocation, tiles::Size size, const tiles::Board& start) {
  tiles::Board goal = start;
  std::ranges::sort(goal);
  // In a single row or column, the right parity is not enough.
  if (std::min(size.width, size.height) < 2 ||
      tiles::Solve(size, start, goal, {.max_depth = 0, .threads = 1}).wrong_parity) {
    return;
  }
  std::string numbers;
  for (const int tile : goal) numbers += (numbers.empty() ? "" : " ") + std::to_string(tile);
  invocation.console().Note("the other usual goal can be reached: add --goal \"" + numbers + '"');
}

void SolveBoard(Invocation& invocation, tiles::Size size, const std::string& start_text,
                const std::string& goal_text) {
  tiles::Board goal = tiles::Solved(size);
  const tiles::Board start = InPlace("--solve", [&] { return tiles::Parse(start_text, size); });
  if (!goal_text.empty()) goal = InPlace("--goal", [&] { return tiles::Parse(goal_text, size); });

  const Stopwatch stopwatch;
  const tiles::Solution solution = tiles::Solve(size, start, goal, invocation.OptionsForSearch());
  const PathReport report{.summary = solution,
                          .time = stopwatch.Elapsed(),
                          .no_path_reason = solution.wrong_parity ? "parity" : "exhausted"};
  for (size_t step = 0; invocation.shared().show && step < solution.path.size(); ++step) {
    if (!invocation.ShowStep(DrawStep(solution, step, static_cast<size_t>(size.width)))) break;
  }
  Record record = invocation.NewRecord(report.time);
  if (solution.moves) record["path"] = solution.tiles_moved;
  ReportPath(invocation, report, record);
  if (solution.outcome != Outcome::kExhausted) return;
  invocation.console().Note(solution.wrong_parity
                                ? "the board and the goal differ in parity, which no move changes"
                                : "no board that can be reached is the goal");
  if (goal_text.empty()) SuggestGapFirstGoal(invocation, size, start);
}

class TilesCommand final : public Command {
 public:
  void AddOptions(Options& options, SharedOptions& shared) override {
    options.AddText("--solve NUMBERS", start_, "Find the fewest moves from this position");
    options.AddText("--goal NUMBERS", goal_, "The position to reach (default: 1 2 ... 0)");
    options.Needs("--goal", "--solve");
    shared.AddForSearches(options);
  }

  void Run(Invocation& invocation) override {
    const auto [width, height] =
        ReadPair("the board's size", invocation.operands().front(), "xX", "WxH", 16);
    const tiles::Size size{width, height};
    if (start_.empty()) {
      ReportLayers(invocation,
                   [&](const SearchOptions& options) { return tiles::CountLayers(size, options); });
    } else {
      SolveBoard(invocation, size, start_, goal_);
    }
  }

 private:
  std::string start_;
  std::string goal_;
};

}  // namespace

const CommandInfo kTiles{.name = "tiles",
                         .operands = "WxH",
                         .least_operands = 1,
                         .most_operands = 1,
                         .summary = "Count or solve sliding-tile boards of up to 16 cells",
                         .examples = R"(
  fanout tiles 3x3                        The number of boards at each depth
  fanout tiles 4x4 --max-depth 23 --stats
  fanout tiles 3x3 --solve "8 6 7 2 5 4 3 0 1" --show
)",
                         .make = Make<TilesCommand>};

}  // namespace fanout::cli
