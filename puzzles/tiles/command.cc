// fanout tiles
#include <algorithm>

#include "common/permutation_command.h"
#include "fanout/tiles.h"

namespace fanout::app {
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

class TilesCommand final : public PermutationCommand {
 public:
  void AddOptions(Options& options) override {
    AddSolveOptions(options, "board");
    options.AddText("--goal GOAL", goal_, "gap-last (the default), gap-first, spiral or a board");
    AddSearchOptions(options);
    cache_options_.AddTo(options);
  }

  void Run() override {
    const auto [width, height] =
        ReadPair("the board's size", operands().front(), "xX", "WxH", tiles::kMaxCells);
    size_ = {width, height};
    if (!has_positions()) {
      if (!goal_.empty()) throw std::invalid_argument("--goal needs --solve or --solve-file");
      ReportTable([&](const SearchOptions& options) { return tiles::CountLayers(size_, options); });
      return;
    }
    tiles::Solver solver(size_, ReadGoal());
    const std::vector<tiles::Board> boards =
        ReadPositions([&](std::string_view text, const Budget& budget) {
          return tiles::ParseMany(text, size_, budget);
        });
    SolveEach(boards.size(), [&](const Case& own) { SolveBoard(solver, boards[own.index], own); });
  }

 private:
  tiles::Board ReadGoal() const {
    const std::string name = text::FoldCase(goal_);
    if (name.empty() || name == "gap-last") return tiles::Solved(size_);
    if (name == "gap-first") return tiles::GapFirst(size_);
    if (name == "spiral") return tiles::Spiral(size_);
    if (name.find_first_of("0123456789") == std::string::npos && name.size() > 1) {
      throw std::invalid_argument("--goal must be gap-last, gap-first, spiral or a board, not " +
                                  text::Quoted(goal_));
    }
    return WithErrorPrefix("--goal", [&] { return tiles::Parse(goal_, size_); });
  }

  // Korf's instances, and many programs, have the gap first in their goal.
  void SuggestGapFirstGoal(const tiles::Board& start) {
    if (!goal_.empty() || has_suggested_) return;
    const tiles::Solution glance =
        tiles::Solver(size_, tiles::GapFirst(size_)).Solve(start, {.max_depth = 0, .threads = 1});
    has_suggested_ = glance.outcome != Outcome::kExhausted;
    if (has_suggested_) console().Note("the other usual goal can be reached: add --goal gap-first");
  }

  void SolveBoard(tiles::Solver& solver, const tiles::Board& start, const Case& own) {
    const auto text_of = [](const tiles::Solution& found) {
      return TextOfNumbers(found.tiles_moved);
    };
    const Stopwatch stopwatch;
    const tiles::Solution solution = solver.ListSolutions(
        start, PathLister<tiles::Solution>(own.keys, text_of), OptionsWithCache(own.label));
    const PathReport report{.summary = solution,
                            .time = stopwatch.Elapsed(),
                            .no_path_reason = solution.wrong_parity ? "parity" : "exhausted"};
    ShowSteps(solution.path.size(), [&](size_t step) {
      return DrawStep(solution, step, static_cast<size_t>(size_.width));
    });
    ReportPath(report, own.keys, text_of(solution));
    if (solution.outcome != Outcome::kExhausted) return;
    console().Note(own.label +
                   (solution.wrong_parity
                        ? "the board and the goal differ in parity, which no move changes"
                        : "no board that can be reached is the goal"));
    SuggestGapFirstGoal(start);
  }

  std::string goal_;
  tiles::Size size_;
  bool has_suggested_ = false;
};

}  // namespace

CommandInfo Tiles() {
  return {"tiles", "WxH", Make<TilesCommand>,
          "Count or solve sliding-tile boards of up to 25 cells", R"(
tiles 3x3                        The number of boards at each depth
tiles 4x4 --max-depth 23 --stats
tiles 3x3 --solve "8 6 7 2 5 4 3 0 1" --show
tiles 4x4 --solve-file boards.txt --goal gap-first --path)"};
}

}  // namespace fanout::app
