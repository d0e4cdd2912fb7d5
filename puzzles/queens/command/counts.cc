// fanout superqueens, and fanout queens: counts and their estimates.
#include "queens/command/queens_command.h"

namespace fanout::app {

std::string RecordClasses(const queens::Classes& classes, Record& keys) {
  const Words numbers{ToDecimal(classes.doubly_symmetric), ToDecimal(classes.singly_symmetric),
                      ToDecimal(classes.asymmetric)};
  keys["doubly_symmetric"] = numbers[0];
  keys["singly_symmetric"] = numbers[1];
  keys["asymmetric"] = numbers[2];
  return absl::StrJoin(numbers, " ");
}

void QueensCommand::RunCounts() {
  if (!range_) return void(RunCount());
  const Range range = *range_;
  for (int number = range.first; number <= range.last && exit_code_ < kSignalled; ++number) {
    question_ = range.With(number, question_);
    answers().BeginQuestion((range.is_of_pieces ? "K = " : "N = ") + std::to_string(number));
    if (!RunCount() && !answers().GivesEachQuestionItsOwnLimits()) break;
  }
}

bool QueensCommand::RunCountTwice(const CountOptions& options) {
  const Stopwatch stopwatch;
  const queens::CheckedCount count = queens::CountPlacementsTwice(question_, method_, options);
  queens::Route route = count.routes.front();
  if (count.routes.size() > 1)
    route = {route.split + '+' + count.routes[1].split, route.isa + '+' + count.routes[1].isa};
  const bool is_finished = AddClassesAndReport(count, route, options, stopwatch);
  if (count.first_count && !count.count)
    console().Note("that is the second count; the first gave " + ToDecimal(*count.first_count));
  return is_finished;
}

bool QueensCommand::RunCount() {
  const Stopwatch stopwatch;
  const CountOptions options = OptionsForCount();
  if (double_check_) return RunCountTwice(options);
  const queens::Method method = queens::ChooseMethod(question_, method_, options);
  const CountResult count = queens::CountPlacements(question_, method, options);
  queens::Route route = queens::RouteFor(question_, method);
  if (count.threads > 0 && count.threads < limits().threads()) {
    console().Note(absl::StrFormat("the %s split had memory for %s, not %d", route.split,
                                   text::Counted(count.threads, "thread"), limits().threads()));
    limits().LowerThreadsTo(count.threads);
  }
  // A checkpoint's work may have been done on other kernels than this run's.
  if (!count.methods.empty()) route.isa = absl::StrJoin(count.methods, "+");
  const bool is_finished = AddClassesAndReport(count, route, options, stopwatch);
  const bool joins = method.split == queens::Split::kJoin;
  if (count.outcome == Outcome::kMemoryLimit &&
      (joins || method.split == queens::Split::kColours)) {
    console().Note(
        absl::StrFormat("%s; --split centre needs next to none%s",
                        joins ? "the join needs at least 64 MiB"
                              : "96 MiB is enough for the colours split at any size",
                        shard_ ? ", but every shard of the count must then have it" : ""));
  }
  return is_finished;
}

bool QueensCommand::AddClassesAndReport(CountResult result, const queens::Route& route,
                                        CountOptions options, const Stopwatch& stopwatch) {
  Record keys{{"split", route.split}, {"isa", route.isa}};
  std::string classes;
  if (classes_ && result.count) {
    options = {options.threads, limits().TimeLeft(), options.stop, options.progress};
    options.cluster = limits().cluster();
    const queens::ClassCount count =
        queens::CountClasses(question_, *result.count, options, double_check_);
    result.outcome = count.outcome;
    result.was_already_finished = false;
    result.core_time += count.core_time;
    if (count.classes) classes = RecordClasses(*count.classes, keys);
    if (!count.classes) {
      result.count.reset();
      console().Note("all boards are counted, but not yet the symmetric ones by themselves");
    }
  }
  std::string label;
  if (range_) {
    const int number = range_->is_of_pieces ? question_.pieces.value_or(0) : question_.size;
    keys[range_->is_of_pieces ? "pieces" : "size"] = number;
    // A b-file's readers skip a line that starts with #.
    label = absl::StrFormat("%s%d ", result.count ? "" : "# ", number);
  }
  const std::string answer =
      ReportCount({result, stopwatch.Elapsed(), keys, route.split,
                   route.split + " split, " + route.isa + " kernel", "board", label, classes});
  if (question_.unique && !result.count) {
    console().Note("with --unique, subtotals add up to eight times the count");
  }
  DrawExample(answer, result.outcome == Outcome::kExhausted && result.subtotal > 0);
  return result.count.has_value();
}

void QueensCommand::RunEstimate() {
  const Stopwatch stopwatch;
  const queens::Method method =
      queens::ChooseMethod(question_, method_, {.threads = limits().threads()});
  const Estimate estimate = queens::EstimatePlacements(question_, method, OptionsForEstimate());
  const queens::Route route = queens::RouteFor(question_, method);
  ReportEstimate(estimate, stopwatch.Elapsed(), {{"split", route.split}, {"isa", route.isa}});
}

}  // namespace fanout::app
