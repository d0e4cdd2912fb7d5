// fanout superqueens, and fanout queens: counts and their estimates.
#include <filesystem>

#include "cli/commands/queens.h"

namespace fanout::cli {

bool QueensCommand::RunCount() {
  const Stopwatch stopwatch;
  const CountOptions options = OptionsForCount();
  if (double_check_) {
    const queens::CheckedCount count = queens::CountPlacementsTwice(question_, method_, options);
    queens::Route route = count.routes.front();
    if (count.routes.size() > 1) {
      route = {route.split + '+' + count.routes[1].split, route.isa + '+' + count.routes[1].isa};
    }
    ReportCount(count, route, stopwatch.Elapsed());
    if (count.first_count && !count.count) {
      console().Note("that is the second count; the first gave " + ToDecimal(*count.first_count));
    }
    return count.count.has_value();
  }
  std::error_code ignored;
  const bool is_cutting = !cut_from_.empty() && !std::filesystem::exists(checkpoint_, ignored);
  if (!cut_from_.empty() && !is_cutting) {
    console().Note(checkpoint_ + " exists already, so --from is not read");
  }
  const queens::Method method = queens::ChooseMethod(question_, method_, options);
  const CountResult count = queens::CountPlacements(question_, method, options);
  if (count.threads > 0 && count.threads < threads()) {
    console().Note(absl::StrFormat("the join had memory for %s, not %d",
                                   text::Counted(count.threads, "thread"), threads()));
    threads_ = count.threads;
  }
  // A checkpoint's work may have been done on other kernels than this run's.
  queens::Route route = queens::RouteFor(question_, method);
  if (!count.methods.empty()) route.isa = absl::StrJoin(count.methods, "+");
  ReportCount(count, route, stopwatch.Elapsed());
  if (count.was_already_finished) {
    console().Note((is_cutting ? cut_from_ : checkpoint_) +
                   " was finished already, so nothing was counted");
  }
  if (count.outcome == Outcome::kMemoryLimit && method.split == queens::Split::kJoin) {
    console().Note(
        std::string("the join needs at least 64 MiB; --split centre needs next to none") +
        (shard_ ? ", but every shard of the count must then have it" : ""));
  }
  return count.count.has_value();
}

CountOptions QueensCommand::OptionsForCount() {
  return {.threads = threads(),
          .time_limit = TimeLeft(),
          .stop = Stop(),
          .progress = CountProgressShower(),
          .checkpoint = checkpoint_,
          .shard = shard_.value_or(Shard()),
          .cluster = cluster_,
          .cut_from = cut_from_};
}

std::string QueensCommand::CountText(const CountResult& result, Record& record) {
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

void QueensCommand::ReportCount(const CountResult& result, const queens::Route& route,
                                Seconds time) {
  Record record = NewRecord(time);
  const std::string answer = CountText(result, record);
  record["core_seconds"] = result.core_time.count();
  record["split"] = route.split;
  record["isa"] = route.isa;
  if (result.was_already_finished) record["already_finished"] = true;
  if (last_size_ > 0) record["size"] = question_.size;
  // A b-file's readers skip a line that starts with #.
  const std::string size = absl::StrFormat("%s%d ", result.count ? "" : "# ", question_.size);
  Answer(record, (last_size_ > 0 ? size : "") + answer + '\n');
  console().Flush();

  if (question_.unique && !result.count) {
    console().Note("with --unique, subtotals add up to eight times the count");
  }
  if (result.outcome != Outcome::kExhausted && result.threads > 0 && !checkpoint_.empty()) {
    console().Note("saved in " + checkpoint_ + "; the same command goes on from there");
  }
  const auto boards = static_cast<double>(result.count.value_or(result.subtotal));
  ReportStats(
      absl::StrFormat("%s boards (%s boards/s a core) in %s of core time; %s split, %s kernel%s",
                      FormatAmount(boards),
                      FormatAmount(boards / std::max(result.core_time.count(), 1e-6)),
                      FormatDuration(result.core_time), route.split, route.isa,
                      result.was_already_finished ? "; finished already" : ""),
      time);
  DrawExample(answer, result.outcome == Outcome::kExhausted && result.subtotal > 0);
}

void QueensCommand::ReportEstimate() {
  const Stopwatch stopwatch;
  const auto show_progress = [&](uint64_t samples) {
    console().ShowProgress([&] { return text::Counted(samples, "sample"); });
  };
  const queens::Method method = queens::ChooseMethod(question_, method_, {.threads = threads()});
  const Estimate estimate =
      queens::EstimatePlacements(question_, method, {threads(), TimeLeft(), Stop(), show_progress});
  const Seconds time = stopwatch.Elapsed();

  Record record = NewRecord(time);
  const queens::Route route = queens::RouteFor(question_, method);
  record["split"] = route.split;
  record["isa"] = route.isa;
  if (estimate.outcome != Outcome::kExhausted) {
    const std::string stopped = RecordStop(estimate.outcome, record);
    Answer(record, stopped + ": there is no estimate yet\n");
    return;
  }
  record["status"] = "complete";
  record["estimated_count"] = estimate.count;
  record["estimated_count_error"] = estimate.count_error;
  record["estimated_core_seconds"] = estimate.core_seconds;
  record["estimated_core_seconds_error"] = estimate.core_seconds_error;
  Answer(record, absl::StrFormat(
                     "Estimated count: %.4g +/- %.2g (95%%)\n"
                     "Estimated core-seconds: %.4g +/- %.2g (95%%), or %s on one core\n",
                     estimate.count, estimate.count_error, estimate.core_seconds,
                     estimate.core_seconds_error, FormatDuration(Seconds(estimate.core_seconds))));
  constexpr uint64_t kFewHits = 100;
  if (estimate.hits < kFewHits) {
    console().Note(
        absl::StrFormat("only %d of %d samples met a solution, so the error bars cannot be trusted",
                        estimate.hits, estimate.samples));
  }
  ReportStats(text::Counted(estimate.samples, "sample"), time);
}

}  // namespace fanout::cli
