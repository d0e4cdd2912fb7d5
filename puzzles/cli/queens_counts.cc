// Counts of queens and superqueens, exact and estimated.
#include <sstream>

#include "cli/queens_reports.h"
#include "cli/values.h"
#include "fanout/count.h"
#include "queens/routes.h"

namespace fanout::cli {
namespace {

using queens::internal::Tree;

// A count, and how it was made.
struct Tally {
  CountResult result;
  std::string split;
  std::string isa;
};

// From a label such as "burnside/1 centre/1 orbits/1", the name of the main split.
std::string SplitOf(const Tree& tree) {
  const std::vector<std::string_view> names = text::Split(tree.Label().split, ' ');
  const std::string_view main = names[names.size() > 1 ? 1 : 0];
  return std::string(main.substr(0, main.find('/')));
}

Tally CountTree(Invocation& invocation, const Tree& tree) {
  const Arguments& arguments = invocation.arguments();
  CountOptions options{.threads = invocation.threads(),
                       .time_limit = invocation.TimeLeft(),
                       .stop = invocation.Stop(),
                       .checkpoint = arguments.checkpoint,
                       .shard = arguments.shard.value_or(Shard()),
                       .cluster = invocation.cluster()};
  Console& console = invocation.console();
  if (console.shows_progress()) {
    options.progress = [&](const CountProgress& progress) {
      console.ShowProgress([&] {
        return FormatPercent(progress.fraction_done) + " done after " +
               FormatDuration(progress.elapsed) + ", ETA " +
               (progress.remaining == kNoTimeLimit ? "unknown"
                                                   : FormatDuration(progress.remaining));
      });
    };
  }
  Tally tally{CountSolutions(tree, options), SplitOf(tree), ""};
  // A checkpoint's work may have been done on other kernels than this run's.
  for (const std::string& method : tally.result.methods) {
    tally.isa.append(tally.isa.empty() ? "" : "+").append(method);
  }
  return tally;
}

Tally CountTwice(Invocation& invocation, const queens::Question& question) {
  const auto trees =
      queens::internal::IndependentTreesFor(question, invocation.arguments().method.isa);
  Tally first = CountTree(invocation, *trees[0]);
  if (!first.result.count) return first;
  Tally second = CountTree(invocation, *trees[1]);
  if (second.result.count && second.result.count != first.result.count) {
    const auto account = [](const Tally& tally) {
      return tally.split + " on " + tally.isa + " gives " +
             ToDecimal(tally.result.count.value_or(0));
    };
    throw std::runtime_error("the two counts disagree: " + account(first) + ", but " +
                             account(second));
  }
  second.result.core_time += first.result.core_time;
  return {second.result, first.split + '+' + second.split, first.isa + '+' + second.isa};
}

std::string AnswerText(Invocation& invocation, const CountResult& result, Record& record) {
  const std::optional<Shard> shard = invocation.arguments().shard;
  if (result.count) record.Text("status", "complete").Text("count", ToDecimal(*result.count));
  std::string figure = ToDecimal(result.count.value_or(result.subtotal));
  if (result.count && !shard) return figure;

  record.Text("subtotal", figure).Real("fraction_done", result.fraction_done);
  const std::string label =
      shard ? "Shard " + std::to_string(shard->index) + '/' + std::to_string(shard->count) + ": "
            : "";
  if (result.outcome != Outcome::kExhausted) {
    return label + invocation.RecordStop(result.outcome, record) + ": " +
           FormatPercent(result.fraction_done) + " done, subtotal so far " + figure;
  }
  if (!result.count) record.Text("status", "partial");
  return label + figure;
}

std::string WithError(double value, double error) {
  std::ostringstream line;
  line.precision(4);
  line << value << " +/- ";
  line.precision(2);
  line << error;
  return line.str();
}

}  // namespace

void ReportCount(Invocation& invocation, const queens::Question& question) {
  const Arguments& arguments = invocation.arguments();
  const internal::Stopwatch stopwatch;
  const Tally tally =
      arguments.double_check
          ? CountTwice(invocation, question)
          : CountTree(invocation, *queens::internal::TreeFor(question, arguments.method));
  const Seconds time = stopwatch.Elapsed();
  const CountResult& result = tally.result;

  Record record = invocation.NewRecord(time);
  const std::string answer = AnswerText(invocation, result, record);
  record.Real("core_seconds", result.core_time.count())
      .Text("split", tally.split)
      .Text("isa", tally.isa);
  if (result.was_already_finished) record.Flag("already_finished", true);
  invocation.Answer(record, answer + '\n');
  if (result.was_already_finished) {
    invocation.console().Note(arguments.checkpoint +
                              " was finished already, so nothing was counted");
  }
  if (question.unique && !result.count) {
    invocation.console().Note("with --unique, subtotals add up to eight times the count");
  }
  if (result.outcome != Outcome::kExhausted && !arguments.checkpoint.empty()) {
    invocation.console().Note("saved in " + arguments.checkpoint +
                              "; the same command goes on from there");
  }
  const auto boards = static_cast<double>(result.count.value_or(result.subtotal));
  invocation.ReportStats(FormatAmount(boards) + " boards (" +
                             FormatAmount(boards / std::max(result.core_time.count(), 1e-6)) +
                             " boards/s a core) in " + FormatDuration(result.core_time) +
                             " of core time; " + tally.split + " split, " + tally.isa + " kernel" +
                             (result.was_already_finished ? "; finished already" : ""),
                         time);
  DrawExample(invocation, question, answer,
              result.outcome == Outcome::kExhausted && result.subtotal > 0);
}

void ReportEstimate(Invocation& invocation, const queens::Question& question) {
  const internal::Stopwatch stopwatch;
  const auto tree = queens::internal::TreeFor(question, invocation.arguments().method,
                                              queens::internal::Grain::kSample);
  const auto show_progress = [&](uint64_t samples) {
    invocation.console().ShowProgress([&] { return text::Counted(samples, "sample"); });
  };
  const Estimate estimate = EstimateSolutions(
      *tree, {invocation.threads(), invocation.TimeLeft(), invocation.Stop(), show_progress});
  const Seconds time = stopwatch.Elapsed();

  Record record =
      invocation.NewRecord(time).Text("split", SplitOf(*tree)).Text("isa", tree->Label().method);
  if (estimate.outcome != Outcome::kExhausted) {
    const std::string stopped = invocation.RecordStop(estimate.outcome, record);
    invocation.Answer(record, stopped + ": there is no estimate yet\n");
    return;
  }
  record.Text("status", "complete")
      .Real("estimated_count", estimate.count)
      .Real("estimated_count_error", estimate.count_error);
  record.Real("estimated_core_seconds", estimate.core_seconds)
      .Real("estimated_core_seconds_error", estimate.core_seconds_error);
  invocation.Answer(record, "Estimated count: " + WithError(estimate.count, estimate.count_error) +
                                " (95%)\nEstimated core-seconds: " +
                                WithError(estimate.core_seconds, estimate.core_seconds_error) +
                                " (95%), or " + FormatDuration(Seconds(estimate.core_seconds)) +
                                " on one core\n");
  constexpr uint64_t kFewHits = 100;
  if (estimate.hits < kFewHits) {
    invocation.console().Note("only " + std::to_string(estimate.hits) + " of " +
                              std::to_string(estimate.samples) +
                              " samples met a solution, so the error bars cannot be trusted");
  }
  invocation.ReportStats(text::Counted(estimate.samples, "sample"), time);
}

}  // namespace fanout::cli
