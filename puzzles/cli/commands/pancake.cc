// fanout pancake
#include "fanout/pancake.h"

#include "cli/command.h"
#include "cli/search_report.h"

namespace fanout::cli {
namespace {

std::string DrawStep(const pancake::Solution& solution, size_t step) {
  std::string line =
      step == 0 ? "Start:" : "Flip " + std::to_string(solution.flips[step - 1]) + ':';
  line.resize(8, ' ');
  for (const int size : solution.path[step]) line += ' ' + std::to_string(size);
  return line + '\n';
}

void SolveStack(Invocation& invocation, const pancake::Stack& stack) {
  const Stopwatch stopwatch;
  const pancake::Solution solution = pancake::Solve(stack, invocation.OptionsForSearch());
  const PathReport report{solution, stopwatch.Elapsed()};
  for (size_t step = 0; invocation.shared().show && step < solution.path.size(); ++step) {
    if (!invocation.ShowStep(DrawStep(solution, step))) break;
  }
  Record record = invocation.NewRecord(report.time);
  if (solution.moves) record["path"] = solution.flips;
  ReportPath(invocation, report, record);
}

class PancakeCommand final : public Command {
 public:
  void AddOptions(Options& options, SharedOptions& shared) override {
    options.AddText("--solve NUMBERS", stack_, "Find the fewest flips that sort this stack");
    shared.AddForSearches(options);
  }

  void Run(Invocation& invocation) override {
    const auto pancakes = static_cast<int>(ReadNumber("N", invocation.operands().front(), 1, 16));
    if (stack_.empty()) {
      ReportLayers(invocation, [&](const SearchOptions& options) {
        return pancake::CountLayers(pancakes, options);
      });
    } else {
      SolveStack(invocation, InPlace("--solve", [&] { return pancake::Parse(stack_, pancakes); }));
    }
  }

 private:
  std::string stack_;
};

}  // namespace

const CommandInfo kPancake{.name = "pancake",
                           .operands = "N",
                           .least_operands = 1,
                           .most_operands = 1,
                           .summary = "Count or sort stacks of up to 16 pancakes",
                           .examples = R"(
  fanout pancake 10                       The number of stacks at each depth
  fanout pancake 6 --solve "5 3 6 1 4 2" --show
)",
                           .make = Make<PancakeCommand>};

}  // namespace fanout::cli
