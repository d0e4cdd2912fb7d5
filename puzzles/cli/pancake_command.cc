// fanout pancake
#include "cli/commands.h"
#include "cli/search_report.h"
#include "cli/values.h"
#include "fanout/pancake.h"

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
  const internal::Stopwatch stopwatch;
  const pancake::Solution solution = pancake::Solve(stack, invocation.OptionsForSearch());
  const PathReport report{solution, stopwatch.Elapsed()};
  for (size_t step = 0; invocation.arguments().show && step < solution.path.size(); ++step) {
    if (!invocation.ShowStep(DrawStep(solution, step))) break;
  }
  Record record = invocation.NewRecord(report.time);
  if (solution.moves) record.Integers("path", solution.flips);
  ReportPath(invocation, report, record);
}

void RunPancake(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const int pancakes = ReadInt("N", arguments.operands.front(), 1, 16);
  if (arguments.solve) {
    SolveStack(invocation,
               InPlace("--solve", [&] { return pancake::Parse(*arguments.solve, pancakes); }));
  } else {
    ReportLayers(invocation, [&](const SearchOptions& options) {
      return pancake::CountLayers(pancakes, options);
    });
  }
}

}  // namespace

const Command kPancake{"pancake",
                       "N",
                       1,
                       1,
                       "Count or sort stacks of up to 16 pancakes",
                       {"--solve", kSearchOptions, kRunOptions},
                       R"(
  fanout pancake 10                       The number of stacks at each depth
  fanout pancake 6 --solve "5 3 6 1 4 2" --show
)",
                       RunPancake};

}  // namespace fanout::cli
