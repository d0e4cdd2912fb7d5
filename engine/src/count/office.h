// Where a count's workers get their units and hand in their subtotals.
#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <stop_token>

#include "count/checkpoint_file.h"
#include "count/gauge.h"
#include "fanout/internal/watch.h"

namespace fanout::internal {

struct Report {
  Entry entry{};
  Seconds core_time{};
};

// Both members are called from many threads at once.
class Office {
 public:
  virtual ~Office() = default;

  // A range with about `units` units in it, or nothing once the work is over.
  virtual std::optional<UnitRange> Assign(uint64_t units, const std::stop_token& stop) = 0;
  virtual void HandIn(const Report& report) = 0;
};

// The one office that keeps a count's books: the ledger, the checkpoint and the progress.
class HeadOffice final : public Office {
 public:
  HeadOffice(const Numbering& numbering, const CountOptions& options);

  std::optional<UnitRange> Assign(uint64_t units, const std::stop_token& stop) override;
  void HandIn(const Report& report) override;

  bool IsFinished() const;

  // Starts a save and reports progress when they are due. Called often, from one thread.
  void Tend();

  // Saves, and sums up. `reason` is why the count stopped, if it is not finished.
  CountResult Close(Outcome reason);

 private:
  Checkpoint Snapshot() const;
  double FractionDone(const Ledger& ledger);
  void ReportProgress(Seconds now);

  const Numbering& numbering_;
  const CountOptions& options_;
  Stopwatch stopwatch_;

  mutable std::mutex books_mutex_;
  Checkpoint books_;
  size_t effort_ = 0;  // This run's, in books_.efforts.

  std::mutex dealer_mutex_;
  std::deque<UnitRange> undealt_;
  Walker dealer_;

  std::optional<CheckpointFile> file_;
  std::optional<Gauge> gauge_;
  Ledger inherited_;  // From earlier runs.
  Seconds last_save_{};
  Seconds last_progress_{};
  bool was_finished_ = false;  // Before this run.
  std::future<void> saving_;   // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
