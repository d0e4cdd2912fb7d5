// The counting driver: workers take ranges of units from a queue, while a supervising thread
// watches the clock, saves the checkpoint and talks to the other processes.
#include "counting/run/run_count.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <absl/strings/str_split.h>

#include "counting/run/cluster_queue.h"
#include "counting/run/scheduler.h"
#include "counting/supervisor.h"
#include "fanout/budget.h"
#include "fanout/cluster.h"
#include "fanout/thread_team.h"
#include "fanout/version.h"
#include "system/core_clock.h"
#include "system/machine.h"
#include "system/tasks.h"

namespace fanout::internal {
namespace {

// A worker records what it has finished at least this often.
constexpr Seconds kReportPeriod{0.25};

// How long a range should take. The last ranges decide how long cores idle at the end, so they
// stay a sliver of the run; but they grow with it, which keeps the scheduler quiet.
Seconds RangeTime(Seconds elapsed, bool in_cluster) {
  constexpr int kRangesInRun = 200;
  constexpr Seconds kShortest{20e-6};
  constexpr Seconds kShortestInCluster{8e-3};
  return std::clamp(elapsed / kRangesInRun, in_cluster ? kShortestInCluster : kShortest,
                    kReportPeriod);
}

uint64_t NextRangeUnits(uint64_t units, Seconds taken, Seconds wanted) {
  constexpr uint64_t kMostUnits = 1024;
  const uint64_t change = (units / 4) + 1;
  return std::clamp<uint64_t>(taken < wanted ? units + change : units - change, 1, kMostUnits);
}

// `units` is about how many the range has. Returns how many it had.
uint64_t CountRange(UnitRange range, uint64_t units, UnitCursor& cursor, WorkQueue& queue,
                    const std::stop_token& stop) {
  CoreClock core_clock;
  Stopwatch since_report;
  Count subtotal = 0;
  double work = 0;
  const auto report = [&] {
    const UnitNumber reached = std::min(cursor.position(), range.end);
    queue.Record({{{range.begin, reached}, std::exchange(subtotal, 0), core_clock.Lap()},
                  std::exchange(work, 0)});
    range.begin = reached;
    since_report = {};
  };
  // A range has many units only if they are tiny, and then a guess for each would slow it.
  constexpr uint64_t kGuessesInRange = 16;
  const uint64_t guess_period = 1 + (units / kGuessesInRange);
  double guess = 0;
  cursor.Seek(range.begin);
  uint64_t counted = 0;
  while (cursor.position() < range.end) {
    if (!cursor.TryDescend()) continue;
    const Count count = cursor.CountBelow(stop);
    if (stop.stop_requested()) break;  // The unit may have been cut short.
    subtotal = AddExactly(subtotal, count);
    if (counted++ % guess_period == 0) guess = cursor.Guess();
    work += guess;
    cursor.Skip();
    if (since_report.Elapsed() >= kReportPeriod) report();
  }
  report();
  return counted;
}

// Who takes part, and with what. Throws unless they all number the units alike.
std::vector<Effort> Processes(const UnitNumbering& numbering, Network* network) {
  const Effort own{std::string(kVersion), HostName(), numbering.tree().Label().method};
  if (network == nullptr) return {own};
  for (const std::string& name : network->Gather(numbering.Name())) {
    if (name != numbering.Name()) {
      throw std::invalid_argument("the ranks use different splits: \"" + name + "\" and \"" +
                                  numbering.Name() + '"');
    }
  }
  std::vector<Effort> processes;
  for (const std::string& line : network->Gather(own.version + ' ' + own.host + ' ' + own.method)) {
    const std::vector<std::string> words = absl::StrSplit(line, absl::MaxSplits(' ', 2));
    processes.push_back({words[0], words[1], words[2]});
  }
  return processes;
}

// Gives every process the result of the first.
void ShareResult(Network& network, CountResult& result) {
  const auto share = [&]<typename T>(T& value) {
    std::memcpy(static_cast<void*>(&value), network.Broadcast(BytesOf<T>({&value, 1})).data(),
                sizeof value);
  };
  size_t methods = result.methods.size();
  share(result.outcome);
  share(result.count);
  share(result.subtotal);
  share(result.fraction_done);
  share(result.core_time);
  share(result.was_already_finished);
  share(methods);
  result.methods.resize(methods);
  for (std::string& method : result.methods) method = network.Broadcast(method);
}

class CountRun {
 public:
  CountRun(const AnyTree& tree, const CountOptions& options, std::optional<UnitRange> only)
      : numbering_(tree, options.shard),
        budget_(options.time_limit, options.stop),
        team_(options.threads),
        network_(NetworkOf(options.cluster)) {
    const std::vector<Effort> processes = Processes(numbering_, network_);
    if (network_ == nullptr || network_->process() == 0) {
      scheduler_ = std::make_unique<Scheduler>(numbering_, options, processes, only,
                                               network_ != nullptr ? 1 : team_.size());
    }
    if (network_ != nullptr) {
      cluster_queue_ = std::make_unique<ClusterQueue>(*network_, scheduler_.get(), team_.size());
    }
  }

  CountResult Run() {
    const Outcome ending = WorkUnderSupervision();
    // Once more, to record what the workers had when they stopped.
    if (cluster_queue_) cluster_queue_->Synchronise(ending);
    CountResult result = scheduler_ ? scheduler_->Close(ending) : CountResult();
    if (network_ != nullptr) ShareResult(*network_, result);
    result.threads = static_cast<int>(team_.size());
    return result;
  }

 private:
  struct alignas(kCacheLinePair) Worker {
    std::optional<UnitCursor> cursor;
    uint64_t units = 1;  // To ask for next.
    Seconds busy{};
  };

  Outcome WorkUnderSupervision() {
    Supervisor supervisor(budget_, [this](auto& ending) { return Supervise(ending); });
    try {
      RunTasks(team_, [&](size_t worker) { return CountNextRange(worker, supervisor); });
    } catch (...) {
      // The supervisor's exception goes first: it may be one that the other processes have heard.
      supervisor.Finish();
      throw;
    }
    return supervisor.Finish();
  }

  bool CountNextRange(size_t worker, Supervisor& supervisor) try {
    WorkQueue& queue = cluster_queue_ ? static_cast<WorkQueue&>(*cluster_queue_) : *scheduler_;
    auto& [cursor, units, busy] = workers_[worker];
    const std::optional<UnitRange> range = queue.NextRange(worker, units, supervisor.token());
    if (!range) return false;
    const Stopwatch stopwatch;
    const uint64_t counted = CountRange(
        *range, units, cursor ? *cursor : cursor.emplace(numbering_), queue, supervisor.token());
    const Seconds taken = stopwatch.Elapsed();
    busy += taken;
    const Seconds wanted = RangeTime(busy, cluster_queue_ != nullptr);
    // A range that was quick for lack of units is no reason to take more.
    if (counted >= units || taken >= wanted) units = NextRangeUnits(units, taken, wanted);
    return true;
  } catch (...) {
    supervisor.Stop();
    throw;
  }

  Seconds Supervise(std::optional<Outcome>& ending) {
    if (cluster_queue_) ending = cluster_queue_->Synchronise(ending);
    if (scheduler_ && !ending) scheduler_->SaveAndReportIfDue();
    return cluster_queue_ ? RangeTime(budget_.Elapsed(), true) / 2 : kWatchPeriod;
  }

  UnitNumbering numbering_;
  Budget budget_;
  ThreadTeam team_;
  Network* network_;
  std::unique_ptr<Scheduler> scheduler_;
  std::unique_ptr<ClusterQueue> cluster_queue_;
  std::vector<Worker> workers_{team_.size()};
};

}  // namespace

CountResult RunCount(const AnyTree& tree, const CountOptions& options,
                     std::optional<UnitRange> only) {
  CountResult result;
  const auto run = [&] { result = CountRun(tree, options, only).Run(); };
  Network* const network = NetworkOf(options.cluster);
  network != nullptr ? network->Together(run) : run();
  return result;
}

}  // namespace fanout::internal

fanout::CountResult fanout::CountSolutions(const AnyTree& tree, const CountOptions& options) {
  return internal::RunCount(tree, options, std::nullopt);
}
