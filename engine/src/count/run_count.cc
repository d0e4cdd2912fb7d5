// The counting driver: workers take ranges of units from an office, while a supervising thread
// watches the clock, saves the checkpoint and talks to the other ranks.
#include <algorithm>
#include <condition_variable>
#include <cstring>
#include <future>
#include <mutex>

#include "count/branch_office.h"
#include "count/core_clock.h"
#include "count/office.h"
#include "count/pacing.h"
#include "fanout/cluster.h"
#include "fanout/internal/workers.h"

namespace fanout::internal {
namespace {

void CountRange(UnitRange range, Walker& walker, Office& office, const std::stop_token& stop) {
  CoreClock core_clock;
  Stopwatch since_report;
  Count subtotal = 0;
  const auto report = [&] {
    const UnitNumber reached = std::min(walker.position(), range.end);
    office.HandIn({{{range.begin, reached}, subtotal}, core_clock.Lap()});
    range.begin = reached;
    subtotal = 0;
    since_report = {};
  };
  walker.Seek(range.begin);
  while (walker.position() < range.end) {
    if (!walker.Arrive()) continue;
    const Count count = walker.CountBelow(stop);
    if (stop.stop_requested()) break;  // The unit may have been cut short.
    if (subtotal + count < subtotal) throw std::runtime_error("the count does not fit in 128 bits");
    subtotal += count;
    walker.Pass();
    if (since_report.Elapsed() >= kReportPeriod) report();
  }
  report();
}

// Requests a stop when its scope ends, however it ends.
class StopAtExit {
 public:
  explicit StopAtExit(std::stop_source source) : source_(std::move(source)) {}
  ~StopAtExit() { source_.request_stop(); }

 private:
  std::stop_source source_;
};

// Gives every rank the result of rank 0.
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
  CountRun(const Job& job, const CountOptions& options)
      : numbering_(job, options.shard),
        watch_(options.time_limit, options.stop),
        workers_(options.threads),
        network_(NetworkOf(options.cluster)) {
    if (network_ == nullptr || network_->rank() == 0) {
      head_ = std::make_unique<HeadOffice>(numbering_, options);
    }
    if (network_ != nullptr) {
      branch_ = std::make_unique<BranchOffice>(*network_, head_.get(), workers_.count());
    }
  }

  CountResult Run() {
    const Outcome ending = WorkUnderSupervision();
    if (branch_) branch_->Trade(ending);  // Hands in what the workers had when they stopped.
    CountResult result = head_ ? head_->Close(ending) : CountResult();
    if (network_ != nullptr) ShareResult(*network_, result);
    return result;
  }

 private:
  Outcome WorkUnderSupervision() {
    if (watch_.ReasonToStop()) stop_.request_stop();
    const std::stop_callback pass_on(watch_.stop_token(), [this] { stop_.request_stop(); });
    std::future<Outcome> supervisor =
        std::async(std::launch::async, [this] { return Supervise(); });
    std::exception_ptr failure;
    try {
      const StopAtExit end_supervision(stop_);
      workers_.Run([this](size_t /*worker*/) { Work(); });
    } catch (...) {
      failure = std::current_exception();
    }
    // The supervisor's exception goes first: it may be one that the other ranks have already heard.
    const Outcome ending = supervisor.get();
    if (failure) std::rethrow_exception(failure);
    return ending;
  }

  void Work() try {
    Office& office = branch_ ? static_cast<Office&>(*branch_) : *head_;
    const std::stop_token stop = stop_.get_token();
    Walker walker(numbering_);
    uint64_t units = 1;
    while (const std::optional<UnitRange> range = office.Assign(units, stop)) {
      const Stopwatch stopwatch;
      CountRange(*range, walker, office, stop);
      units = NextRangeUnits(units, stopwatch.Elapsed(),
                             RangeTime(watch_.Elapsed(), branch_ != nullptr));
    }
  } catch (...) {
    stop_.request_stop();
    throw;
  }

  Outcome Supervise() {
    const StopAtExit end_work(stop_);
    std::mutex mutex;
    std::condition_variable_any alarm;
    while (true) {
      std::optional<Outcome> ending = watch_.ReasonToStop();
      if (!ending && stop_.stop_requested()) ending = Outcome::kCancelled;
      if (branch_) ending = branch_->Trade(ending);
      if (ending) return *ending;
      if (head_) head_->Tend();
      const Seconds pause = branch_ ? RangeTime(watch_.Elapsed(), true) / 2 : Seconds(0.02);
      std::unique_lock lock(mutex);
      alarm.wait_for(lock, stop_.get_token(), pause, [] { return false; });
    }
  }

  Numbering numbering_;
  Watch watch_;
  Workers workers_;
  Network* network_;
  std::unique_ptr<HeadOffice> head_;
  std::unique_ptr<BranchOffice> branch_;
  std::stop_source stop_;
};

}  // namespace

CountResult RunCount(const Job& job, const CountOptions& options) {
  CountResult result;
  const auto run = [&] { result = CountRun(job, options).Run(); };
  Network* const network = NetworkOf(options.cluster);
  network != nullptr ? network->Together(run) : run();
  return result;
}

}  // namespace fanout::internal
