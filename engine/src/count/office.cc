#include "count/office.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "fanout/version.h"

namespace fanout::internal {
namespace {

constexpr Seconds kSavePeriod{0.5};
constexpr Seconds kProgressPeriod{0.25};

// A long stretch with no legal unit is dealt out too, so that no one holds the dealer for long.
constexpr uint64_t kMaxStepsPerDeal = uint64_t{1} << 16;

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

HeadOffice::HeadOffice(const Numbering& numbering, const CountOptions& options)
    : numbering_(numbering), options_(options), dealer_(numbering) {
  const TreeLabel& label = numbering.job().label;
  books_ = {label.question, numbering.Name(), numbering.end(), label.divisor, options.shard};
  if (!options.checkpoint.empty()) {
    CheckLabel(label);
    file_.emplace(options.checkpoint, books_);
  }
  was_finished_ = books_.IsFinished();
  if (was_finished_) {
    file_.reset();  // Finished evidence is never written again.
    return;
  }
  effort_ = BeginEffort(books_.efforts, label.method);
  inherited_ = books_.ledger;
  for (const UnitRange& gap : books_.ledger.Gaps(books_.end)) undealt_.push_back(gap);
}

std::optional<UnitRange> HeadOffice::Assign(uint64_t units, const std::stop_token& stop) {
  const std::scoped_lock lock(dealer_mutex_);
  if (undealt_.empty() || stop.stop_requested()) return std::nullopt;
  UnitRange& gap = undealt_.front();
  dealer_.Seek(gap.begin);
  for (uint64_t steps = 0; units > 0 && steps < kMaxStepsPerDeal && dealer_.position() < gap.end;
       ++steps) {
    if (!dealer_.Arrive()) continue;
    dealer_.Pass();
    --units;
  }
  const UnitRange dealt{gap.begin, std::min(dealer_.position(), gap.end)};
  gap.begin = dealt.end;
  if (gap.begin == gap.end) undealt_.pop_front();
  return dealt;
}

void HeadOffice::HandIn(const Report& report) {
  const std::scoped_lock lock(books_mutex_);
  books_.ledger.Add(report.entry);
  books_.efforts[effort_].core_microseconds +=
      static_cast<uint64_t>(std::llround(report.core_time.count() * 1e6));
}

bool HeadOffice::IsFinished() const {
  const std::scoped_lock lock(books_mutex_);
  return books_.IsFinished();
}

Checkpoint HeadOffice::Snapshot() const {
  const std::scoped_lock lock(books_mutex_);
  return books_;
}

double HeadOffice::FractionDone(const Ledger& ledger) {
  if (!gauge_) gauge_.emplace(numbering_);
  return gauge_->FractionDone(ledger);
}

void HeadOffice::Tend() {
  const Seconds now = stopwatch_.Elapsed();
  if (saving_.valid() && saving_.wait_for(Seconds(0)) == std::future_status::ready) saving_.get();
  if (file_ && !saving_.valid() && now - last_save_ >= kSavePeriod) {
    last_save_ = now;
    // A save can take seconds on a busy file system, and in a cluster this thread deals the work.
    saving_ = std::async(std::launch::async, [this] { file_->Save(Snapshot()); });
  }
  if (options_.progress && now - last_progress_ >= kProgressPeriod) {
    last_progress_ = now;
    ReportProgress(now);
  }
}

void HeadOffice::ReportProgress(Seconds now) {
  CountProgress progress{.fraction_done = FractionDone(Snapshot().ledger), .elapsed = now};
  const double done_in_this_run = progress.fraction_done - FractionDone(inherited_);
  if (done_in_this_run > 0) {
    progress.remaining = now * (1 - progress.fraction_done) / done_in_this_run;
  }
  options_.progress(progress);
}

CountResult HeadOffice::Close(Outcome reason) {
  if (saving_.valid()) saving_.get();
  const Checkpoint books = Snapshot();
  if (file_) file_->Save(books);
  CountResult result{.subtotal = books.ledger.subtotal(),
                     .fraction_done = 1,
                     .core_time = books.CoreTime(),
                     .was_already_finished = was_finished_};
  for (const Effort& effort : books.efforts) {
    if (std::ranges::count(result.methods, effort.method) == 0) {
      result.methods.push_back(effort.method);
    }
  }
  if (!books.IsFinished()) {
    result.outcome = reason;
    result.fraction_done = std::min(FractionDone(books.ledger), std::nextafter(1.0, 0.0));
  } else if (books.shard.count == 1) {
    result.count = DivideExactly(result.subtotal, books.divisor);
  }
  return result;
}

}  // namespace fanout::internal
