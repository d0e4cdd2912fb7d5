#include "app/count_command.h"

#include <algorithm>
#include <filesystem>

namespace fanout::app {

std::function<void(const CountProgress&)> CountProgressOn(Console& console) {
  if (!console.shows_progress()) return {};
  return [&console](const CountProgress& progress) {
    console.ShowProgress([&] { return FormatProgress(progress); });
  };
}

void CountCommand::AddCountOptions(Options& options) {
  options.AddText("--checkpoint FILE", checkpoint_, "Save progress here, and resume from it");
  options.AddValue("--shard I/M", "Do only part I of M, for `merge` to add up",
                   [this](auto& /*name*/, auto& value) { SetShard(value); });
  options.AddText("--from FILE", cut_from_, "Start with the work of a shard that contains this one")
      .Needs("--checkpoint");
  options.AddFlag("--estimate", estimate_, "Estimate the count and its core time")
      .Excludes({"--checkpoint", "--shard"});
}

void CountCommand::SetShard(const std::string& value) {
  constexpr int kMaxShards = 1'000'000;
  const auto [index, count] = ReadPair("--shard", value, "/", "I/M", kMaxShards);
  if (index > count) {
    throw std::invalid_argument("--shard " + value + " is past the last shard; I runs from 1 to M");
  }
  shard_ = {static_cast<uint32_t>(index), static_cast<uint32_t>(count)};
}

void CountCommand::RefuseToProfileParts() const {
  RefuseToProfile(estimate_, "--estimate");
  RefuseToProfile(!checkpoint_.empty(), "--checkpoint");
  RefuseToProfile(shard_.has_value(), "--shard");  // Each split has other work in it.
}

CountOptions CountCommand::OptionsForCount() {
  std::error_code ignored;
  is_cutting_ = !cut_from_.empty() && !std::filesystem::exists(checkpoint_, ignored);
  if (!cut_from_.empty() && !is_cutting_)
    console().Note(checkpoint_ + " exists already, so --from is not read");
  return {.threads = limits().threads(),
          .time_limit = limits().TimeLeft(),
          .stop = limits().Stop(),
          .progress = CountProgressOn(console()),
          .checkpoint = checkpoint_,
          .shard = shard_.value_or(Shard()),
          .cluster = limits().cluster(),
          .cut_from = cut_from_};
}

EstimateOptions CountCommand::OptionsForEstimate() {
  return {limits().threads(), limits().TimeLeft(), limits().Stop(), [this](uint64_t samples) {
            console().ShowProgress([&] { return text::Counted(samples, "sample"); });
          }};
}

std::string CountCommand::CountText(const CountResult& result, Record& record) {
  std::string figure = ToDecimal(result.count.value_or(result.subtotal));
  if (result.count) record.update({{"status", "complete"}, {"count", figure}});
  if (result.count && !shard_) return figure;

  record["subtotal"] = figure;
  record["fraction_done"] = result.fraction_done;
  const std::string label =
      shard_ ? absl::StrFormat("Shard %d/%d: ", shard_->index, shard_->count) : "";
  if (result.outcome == Outcome::kExhausted && !result.count) record["status"] = "partial";
  if (result.outcome == Outcome::kExhausted) return label + figure;
  return label + RecordStop(result.outcome, record) + ": " + FormatPercent(result.fraction_done) +
         " done, subtotal so far " + figure;
}

std::string CountCommand::ReportCount(const CountReport& report) {
  const CountResult& result = report.result;
  Record record = NewRecord(report.time);
  std::string answer = CountText(result, record);
  if (!report.in_its_place.empty()) answer = report.in_its_place;
  record["core_seconds"] = result.core_time.count();
  record.update(report.keys);
  if (result.was_already_finished) record["already_finished"] = true;
  answers().Take({record,
                  report.label + answer + '\n',
                  {.outcome = result.outcome,
                   .time = report.time,
                   .answer = result.count ? answer : "",
                   .method = report.method,
                   .core_time = result.core_time,
                   .fraction_done = result.count ? 1 : result.fraction_done}});
  console().Flush();

  if (result.outcome != Outcome::kExhausted && result.threads > 0 && !checkpoint_.empty())
    console().Note("saved in " + checkpoint_ + "; the same command goes on from there");
  if (result.was_already_finished) {
    console().Note((is_cutting_ ? cut_from_ : checkpoint_) +
                   " was finished already, so nothing was counted");
  }
  const auto found = static_cast<double>(result.count.value_or(result.subtotal));
  ReportStats(absl::StrFormat("%1$s %2$ss (%3$s %2$ss/s a core) in %4$s of core time; %5$s%6$s",
                              FormatAmount(found), report.noun,
                              FormatAmount(found / std::max(result.core_time.count(), 1e-6)),
                              FormatDuration(result.core_time), report.method_in_words,
                              result.was_already_finished ? "; finished already" : ""),
              report.time);
  return answer;
}

void CountCommand::ReportEstimate(const Estimate& estimate, Seconds time, const Record& keys) {
  Record record = NewRecord(time);
  record.update(keys);
  if (estimate.outcome != Outcome::kExhausted) {
    const std::string stopped = RecordStop(estimate.outcome, record);
    return answers().Take({record, stopped + ": there is no estimate yet\n"});
  }
  record["status"] = "complete";
  record["estimated_count"] = estimate.count;
  record["estimated_count_error"] = estimate.count_error;
  record["estimated_core_seconds"] = estimate.core_seconds;
  record["estimated_core_seconds_error"] = estimate.core_seconds_error;
  answers().Take(
      {record, absl::StrFormat("Estimated count: %.4g +/- %.2g (95%%)\n"
                               "Estimated core-seconds: %.4g +/- %.2g (95%%), or %s on one core\n",
                               estimate.count, estimate.count_error, estimate.core_seconds,
                               estimate.core_seconds_error,
                               FormatDuration(Seconds(estimate.core_seconds)))});
  constexpr uint64_t kFewHits = 100;
  if (estimate.hits < kFewHits) {
    console().Note(absl::StrFormat("only %s met a solution, so the error bars cannot be trusted",
                                   text::Counted(estimate.hits, "sample")));
  }
  ReportStats(text::Counted(estimate.samples, "sample"), time);
}

}  // namespace fanout::app
