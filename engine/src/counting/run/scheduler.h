// Where a count's workers get their units and record their subtotals.
#pragma once

#include <cstdint>
#include <future>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "counting/checkpoint/checkpoint_file.h"
#include "counting/estimate/work_sample.h"
#include "counting/run/unit_dealer.h"
#include "fanout/machine.h"

namespace fanout::internal {

struct Report {
  CountedRange entry{};
  double work = 0;     // The sum of its units' guessed sizes.
  size_t process = 0;  // That counted it.
};

// Both members are called from many threads at once.
class WorkQueue {
 public:
  virtual ~WorkQueue() = default;

  // A range with about `units` units in it, or nothing once the work is over.
  virtual std::optional<UnitRange> NextRange(size_t worker, uint64_t units,
                                             const std::stop_token& stop) = 0;
  virtual void Record(const Report& report) = 0;
};

// A count has one scheduler, even in a cluster. It hands out the units that are not finished, and
// keeps the checkpoint and the progress.
class Scheduler final : public WorkQueue {
 public:
  // `processes` says who takes part. If `only` is given, all other units count zero.
  Scheduler(const UnitNumbering& numbering, const CountOptions& options,
            std::span<const Effort> processes, std::optional<UnitRange> only, size_t workers);

  std::optional<UnitRange> NextRange(size_t worker, uint64_t units,
                                     const std::stop_token& stop) override;
  void Record(const Report& report) override;

  bool IsFinished() const;

  // Starts a save and reports progress when they are due. Called often, from one thread.
  void SaveAndReportIfDue();

  // Saves, and sums up. `reason` is why the count stopped, if it is not finished.
  CountResult Close(Outcome reason);

 private:
  void Resume();
  void JoinRanges();

  // Brings the checkpoint's fraction up to date, from a sample of this many descents.
  CountProgress Measure(size_t descents);
  Checkpoint Snapshot();

  const UnitNumbering& numbering_;
  const CountOptions& options_;
  Stopwatch stopwatch_;

  mutable std::mutex checkpoint_mutex_;
  Checkpoint checkpoint_;
  std::vector<size_t> efforts_;  // Each process's, in the checkpoint's own section.
  size_t most_ranges_ = 0;       // Before they are joined again.
  double work_done_ = 0;         // In this run.

  std::optional<UnitDealer> dealer_;

  std::optional<CheckpointFile> file_;
  WorkSample sample_;
  double fraction_before_ = 0;  // This run.
  bool is_whole_count_;
  Seconds last_save_{};
  Seconds last_progress_{};
  bool was_finished_ = false;  // Before this run.
  std::future<void> saving_;   // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
