// fanout robots
#include "fanout/robots.h"

#include "cli/command.h"
#include "cli/format.h"
#include "cli/search_report.h"
#include "robots/draw.h"

namespace fanout::cli {
namespace {

class RobotsCommand final : public Command {
 public:
  void AddOptions(Options& options, SharedOptions& shared) override {
    options.AddText("--encoding NAME", encoding_, "How states are stored (default: the fastest)");
    shared.AddSvg(options);
    shared.AddForSearches(options);
  }

  void Run(Invocation& invocation) override {
    RequireStoreForPaths(invocation);
    invocation.Stop();  // A signal must not end a rank before the first has said what it proved.
    if (invocation.IsFirstRank()) ReadAndCheckMazes(invocation);
    // The other ranks wait here, and so hear of a fault in the input as the end of the command.
    if (invocation.cluster() != nullptr) invocation.cluster()->Broadcast("");

    SearchOptions options = invocation.OptionsForSearch();
    options.progress = [&](const SearchProgress& progress) {
      if (!invocation.IsFirstRank()) return;
      invocation.console().Flush();  // Earlier answers must not wait while this one takes long.
      invocation.ShowProgress(LabelOf(printed_ + 1), progress);
    };
    stopwatch_ = {};
    const Outcome outcome = robots::SolveMany(
        [&] { return reader_->Next(); },
        [&](const robots::Case& solved) { Print(invocation, solved); }, options, encoding_);
    if (outcome == Outcome::kMemoryLimit) throw StoppedAtLimit(outcome);
    if (!reader_ || printed_ == reader_->cases()) return;
    invocation.console().Tell("fanout: cases " + std::to_string(printed_ + 1) + " to " +
                              std::to_string(reader_->cases()) + " were not tried");
  }

 private:
  void ReadAndCheckMazes(Invocation& invocation) {
    const InputText source = invocation.ReadInput(robots::kMaxInputBytes, /*parsing_bytes=*/1,
                                                  "a FILE with a maze, or with the judge's cases");
    InPlace(source.name, [&] {
      reader_.emplace(source.bytes);
      while (const std::optional<robots::Maze> maze = reader_->Next()) {
        invocation.ThrowIfStopped();
        if (encoding_.empty()) continue;
        InPlace("line " + std::to_string(reader_->line()),
                [&] { robots::Check(*maze, encoding_); });
      }
    });
    reader_->Rewind();
  }

  std::string LabelOf(size_t number) const {
    return reader_->is_bare() ? "" : "Case " + std::to_string(number) + ": ";
  }

  void Print(Invocation& invocation, const robots::Case& solved) {
    const robots::Solution& solution = solved.solution;
    const PathReport report{solution,          solved.time, LabelOf(solved.number),
                            solution.encoding, "exhausted", "trapped"};
    if (invocation.shared().show && solution.moves && shows_steps_) {
      robots::drawing::DrawSteps(solved.maze, solution.commands, [&](std::string_view step) {
        return shows_steps_ = invocation.ShowStep(step);
      });
    }
    Record record = invocation.NewRecord(solved.time);
    if (invocation.shared().json && !reader_->is_bare()) record["case"] = solved.number;
    if (invocation.shared().json && solution.moves) record["path"] = solution.commands;
    const std::string answer = ReportPath(invocation, report, record);
    if (svg::Picture* picture = invocation.picture()) {
      robots::drawing::DrawTrails(solved.maze, solution.commands,
                                  CaptionFor(report, answer, "command"), *picture);
    }
    printed_ = solved.number;
    FlushIfDue(invocation.console());
  }

  void FlushIfDue(Console& console) {
    constexpr Seconds kFlushPeriod{0.02};
    if (stopwatch_.Elapsed() < next_flush_) return;
    next_flush_ = stopwatch_.Elapsed() + kFlushPeriod;
    console.Flush();
    console.ShowProgress([&] {
      const size_t cases = reader_->cases();
      const double left = static_cast<double>(cases - printed_) / static_cast<double>(printed_);
      return std::to_string(printed_) + " of " + std::to_string(cases) + " cases, ETA " +
             FormatDuration(stopwatch_.Elapsed() * left);
    });
  }

  std::string encoding_;

  std::optional<robots::MazeReader> reader_;  // On the first rank.
  size_t printed_ = 0;
  bool shows_steps_ = true;
  Stopwatch stopwatch_;
  Seconds next_flush_{};
};

}  // namespace

const CommandInfo kRobots{.name = "robots",
                          .operands = "[FILE]",
                          .most_operands = 1,
                          .summary = "Solve Going Together (UVa 11160)",
                          .examples = R"(
  fanout robots < judge.txt               The judge's input and output
  fanout robots maze.txt --show           A bare maze, command by command
  fanout robots maze.txt --svg trails.svg

FILE is standard input when it is - or left out. Encodings: labelled, sorted, bitboard, rank.
)",
                          .make = Make<RobotsCommand>};

}  // namespace fanout::cli
