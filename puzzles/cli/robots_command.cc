// fanout robots
#include <mutex>

#include "cli/commands.h"
#include "cli/search_report.h"
#include "cli/values.h"
#include "fanout/internal/search_context.h"
#include "robots/draw.h"
#include "robots/parse.h"
#include "robots/solver.h"

namespace fanout::cli {
namespace {

// Starting threads takes about this long, so cases run one by one until they have taken as much.
constexpr Seconds kWorthThreads{0.002};

robots::Input ReadMazes(Invocation& invocation) {
  const InputText source = invocation.ReadInput(robots::internal::kMaxInputBytes,
                                                "a FILE with a maze, or with the judge's cases");
  auto input = InPlace(source.name, [&] { return robots::internal::ParseWithLines(source.bytes); });
  const std::string& encoding = invocation.arguments().encoding;
  for (size_t i = 0; i < input.mazes.size() && !encoding.empty(); ++i) {
    InPlace(source.name + ": line " + std::to_string(input.lines[i]),
            [&] { robots::internal::SolverFor(robots::internal::Grid(input.mazes[i]), encoding); });
  }
  return {std::move(input.mazes), input.is_bare};
}

// Solves cases in any order, and prints them in theirs.
class Cases {
 public:
  Cases(Invocation& invocation, const robots::Input& input)
      : invocation_(invocation), input_(input), solved_(input.mazes.size()) {}

  void Run() {
    invocation_.Stop();  // Before any thread asks for it.
    const bool may_share = invocation_.threads() > 1 && invocation_.cluster() == nullptr;
    const auto is_worth_sharing = [&] {
      return may_share && stopwatch_.Elapsed() > kWorthThreads && printed_ + 1 < solved_.size();
    };
    while (printed_ < solved_.size() && !is_worth_sharing()) {
      Print(Solve(printed_, invocation_.threads()));
    }
    const size_t first = printed_;
    internal::Workers(invocation_.threads())
        .ForEach(solved_.size() - first, [&](size_t item, size_t /*worker*/) {
          Solved solved = Solve(first + item, 0);  // A large case shares the arena that it runs in.
          // It may have run out only because others ran beside it, so it gets another try alone.
          if (solved.solution.outcome == Outcome::kMemoryLimit) return;
          const std::scoped_lock lock(mutex_);
          solved_[first + item] = std::move(solved);
          PrintWhatIsReady();
        });
    while (printed_ < solved_.size()) {
      Print(Solve(printed_, invocation_.threads()));
      PrintWhatIsReady();
    }
  }

 private:
  struct Solved {
    robots::Solution solution;
    Seconds time;
  };

  std::string LabelOf(size_t index) const {
    return input_.is_bare ? "" : "Case " + std::to_string(index + 1) + ": ";
  }

  Solved Solve(size_t index, int threads) {
    const internal::Stopwatch stopwatch;
    SearchOptions options = invocation_.OptionsForSearch(LabelOf(index));
    options.threads = threads;
    return {robots::Solve(input_.mazes[index], options, invocation_.arguments().encoding),
            stopwatch.Elapsed()};
  }

  void PrintWhatIsReady() {
    while (printed_ < solved_.size()) {
      const std::optional<Solved> next = std::exchange(solved_[printed_], std::nullopt);
      if (!next) return;
      Print(*next);
    }
  }

  void Print(const Solved& solved) {
    const robots::Maze& maze = input_.mazes[printed_];
    const robots::Solution& solution = solved.solution;
    const PathReport report{solution,          solved.time, LabelOf(printed_),
                            solution.encoding, "exhausted", "trapped"};
    Console& console = invocation_.console();
    if (invocation_.arguments().show && solution.moves) {
      robots::internal::DrawSteps(maze, solution.commands,
                                  [&](std::string_view step) { console.Print(step); });
    }
    Record record = invocation_.NewRecord(solved.time);
    ++printed_;
    if (!input_.is_bare) record.Integer("case", printed_);
    if (invocation_.arguments().json && solution.moves) record.Text("path", solution.commands);
    const std::string answer = ReportPath(invocation_, report, record);
    if (svg::Picture* picture = invocation_.picture()) {
      robots::internal::DrawTrails(maze, solution.commands, CaptionFor(report, answer, "command"),
                                   *picture);
    }
    console.Flush();
    console.ShowProgress([&] {
      const double left =
          static_cast<double>(solved_.size() - printed_) / static_cast<double>(printed_);
      return std::to_string(printed_) + " of " + std::to_string(solved_.size()) + " cases, ETA " +
             FormatDuration(stopwatch_.Elapsed() * left);
    });
  }

  Invocation& invocation_;
  const robots::Input& input_;
  internal::Stopwatch stopwatch_;
  std::mutex mutex_;
  std::vector<std::optional<Solved>> solved_;
  size_t printed_ = 0;
};

void RunRobots(Invocation& invocation) {
  internal::RequireStoreForPaths(invocation.arguments().store);
  const robots::Input input = ReadMazes(invocation);
  Cases(invocation, input).Run();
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
