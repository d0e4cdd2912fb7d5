// fanout twisty
#include "common/permutation_command.h"
#include "twisty/command/kpuzzle.h"

namespace fanout::app {
namespace {

PathText TextOfNames(const twisty::Solution& solution) {
  return {[&] { return absl::StrJoin(solution.move_names, " "); },
          [&] { return Record(solution.move_names); }};
}

class TwistyCommand final : public PermutationCommand {
 public:
  void AddOptions(Options& options) override {
    options.AddText("--moves LIST", moves_, "Use only these moves and their powers, as in U,F,R");
    options.AddFlag("--quarter-turns", choice_.quarter_turns, "Use only each move and its inverse");
    AddSolveOptions(options, "scramble", "MOVES");
    AddSearchOptions(options);
    options
        .AddNumber("--slack K", slack_, 0, twisty::kMostSlack,
                   "List solutions of up to K moves more, too")
        .Needs("--all-paths");
    cache_options_.AddTo(options);
  }

  void Run() override {
    if (operands().front() == "-" && solve_file() == "-")
      throw std::invalid_argument("standard input cannot hold both the puzzle and the scrambles");
    const InputText file = ReadFileToParse(operands().front());
    const twisty::Puzzle puzzle = Parse(file, ReadTwistyPuzzle);
    if (!moves_.empty()) choice_.names = {moves_};
    if (!has_positions()) {
      ReportTable([&](const SearchOptions& options) {
        return twisty::CountLayers(puzzle, choice_, options);
      });
      return;
    }
    twisty::Solver solver(puzzle, choice_);
    const std::vector<twisty::Scramble> scrambles =
        ReadPositions([&](std::string_view text, const Budget& budget) {
          if (solve_file().empty())
            return std::vector<twisty::Scramble>{{"", puzzle.After(text, budget)}};
          limits().BudgetFromNow().RequireRoomFor(
              std::min(text.size() * puzzle.Solved().size() * 2, size_t{32} << 20));
          return puzzle.ParseScrambles(text, budget);
        });
    SolveEach(scrambles.size(),
              [&](const Case& own) { SolveScramble(puzzle, solver, scrambles[own.index], own); });
  }

 private:
  void SolveScramble(const twisty::Puzzle& puzzle, twisty::Solver& solver,
                     const twisty::Scramble& scramble, const Case& own) {
    Record keys = own.keys;
    if (!scramble.name.empty()) keys["name"] = scramble.name;
    const Stopwatch stopwatch;
    const auto lister = PathLister<twisty::Solution>(keys, TextOfNames);
    const SearchOptions options = OptionsWithCache(own.label);
    const twisty::Solution solution =
        slack_ ? solver.ListSolutionsWithin(scramble.position, *slack_, lister, options)
               : solver.ListSolutions(scramble.position, lister, options);
    const PathReport report{
        .summary = solution,
        .time = stopwatch.Elapsed(),
        .no_path_reason = solution.rotation_needed.empty() ? "exhausted" : "orientation"};
    ShowSteps(solution.path.size(), [&](size_t step) {
      return (step == 0 ? "Start"
                        : absl::StrFormat("Move %d: %s", step, solution.move_names[step - 1])) +
             '\n' + puzzle.Write(solution.path[step]) + '\n';
    });
    ReportPath(report, keys, TextOfNames(solution));
    if (!solution.rotation_needed.empty()) {
      console().Note(own.label +
                     "the orientation is in the way: these moves could only leave the whole puzzle "
                     "turned by " +
                     solution.rotation_needed + "; add a rotation to --moves");
    }
    if (solution.outcome == Outcome::kMemoryLimit && solution.algorithm != Algorithm::kIdaStar)
      console().Note(own.label + "--algorithm idastar needs far less memory");
  }

  std::string moves_;
  twisty::MoveChoice choice_;
  std::optional<int> slack_;
};

}  // namespace

CommandInfo Twisty() {
  return {"twisty", "FILE", Make<TwistyCommand>,
          "Count or solve the positions of a puzzle in a .tws or KPuzzle file", R"(
twisty 2x2x2.tws                 The number of positions at each depth
twisty 2x2x2.tws --moves U,F,R --quarter-turns
twisty 3x3x3.tws --solve "R U2 F' D B2 L'" --path
twisty 3x3x3.tws --solve "[R, U]2" --moves "<R,U>" --all-paths --slack 6
twisty 3x3x3.tws --solve-file scrambles.scr)"};
}

}  // namespace fanout::app
