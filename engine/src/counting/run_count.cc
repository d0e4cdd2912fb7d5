// The counting driver: workers take ranges of units from a queue, while a supervising thread
// watches the clock, saves the checkpoint and talks to the other processes.
#include <algorithm>
#include <condition_variable>
#include <cstring>
#include <future>
#include <mutex>

#include <absl/cleanup/cleanup.h>

#include "cluster/cluster_queue.h"
#include "counting/pacing.h"
#include "counting/scheduler.h"
#include "fanout/cluster.h"
#include "fanout/internal/system/stop_conditions.h"
#include "fanout/thread_team.h"
#include "system/core_clock.h"

namespace fanout::internal {
namespace {

void CountRange(UnitRange range, Walker& walker, WorkQueue& queue, const std::stop_token& stop) {
  CoreClock core_clock;
  Stopwatch since_report;
  Count subtotal = 0;
  const auto report = [&] {
    const UnitNumber reached = std::min(walker.position(), range.end);
    queue.Record({{{range.begin, reached}, subtotal}, core_clock.Lap()});
    range.begin = reached;
    subtotal = 0;
    since_report = {};
  };
  walker.Seek(range.begin);
  while (walker.position() < range.end) {
    if (!walker.TryDescend()) continue;
    const Count count = walker.CountBelow(stop);
    if (stop.stop_requested()) break;  // The unit may have been cut short.
    if (subtotal + count < subtotal) throw std::runtime_error("the count does not fit in 128 bits");
    subtotal += count;
    walker.Skip();
    if (since_report.Elapsed() >= kReportPeriod) report();
  }
  report();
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
  CountRun(const AnyTree& tree, const CountOptions& options)
      : numbering_(tree, options.shard),
        stop_conditions_(options.time_limit, options.stop),
        team_(options.threads),
        network_(NetworkOf(options.cluster)) {
    if (network_ == nullptr || network_->process() == 0) {
      scheduler_ = std::make_unique<Scheduler>(numbering_, options);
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
    return result;
  }

 private:
  Outcome WorkUnderSupervision() {
    if (stop_conditions_.ReasonToStop()) stop_.request_stop();
    const std::stop_callback pass_on(stop_conditions_.stop_token(),
                                     [this] { stop_.request_stop(); });
    std::future<Outcome> supervisor =
        std::async(std::launch::async, [this] { return Supervise(); });
    std::exception_ptr failure;
    try {
      const absl::Cleanup end_supervision = [this] { stop_.request_stop(); };
      team_.Run([this](size_t /*worker*/) { Work(); });
    } catch (...) {
      failure = std::current_exception();
    }
    // The supervisor's exception goes first: it may be one that the other processes have heard.
    const Outcome ending = supervisor.get();
    if (failure) std::rethrow_exception(failure);
    return ending;
  }

  void Work() try {
    WorkQueue& queue = cluster_queue_ ? static_cast<WorkQueue&>(*cluster_queue_) : *scheduler_;
    const std::stop_token stop = stop_.get_token();
    Walker walker(numbering_);
    uint64_t units = 1;
    while (const std::optional<UnitRange> range = queue.NextRange(units, stop)) {
      const Stopwatch stopwatch;
      CountRange(*range, walker, queue, stop);
      units = NextRangeUnits(units, stopwatch.Elapsed(),
                             RangeTime(stop_conditions_.Elapsed(), cluster_queue_ != nullptr));
    }
  } catch (...) {
    stop_.request_stop();
    throw;
  }

  Outcome Supervise() {
    const absl::Cleanup end_work = [this] { stop_.request_stop(); };
    std::mutex mutex;
    std::condition_variable_any alarm;
    while (true) {
      std::optional<Outcome> ending = stop_conditions_.ReasonToStop();
      if (!ending && stop_.stop_requested()) ending = Outcome::kCancelled;
      if (cluster_queue_) ending = cluster_queue_->Synchronise(ending);
      if (ending) return *ending;
      if (scheduler_) scheduler_->SaveAndReportIfDue();
      const Seconds pause =
          cluster_queue_ ? RangeTime(stop_conditions_.Elapsed(), true) / 2 : Seconds(0.02);
      std::unique_lock lock(mutex);
      alarm.wait_for(lock, stop_.get_token(), pause, [] { return false; });
    }
  }

  Numbering numbering_;
  StopConditions stop_conditions_;
  ThreadTeam team_;
  Network* network_;
  std::unique_ptr<Scheduler> scheduler_;
  std::unique_ptr<ClusterQueue> cluster_queue_;
  std::stop_source stop_;
};

}  // namespace
}  // namespace fanout::internal

fanout::CountResult fanout::CountSolutions(const AnyTree& tree, const CountOptions& options) {
  CountResult result;
  const auto run = [&] { result = internal::CountRun(tree, options).Run(); };
  internal::Network* const network = internal::NetworkOf(options.cluster);
  network != nullptr ? network->Together(run) : run();
  return result;
}
