// fanout pancake
#include "fanout/pancake.h"

#include "cli/search_command.h"

namespace fanout::cli {
namespace {

std::string DrawStep(const pancake::Solution& solution, size_t step) {
  std::string line =
      step == 0 ? "Start:" : "Flip " + std::to_string(solution.flips[step - 1]) + ':';
  line.resize(8, ' ');
  for (const int size : solution.path[step]) line += ' ' + std::to_string(size);
  return line + '\n';
}

class PancakeCommand final : public SearchCommand {
 public:
  void AddOptions(Options& options) override {
    options.AddText("--solve NUMBERS", stack_, "Find the fewest flips that sort this stack");
    AddSearchOptions(options);
  }

  std::vector<Words> MethodsToProfile() const override { return StoresToProfile(!stack_.empty()); }

  void Run() override {
    const auto pancakes = static_cast<int>(ReadNumber("N", operands_.front(), 1, 16));
    if (stack_.empty()) {
      ReportLayers(
          [&](const SearchOptions& options) { return pancake::CountLayers(pancakes, options); });
    } else {
      SolveStack(WithErrorPrefix("--solve", [&] { return pancake::Parse(stack_, pancakes); }));
    }
  }

 private:
  void SolveStack(const pancake::Stack& stack) {
    const Stopwatch stopwatch;
    const pancake::Solution solution = pancake::Solve(stack, OptionsForSearch());
    const PathReport report{solution, stopwatch.Elapsed()};
    ShowSteps(solution.path.size(), [&](size_t step) { return DrawStep(solution, step); });
    Record record = NewRecord(report.time);
    if (solution.moves) record["path"] = solution.flips;
    ReportPath(report, record);
  }

  std::string stack_;
};

}  // namespace

const CommandInfo kPancake{"pancake", "N", Make<PancakeCommand>,
                           "Count or sort stacks of up to 16 pancakes", R"(
  fanout pancake 10                       The number of stacks at each depth
  fanout pancake 6 --solve "5 3 6 1 4 2" --show
)"};

}  // namespace fanout::cli
