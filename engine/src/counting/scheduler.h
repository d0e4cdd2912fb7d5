// Where a count's workers get their units and record their subtotals.
#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <stop_token>

#include "counting/checkpoint_file.h"
#include "counting/progress_estimator.h"
#include "fanout/machine.h"

namespace fanout::internal {

struct Report {
  CountedRange entry{};
  Seconds core_time{};
};

// Both members are called from many threads at once.
class WorkQueue {
 public:
  virtual ~WorkQueue() = default;

  // A range with about `units` units in it, or nothing once the work is over.
  virtual std::optional<UnitRange> NextRange(uint64_t units, const std::stop_token& stop) = 0;
  virtual void Record(const Report& report) = 0;
};

// A count has one scheduler, even in a cluster. It hands out the units that are not finished, and
// keeps the checkpoint and the progress.
class Scheduler final : public WorkQueue {
 public:
  Scheduler(const Numbering& numbering, const CountOptions& options);

  std::optional<UnitRange> NextRange(uint64_t units, const std::stop_token& stop) override;
  void Record(const Report& report) override;

  bool IsFinished() const;

  // Starts a save and reports progress when they are due. Called often, from one thread.
  void SaveAndReportIfDue();

  // Saves, and sums up. `reason` is why the count stopped, if it is not finished.
  CountResult Close(Outcome reason);

 private:
  Checkpoint Snapshot() const;
  double FractionDone(const FinishedRanges& finished);
  void ReportProgress(Seconds now);

  const Numbering& numbering_;
  const CountOptions& options_;
  Stopwatch stopwatch_;

  mutable std::mutex checkpoint_mutex_;
  Checkpoint checkpoint_;
  size_t effort_ = 0;  // This run's, in checkpoint_.efforts.

  std::mutex unassigned_mutex_;
  std::deque<UnitRange> unassigned_;
  Walker walker_;

  std::optional<CheckpointFile> file_;
  std::optional<ProgressEstimator> progress_estimator_;
  FinishedRanges inherited_;  // From earlier runs.
  Seconds last_save_{};
  Seconds last_progress_{};
  bool was_finished_ = false;  // Before this run.
  std::future<void> saving_;   // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
