#include "counting/scheduler.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "fanout/version.h"

namespace fanout::internal {
namespace {

constexpr Seconds kSavePeriod{0.5};
constexpr Seconds kProgressPeriod{0.25};

// A long stretch with no legal unit is handed out too, so that no one holds the lock for long.
constexpr uint64_t kMaxStepsPerRange = uint64_t{1} << 16;

void CheckLabel(const TreeLabel& label) {
  if (label.question.empty() || label.split.empty()) {
    throw std::invalid_argument(
        "a checkpoint needs the tree's Label(), with a question and a split");
  }
  if ((label.question + label.split + label.method).find('\n') != std::string::npos) {
    throw std::invalid_argument("each text in a tree's Label() must be one line");
  }
}

size_t BeginEffort(std::vector<Effort>& efforts, const std::string& method) {
  auto effort = std::ranges::find_if(efforts, [&](const Effort& earlier) {
    return earlier.version == kVersion && earlier.method == method;
  });
  if (effort == efforts.end()) effort = efforts.insert(effort, {std::string(kVersion), method});
  ++effort->runs;
  return static_cast<size_t>(effort - efforts.begin());
}

}  // namespace

Scheduler::Scheduler(const Numbering& numbering, const CountOptions& options)
    : numbering_(numbering), options_(options), walker_(numbering) {
  const TreeLabel label = numbering.tree().Label();
  checkpoint_ = {label.question, numbering.Name(), numbering.end(), label.divisor, options.shard};
  if (!options.checkpoint.empty()) {
    CheckLabel(label);
    file_.emplace(options.checkpoint, checkpoint_);
  }
  was_finished_ = checkpoint_.IsFinished();
  if (was_finished_) {
    file_.reset();  // Finished evidence is never written again.
    return;
  }
  effort_ = BeginEffort(checkpoint_.efforts, label.method);
  inherited_ = checkpoint_.finished;
  for (const UnitRange& gap : checkpoint_.finished.Gaps(checkpoint_.end))
    unassigned_.push_back(gap);
}

std::optional<UnitRange> Scheduler::NextRange(uint64_t units, const std::stop_token& stop) {
  const std::scoped_lock lock(unassigned_mutex_);
  if (unassigned_.empty() || stop.stop_requested()) return std::nullopt;
  UnitRange& gap = unassigned_.front();
  walker_.Seek(gap.begin);
  for (uint64_t steps = 0; units > 0 && steps < kMaxStepsPerRange && walker_.position() < gap.end;
       ++steps) {
    if (!walker_.TryDescend()) continue;
    walker_.Skip();
    --units;
  }
  const UnitRange assigned{gap.begin, std::min(walker_.position(), gap.end)};
  gap.begin = assigned.end;
  if (gap.begin == gap.end) unassigned_.pop_front();
  return assigned;
}

void Scheduler::Record(const Report& report) {
  const std::scoped_lock lock(checkpoint_mutex_);
  checkpoint_.finished.Add(report.entry);
  checkpoint_.efforts[effort_].core_microseconds +=
      static_cast<uint64_t>(std::llround(report.core_time.count() * 1e6));
}

bool Scheduler::IsFinished() const {
  const std::scoped_lock lock(checkpoint_mutex_);
  return checkpoint_.IsFinished();
}

Checkpoint Scheduler::Snapshot() const {
  const std::scoped_lock lock(checkpoint_mutex_);
  return checkpoint_;
}

double Scheduler::FractionDone(const FinishedRanges& finished) {
  if (!progress_estimator_) progress_estimator_.emplace(numbering_);
  return progress_estimator_->FractionDone(finished);
}

void Scheduler::SaveAndReportIfDue() {
  const Seconds now = stopwatch_.Elapsed();
  if (saving_.valid() && saving_.wait_for(Seconds(0)) == std::future_status::ready) saving_.get();
  if (file_ && !saving_.valid() && now - last_save_ >= kSavePeriod) {
    last_save_ = now;
    // A save can take seconds on a busy file system, and in a cluster this thread hands out work.
    saving_ = std::async(std::launch::async, [this] { file_->Save(Snapshot()); });
  }
  if (options_.progress && now - last_progress_ >= kProgressPeriod) {
    last_progress_ = now;
    ReportProgress(now);
  }
}

void Scheduler::ReportProgress(Seconds now) {
  CountProgress progress{.fraction_done = FractionDone(Snapshot().finished), .elapsed = now};
  const double done_in_this_run = progress.fraction_done - FractionDone(inherited_);
  if (done_in_this_run > 0) {
    progress.remaining = now * (1 - progress.fraction_done) / done_in_this_run;
  }
  options_.progress(progress);
}

CountResult Scheduler::Close(Outcome reason) {
  if (saving_.valid()) saving_.get();
  const Checkpoint checkpoint = Snapshot();
  if (file_) file_->Save(checkpoint);
  CountResult result{.subtotal = checkpoint.finished.subtotal(),
                     .fraction_done = 1,
                     .core_time = checkpoint.CoreTime(),
                     .was_already_finished = was_finished_};
  for (const Effort& effort : checkpoint.efforts) {
    if (std::ranges::count(result.methods, effort.method) == 0) {
      result.methods.push_back(effort.method);
    }
  }
  if (!checkpoint.IsFinished()) {
    result.outcome = reason;
    result.fraction_done = std::min(FractionDone(checkpoint.finished), std::nextafter(1.0, 0.0));
  } else if (checkpoint.shard.count == 1) {
    result.count = DivideExactly(result.subtotal, checkpoint.divisor);
  }
  return result;
}

}  // namespace fanout::internal
