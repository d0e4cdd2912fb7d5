#include "counting/run/scheduler.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace fanout::internal {
namespace {

constexpr Seconds kSavePeriod{0.5};
constexpr Seconds kProgressPeriod{0.25};

// A finished range keeps its own subtotal, so that it can be verified by itself. There are from
// this many to twice as many, and they took about equally long.
constexpr double kRangesToKeep = 256;

// The sample grows with the run, so that it costs about a hundredth of one core.
size_t DescentsBy(Seconds elapsed) {
  constexpr double kDescentsPerSecond = 256;
  constexpr double kMostDescents = 65536;
  return static_cast<size_t>(std::min(kDescentsPerSecond * (1 + elapsed.count()), kMostDescents));
}

void CheckLabel(const TreeLabel& label) {
  if (label.question.empty() || label.split.empty()) {
    throw std::invalid_argument(
        "a checkpoint needs the tree's Label(), with a question and a split");
  }
  if ((label.question + label.split + label.method).find('\n') != std::string::npos) {
    throw std::invalid_argument("each text in a tree's Label() must be one line");
  }
}

// Returns each process's place among the efforts.
std::vector<size_t> BeginEfforts(std::span<const Effort> processes, std::vector<Effort>& efforts) {
  std::vector<size_t> places;
  for (const Effort& process : processes) {
    auto effort = std::ranges::find_if(efforts, [&](const Effort& earlier) {
      return earlier.version == process.version && earlier.host == process.host &&
             earlier.method == process.method;
    });
    if (effort == efforts.end()) effort = efforts.insert(effort, process);
    const auto place = static_cast<size_t>(effort - efforts.begin());
    if (std::ranges::count(places, place) == 0) ++effort->runs;
    places.push_back(place);
  }
  return places;
}

// The work that a shard was cut from is reported by the first of its parts, so that results add up.
CountResult SumUp(const Checkpoint& checkpoint) {
  CountResult result;
  for (const Section& section : checkpoint.sections) {
    if (section.shard.index != checkpoint.own().shard.index) continue;
    result.subtotal = AddExactly(result.subtotal, section.finished.subtotal());
    result.core_time += section.CoreTime();
    for (const Effort& effort : section.efforts) {
      if (std::ranges::count(result.methods, effort.method) == 0) {
        result.methods.push_back(effort.method);
      }
    }
  }
  return result;
}

}  // namespace

Scheduler::Scheduler(const UnitNumbering& numbering, const CountOptions& options,
                     std::span<const Effort> processes, std::optional<UnitRange> only,
                     size_t workers)
    : numbering_(numbering),
      options_(options),
      checkpoint_(NewCheckpoint(numbering, options.shard)),
      sample_(numbering.tree()),
      is_whole_count_(options.shard.count == 1 && !only) {
  if (only) {
    checkpoint_.own().finished.Add({{0, only->begin}});
    checkpoint_.own().finished.Add({{only->end, numbering.end()}});
  }
  if (!options.checkpoint.empty()) {
    Resume();
  } else if (!options.cut_from.empty()) {
    throw std::invalid_argument("a count that is cut from another needs a checkpoint of its own");
  }
  if (!was_finished_) efforts_ = BeginEfforts(processes, checkpoint_.own().efforts);
  dealer_.emplace(numbering, checkpoint_.Gaps(), workers);
}

void Scheduler::Resume() {
  CheckLabel(numbering_.tree().Label());
  file_.emplace(options_.checkpoint, checkpoint_, options_.cut_from);
  was_finished_ = checkpoint_.IsFinished();
  if (was_finished_) {
    file_.reset();  // Finished evidence is never written again.
    return;
  }
  const std::optional<double> saved = checkpoint_.own().fraction_done;
  fraction_before_ = saved ? *saved : sample_.FractionOutside(checkpoint_.Gaps());
  // Work from format version 1 is in a few long ranges. Kept apart, they do not distort the others.
  if (!saved) checkpoint_.CutTo(options_.shard);
}

std::optional<UnitRange> Scheduler::NextRange(size_t worker, uint64_t units,
                                              const std::stop_token& stop) {
  return stop.stop_requested() ? std::nullopt : dealer_->NextRange(worker, units);
}

void Scheduler::Record(const Report& report) {
  const std::scoped_lock lock(checkpoint_mutex_);
  Section& own = checkpoint_.own();
  own.finished.Add(report.entry);
  own.efforts[efforts_[report.process]].core_microseconds +=
      static_cast<uint64_t>(std::llround(report.entry.core_time.count() * 1e6));
  work_done_ += report.work;
  if (own.finished.entries().size() > most_ranges_) JoinRanges();
}

void Scheduler::JoinRanges() {
  Section& own = checkpoint_.own();
  own.finished.Join(file_ ? own.CoreTime() / kRangesToKeep : kNoTimeLimit);
  constexpr size_t kRangesToSpare = 32;
  most_ranges_ = (2 * own.finished.entries().size()) + kRangesToSpare;
}

bool Scheduler::IsFinished() const {
  const std::scoped_lock lock(checkpoint_mutex_);
  return checkpoint_.IsFinished();
}

Checkpoint Scheduler::Snapshot() {
  const std::scoped_lock lock(checkpoint_mutex_);
  JoinRanges();
  return checkpoint_;
}

// The work that is done is known, and only what is left is estimated. So the time left is as good
// at the start of a year's run as in the middle of a minute's.
CountProgress Scheduler::Measure(size_t descents) {
  std::unique_lock lock(checkpoint_mutex_);
  const std::vector<UnitRange> gaps = checkpoint_.Gaps();
  const double done = work_done_;
  lock.unlock();

  CountProgress progress{fraction_before_, stopwatch_.Elapsed()};
  if (gaps.empty()) {
    progress = {1, progress.elapsed, Seconds(0)};
  } else if (done > 0) {
    sample_.GrowTo(descents);
    const double left = sample_.WorkIn(gaps) / options_.shard.count;
    progress.fraction_done += (1 - fraction_before_) * done / (done + left);
    progress.remaining = progress.elapsed * left / done;
  }
  // Also if a tree's guesses have overflowed, and it is not a number.
  if (!gaps.empty() && !(progress.fraction_done < 1))
    progress.fraction_done = std::nextafter(1.0, 0.0);
  lock.lock();
  checkpoint_.own().fraction_done = progress.fraction_done;
  return progress;
}

void Scheduler::SaveAndReportIfDue() {
  const Seconds now = stopwatch_.Elapsed();
  if (saving_.valid() && saving_.wait_for(Seconds(0)) == std::future_status::ready) saving_.get();
  if ((!file_ && !options_.progress) || now - last_progress_ < kProgressPeriod) return;
  last_progress_ = now;
  const CountProgress progress = Measure(DescentsBy(now));
  if (file_ && !saving_.valid() && now - last_save_ >= kSavePeriod) {
    last_save_ = now;
    // A save can take seconds on a busy file system, and in a cluster this thread hands out work.
    saving_ = std::async(std::launch::async, [this] { file_->Save(Snapshot()); });
  }
  if (options_.progress) options_.progress(progress);
}

CountResult Scheduler::Close(Outcome reason) {
  if (saving_.valid()) saving_.get();
  constexpr size_t kFinalDescents = 1024;
  const double fraction_done = Measure(kFinalDescents).fraction_done;
  const Checkpoint checkpoint = Snapshot();
  if (file_) file_->Save(checkpoint);
  CountResult result = SumUp(checkpoint);
  result.fraction_done = fraction_done;
  result.was_already_finished = was_finished_;
  if (!checkpoint.IsFinished()) {
    result.outcome = reason;
  } else if (is_whole_count_) {
    result.count = DivideExactly(result.subtotal, checkpoint.divisor);
  }
  return result;
}

}  // namespace fanout::internal
