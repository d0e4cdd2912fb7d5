// Solves many mazes in any order, and reports them in theirs.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include <absl/strings/str_join.h>

#include "fanout/cluster.h"
#include "fanout/machine.h"
#include "fanout/robots.h"
#include "fanout/thread_team.h"

namespace fanout::robots {
namespace {

// Starting threads takes about this long, so cases run one by one until they have taken as much.
constexpr Seconds kWorthThreads{0.002};
// The smallest search takes a cluster milliseconds, so it gets only cases that last this long.
constexpr Seconds kWorthCluster{0.25};

// Cases are read a batch at a time, so memory does not grow with their number.
constexpr size_t kBatchCases = 4096;
constexpr size_t kBatchBytes = size_t{2} << 20;

class BatchSolver {
 public:
  BatchSolver(const std::function<void(const Case&)>& report, const SearchOptions& options,
              std::string_view encoding)
      : report_(report),
        options_(options),
        encoding_(encoding),
        team_(options.threads),
        budget_(BudgetOf(options)) {}

  Outcome SolveAll(const std::function<std::optional<Maze>()>& next) {
    while (outcome_ == Outcome::kExhausted && ReadBatch(next)) SolveBatch();
    if (options_.cluster != nullptr) options_.cluster->Broadcast("");
    return outcome_;
  }

  // What the other processes of a cluster do meanwhile.
  void HelpWithLargeCases() {
    // With a checkpoint they get every case, and so know its number.
    for (std::string rows; !(rows = options_.cluster->Broadcast("")).empty();) {
      Solve(Parse(rows).mazes.front(), OptionsFromNow(++cases_read_, options_.cluster), encoding_);
    }
  }

 private:
  struct PendingCase : Case {
    bool is_ready = false;
  };

  bool ReadBatch(const std::function<std::optional<Maze>()>& next) {
    batch_.clear();
    unreported_ = 0;
    for (size_t bytes = 0; batch_.size() < kBatchCases && bytes < kBatchBytes && !is_all_read_;) {
      std::optional<Maze> maze = next();
      is_all_read_ = !maze;
      if (is_all_read_) break;
      for (const std::string& row : maze->rows) bytes += sizeof(std::string) + row.size();
      batch_.push_back({{++cases_read_, *std::move(maze)}});
    }
    return !batch_.empty();
  }

  void SolveBatch() {
    if (options_.checkpoint.empty()) SolveSideBySide();
    while (unreported_ < batch_.size()) {
      SolveWithAll(batch_[unreported_]);
      ReportNextAndReady();
    }
  }

  // It leaves those that need more, and with them the reports of all that follow.
  void SolveSideBySide() {
    const auto is_worth_sharing = [&] {
      return unreported_ + 1 < batch_.size() && budget_.Elapsed() > kWorthThreads &&
             team_.size() > 1;
    };
    while (unreported_ < batch_.size() && !is_worth_sharing()) {
      PendingCase& own = batch_[unreported_];
      SolveInThisProcess(own, options_.threads);
      if (options_.cluster != nullptr && NeedsMore(own)) SolveWithAll(own);
      ReportNextAndReady();
    }
    // Cases are begun in order, so that each can be reported soon after it is solved.
    std::atomic<size_t> next = unreported_;
    team_.ForEach(batch_.size() - unreported_, [&](size_t /*item*/, size_t /*worker*/) {
      const size_t index = next++;
      PendingCase& own = batch_[index];
      SolveInThisProcess(own, 0);  // A large case shares the team that it runs in.
      if (NeedsMore(own)) return;
      const std::scoped_lock lock(mutex_);
      own.is_ready = true;
      if (index == unreported_) ReportNextAndReady();
    });
  }

  SearchOptions OptionsFromNow(size_t number, const Cluster* cluster) const {
    SearchOptions options = options_;
    options.cluster = cluster;
    options.checkpoint = CheckpointOfCase(options_.checkpoint, number);
    return budget_.Limit(std::move(options));
  }

  // Whether it may finish with all the memory and all the processes to itself.
  bool NeedsMore(const Case& tried) const {
    const Outcome outcome = tried.solution.outcome;
    return outcome == Outcome::kMemoryLimit ||
           (outcome == Outcome::kTimeLimit && budget_.TimeLeft() > Seconds(0));
  }

  // Returns true if the case is settled without a search, because it is time to stop.
  bool GiveUp(Case& own) const {
    const std::optional<Outcome> reason = budget_.ReasonToStop();
    if (reason) own.solution.outcome = *reason;
    return reason.has_value();
  }

  void SolveInThisProcess(Case& own, int threads) {
    if (GiveUp(own)) return;
    SearchOptions options = OptionsFromNow(own.number, nullptr);
    options.threads = threads;
    if (options_.cluster != nullptr)
      options.time_limit = std::min(options.time_limit, kWorthCluster);
    SolveAndTime(own, std::move(options));
  }

  void SolveWithAll(Case& own) {
    if (GiveUp(own)) return;
    if (options_.cluster != nullptr)
      options_.cluster->Broadcast(absl::StrJoin(own.maze.rows, "\n"));
    SolveAndTime(own, OptionsFromNow(own.number, options_.cluster));
  }

  void SolveAndTime(Case& own, SearchOptions options) {
    if (options.progress) {
      options.progress = [&](const SearchProgress& progress) {
        const std::scoped_lock lock(mutex_);
        if (&own == &batch_[unreported_]) options_.progress(progress);
      };
    }
    const Stopwatch stopwatch;
    own.solution = Solve(own.maze, options, encoding_);
    own.time += stopwatch.Elapsed();
  }

  void ReportNextAndReady() {
    do {
      const Outcome outcome = batch_[unreported_].solution.outcome;
      if (outcome == Outcome::kTimeLimit || outcome == Outcome::kCancelled) outcome_ = outcome;
      report_(batch_[unreported_]);
    } while (++unreported_ < batch_.size() && batch_[unreported_].is_ready);
  }

  const std::function<void(const Case&)>& report_;
  const SearchOptions& options_;
  std::string_view encoding_;
  ThreadTeam team_;
  Budget budget_;
  size_t cases_read_ = 0;
  bool is_all_read_ = false;

  std::mutex mutex_;  // For reporting, and for what follows.
  std::vector<PendingCase> batch_;
  size_t unreported_ = 0;  // The first such case in the batch.
  Outcome outcome_ = Outcome::kExhausted;
};

}  // namespace

Outcome SolveMany(const std::function<std::optional<Maze>()>& next,
                  const std::function<void(const Case&)>& report, const SearchOptions& options,
                  std::string_view encoding) {
  BatchSolver solver(report, options, encoding);
  const auto solve = [&] {
    if (options.cluster != nullptr && options.cluster->rank() != 0) {
      solver.HelpWithLargeCases();
    } else if (const Outcome outcome = solver.SolveAll(next); outcome != Outcome::kExhausted) {
      throw StoppedAtLimit(outcome);  // So that every process returns it.
    }
  };
  return RunUntilLimit(options.cluster, solve).value_or(Outcome::kExhausted);
}

}  // namespace fanout::robots
