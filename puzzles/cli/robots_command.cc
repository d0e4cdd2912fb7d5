// fanout robots
#include "cli/commands.h"
#include "cli/robots_cases.h"
#include "cli/search_report.h"
#include "fanout/internal/search_context.h"
#include "robots/parse.h"
#include "robots/solver.h"

namespace fanout::cli {
namespace {

// Returns the input's text once all of it is known to be right.
std::string ReadAndCheckMazes(Invocation& invocation) {
  const InputText source =
      invocation.ReadInput(robots::internal::kMaxInputBytes, /*parsing_bytes=*/1,
                           "a FILE with a maze, or with the judge's cases");
  const std::string& encoding = invocation.arguments().encoding;
  return InPlace(source.name, [&] {
    std::string text = robots::internal::NormaliseInput(source.bytes);
    robots::internal::MazeReader reader(text);
    while (const auto next = reader.Next()) {
      invocation.ThrowIfStopped();
      if (encoding.empty()) continue;
      InPlace("line " + std::to_string(next->line),
              [&] { robots::internal::SolverFor(robots::internal::Grid(next->maze), encoding); });
    }
    return text;
  });
}

void RunRobots(Invocation& invocation) {
  internal::RequireStoreForPaths(invocation.arguments().store);
  invocation.IsFirstRank() ? AnswerCases(invocation, ReadAndCheckMazes(invocation))
                           : HelpWithLargeCases(invocation);
}

}  // namespace

const Command kRobots{"robots",
                      "[FILE]",
                      0,
                      1,
                      "Solve Going Together (UVa 11160)",
                      {"--encoding --svg", kSearchOptions, kRunOptions},
                      R"(
  fanout robots < judge.txt               The judge's input and output
  fanout robots maze.txt --show           A bare maze, command by command
  fanout robots maze.txt --svg trails.svg

FILE is standard input when it is - or left out. Encodings: labelled, sorted, bitboard, rank.
)",
                      RunRobots};

}  // namespace fanout::cli
