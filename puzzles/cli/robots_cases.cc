#include "cli/robots_cases.h"

#include <mutex>

#include "cli/search_report.h"
#include "cli/values.h"
#include "fanout/internal/workers.h"
#include "robots/draw.h"
#include "robots/parse.h"

namespace fanout::cli {
namespace {

// Starting threads takes about this long, so cases run one by one until they have taken as much.
constexpr Seconds kWorthThreads{0.002};
// The smallest search takes a cluster milliseconds, so it gets only cases that last longer than
// this.
constexpr Seconds kWorthCluster{0.25};
constexpr Seconds kFlushPeriod{0.02};

// Cases are read a batch at a time, so memory does not grow with their number.
constexpr size_t kBatchCases = 4096;
constexpr size_t kBatchBytes = size_t{2} << 20;

class Cases {
 public:
  Cases(Invocation& invocation, std::string_view text)
      : invocation_(invocation), reader_(text), workers_(invocation.threads()) {}

  void Run() {
    while (!is_cut_short_ && ReadBatch()) AnswerBatch();
    if (printed_ == reader_.cases()) return;
    invocation_.console().Tell("fanout: cases " + std::to_string(printed_ + 1) + " to " +
                               std::to_string(reader_.cases()) + " were not tried");
  }

 private:
  struct Case {
    size_t number;
    robots::Maze maze;
    robots::Solution solution{};
    Seconds time{};
    bool is_ready = false;
  };

  bool ReadBatch() {
    batch_.clear();
    next_ = 0;
    for (size_t bytes = 0; batch_.size() < kBatchCases && bytes < kBatchBytes;) {
      std::optional<robots::internal::LocatedMaze> read = reader_.Next();
      if (!read) break;
      bytes += read->maze.rows.size() * (sizeof(std::string) + read->maze.rows.front().size());
      batch_.push_back({printed_ + batch_.size() + 1, std::move(read->maze)});
    }
    return !batch_.empty();
  }

  void AnswerBatch() {
    const auto is_worth_sharing = [&] {
      return invocation_.threads() > 1 && stopwatch_.Elapsed() > kWorthThreads &&
             next_ + 1 < batch_.size();
    };
    while (next_ < batch_.size() && !is_worth_sharing()) {
      SolveOnThisRank(batch_[next_], invocation_.threads());
      if (invocation_.cluster() != nullptr && NeedsMore(batch_[next_])) SolveWithAll(batch_[next_]);
      PrintNextAndReady();
    }
    const size_t first = next_;
    workers_.ForEach(batch_.size() - first, [&](size_t item, size_t /*worker*/) {
      Case& own = batch_[first + item];
      SolveOnThisRank(own, 0);  // A large case shares the arena that it runs in.
      if (NeedsMore(own)) return;
      const std::scoped_lock lock(mutex_);
      own.is_ready = true;
      if (first + item == next_) PrintNextAndReady();
    });
    while (next_ < batch_.size()) {
      SolveWithAll(batch_[next_]);
      PrintNextAndReady();
    }
  }

  // Whether it may finish with all the memory and all the ranks to itself.
  bool NeedsMore(const Case& tried) {
    const Outcome outcome = tried.solution.outcome;
    return outcome == Outcome::kMemoryLimit ||
           (outcome == Outcome::kTimeLimit && invocation_.TimeLeft() > Seconds(0));
  }

  // Returns true if the case is settled without a search, because it is time to stop.
  bool GiveUp(Case& own) {
    const std::optional<Outcome> reason = invocation_.ReasonToStop();
    if (reason) own.solution.outcome = *reason;
    return reason.has_value();
  }

  void SolveOnThisRank(Case& own, int threads) {
    if (GiveUp(own)) return;
    SearchOptions options = invocation_.OptionsForSearch(LabelOf(own));
    options.threads = threads;
    if (std::exchange(options.cluster, nullptr) != nullptr) {
      options.time_limit = std::min(options.time_limit, kWorthCluster);
    }
    Solve(own, std::move(options));
  }

  void SolveWithAll(Case& own) {
    if (GiveUp(own)) return;
    if (internal::Network* network = internal::NetworkOf(invocation_.cluster())) {
      std::string rows;
      for (const std::string& row : own.maze.rows) rows += row + '\n';
      network->Broadcast(rows);
    }
    Solve(own, invocation_.OptionsForSearch(LabelOf(own)));
  }

  void Solve(Case& own, SearchOptions options) {
    // Earlier answers must not sit in the buffer while this one takes long.
    options.progress = [this, show = std::move(options.progress)](const SearchProgress& progress) {
      invocation_.console().Flush();
      if (show) show(progress);
    };
    const internal::Stopwatch stopwatch;
    own.solution = robots::Solve(own.maze, options, invocation_.arguments().encoding);
    own.time += stopwatch.Elapsed();
  }

  std::string LabelOf(const Case& own) const {
    return reader_.is_bare() ? "" : "Case " + std::to_string(own.number) + ": ";
  }

  void PrintNextAndReady() {
    do {
      Print(batch_[next_]);
    } while (++next_ < batch_.size() && batch_[next_].is_ready);
    if (stopwatch_.Elapsed() < next_flush_) return;
    next_flush_ = stopwatch_.Elapsed() + kFlushPeriod;
    invocation_.console().Flush();
    invocation_.console().ShowProgress([&] {
      const double left =
          static_cast<double>(reader_.cases() - printed_) / static_cast<double>(printed_);
      return std::to_string(printed_) + " of " + std::to_string(reader_.cases()) + " cases, ETA " +
             FormatDuration(stopwatch_.Elapsed() * left);
    });
  }

  void Print(const Case& own) {
    const robots::Solution& solution = own.solution;
    const PathReport report{solution,          own.time,    LabelOf(own),
                            solution.encoding, "exhausted", "trapped"};
    if (invocation_.arguments().show && solution.moves && shows_steps_) {
      robots::internal::DrawSteps(own.maze, solution.commands, [&](std::string_view step) {
        return shows_steps_ = invocation_.ShowStep(step);
      });
    }
    Record record = invocation_.NewRecord(own.time);
    if (!reader_.is_bare()) record.Integer("case", own.number);
    if (invocation_.arguments().json && solution.moves) record.Text("path", solution.commands);
    const std::string answer = ReportPath(invocation_, report, record);
    if (svg::Picture* picture = invocation_.picture()) {
      robots::internal::DrawTrails(own.maze, solution.commands,
                                   CaptionFor(report, answer, "command"), *picture);
    }
    printed_ = own.number;
    is_cut_short_ |=
        solution.outcome == Outcome::kTimeLimit || solution.outcome == Outcome::kCancelled;
  }

  Invocation& invocation_;
  robots::internal::MazeReader reader_;
  internal::Workers workers_;
  internal::Stopwatch stopwatch_;

  std::mutex mutex_;  // For printing, and for what follows.
  std::vector<Case> batch_;
  size_t next_ = 0;  // In the batch, the first that is not printed.
  size_t printed_ = 0;
  Seconds next_flush_{};
  bool shows_steps_ = true;
  bool is_cut_short_ = false;
};

}  // namespace

void AnswerCases(Invocation& invocation, std::string_view text) {
  Cases(invocation, text).Run();
  if (internal::Network* network = internal::NetworkOf(invocation.cluster()))
    network->Broadcast("");
}

void HelpWithLargeCases(Invocation& invocation) {
  invocation.Stop();  // A signal must not end this rank before the first has said what it proved.
  for (std::string rows;
       !(rows = internal::NetworkOf(invocation.cluster())->Broadcast("")).empty();) {
    robots::Solve(robots::Parse(rows).mazes.front(), invocation.OptionsForSearch(),
                  invocation.arguments().encoding);
  }
}

}  // namespace fanout::cli
