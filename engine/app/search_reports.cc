// What a SearchCommand prints: its progress, its paths and its tables of layers.
#include <algorithm>

#include "app/search_command.h"
#include "app/search_names.h"

namespace fanout::app {
namespace {

std::string_view StoreUsedBy(const PathSummary& summary, Store asked) {
  if (summary.algorithm == Algorithm::kIdaStar) return "none";
  return InfoOn(summary.store == Store::kDisk ? summary.store : asked).name;
}

std::string RateOf(uint64_t states, uint64_t resumed_states, Seconds time) {
  const uint64_t found = states - std::min(states, resumed_states);
  return FormatAmount(static_cast<double>(found) / time.count()) + " states/s";
}

std::string Throughput(uint64_t states, uint64_t in_all_passes, const SearchCost& cost,
                       Seconds time) {
  const std::string passes = in_all_passes > states
                                 ? " in the last pass, " + std::to_string(in_all_passes) + " in all"
                                 : "";
  const std::string resumed =
      cost.resumed_states > 0
          ? ", with " + std::to_string(std::min(cost.resumed_states, in_all_passes)) +
                " saved before"
          : "";
  const std::string disk = cost.disk_bytes > 0 ? "; peak disk " + FormatBytes(cost.disk_bytes) : "";
  return text::Counted(states, "state") + passes + resumed + " (" +
         RateOf(in_all_passes + cost.unfinished_states, cost.resumed_states,
                time - cost.unfinished_time) +
         ")" + disk;
}

void RecordPath(const PathReport& report, Store store, Record& record) {
  const PathSummary& summary = report.summary;
  if (summary.moves) {
    record.emplace("status", "solved");  // Unless its list of paths was stopped.
    record["moves"] = *summary.moves;
    if (report.has_costs) record["distance"] = summary.distance.value_or(0);
  } else if (summary.outcome == Outcome::kExhausted) {
    record["status"] = "unsolvable";
    record["reason"] = report.no_path_reason;
  } else {
    record["moves_at_least"] = summary.moves_at_least;
  }
  record["states"] = summary.states;
  record["algorithm"] = NameOf(summary.algorithm);
  record["store"] = StoreUsedBy(summary, store);
  record["bound"] = summary.used_bound;
  if (summary.used_bound) record["states_in_all_passes"] = summary.states_in_all_passes;
  if (!report.encoding.empty()) record["encoding"] = report.encoding;
}

}  // namespace

PathText TextOfNumbers(const std::vector<int>& moves) {
  return {[&] { return absl::StrJoin(moves, " "); }, [&] { return Record(moves); }};
}

void SearchCommand::RecordCost(const SearchCost& cost, Record& record) const {
  if (checkpoint_.empty()) return;
  record["disk_bytes"] = cost.disk_bytes;
  record["resumed_states"] = cost.resumed_states;
}

void SearchCommand::ShowProgress(const std::string& label, const SearchProgress& progress) const {
  console().ShowProgress([&] {
    return absl::StrFormat(
        "%sdepth %d, %s states, %s, %s%s", label, progress.depth,
        FormatAmount(static_cast<double>(progress.states)),
        RateOf(progress.states, progress.resumed_states, progress.elapsed),
        FormatBytes(progress.resident_bytes),
        checkpoint_.empty() ? "" : ", " + FormatBytes(progress.disk_bytes) + " on disk");
  });
}

void SearchCommand::NoteIfSaved(Outcome outcome, const SearchCost& cost) const {
  if (cost.disk_bytes == 0) return;
  if (outcome == Outcome::kMemoryLimit)
    console().Note("saved in " + checkpoint_ + "; with more memory it goes on from there");
  if (outcome == Outcome::kTimeLimit || outcome == Outcome::kCancelled)
    console().Note("saved in " + checkpoint_ + "; the same command goes on from there");
}

void SearchCommand::ShowSteps(size_t steps, absl::FunctionRef<std::string(size_t)> draw) {
  for (size_t step = 0; show_ && step < steps; ++step) {
    if (const std::optional<Outcome> reason = limits().ReasonToStop()) {
      Record unused;
      console().Warn(RecordStop(*reason, unused) + "; the steps are not all shown");
      show_ = false;
    } else {
      console().Print(draw(step));
    }
  }
}

std::string SearchCommand::AnswerText(const PathReport& report, Record& record) {
  const PathSummary& summary = report.summary;
  if (summary.moves && summary.outcome != Outcome::kFound) {
    if (!summary.paths)
      return RecordStop(summary.outcome, record) + ": the list ends after " +
             text::Counted(listed_, "solution");
    return absl::StrFormat("%s: %d of the %s solutions of %s are listed",
                           RecordStop(summary.outcome, record), listed_, summary.paths.value_or(""),
                           text::Counted(*summary.moves, "move"));
  }
  if (search_.count_paths && (summary.moves || summary.outcome == Outcome::kExhausted))
    return summary.paths.value_or("0");
  if (summary.moves)
    return std::to_string(report.has_costs ? summary.distance.value_or(0) : *summary.moves);
  if (summary.outcome == Outcome::kExhausted) return std::string(report.no_path_text);
  const std::string stopped = RecordStop(summary.outcome, record);
  if (summary.moves_at_least == 0) return stopped + ": nothing is proved yet";
  if (report.has_costs)
    return stopped + ": a cost of more than " + std::to_string(summary.moves_at_least - 1);
  return stopped + ": more than " + text::Counted(summary.moves_at_least - 1, "move");
}

Measurement SearchCommand::MeasurementOf(const PathReport& report) const {
  if (!answers().wants_measurements()) return {};
  const PathSummary& summary = report.summary;
  std::string answer;
  if (summary.outcome == Outcome::kExhausted) answer = search_.count_paths ? "0" : "no solution";
  // Every method has then done the same job, though one may have proved more.
  if (summary.outcome == Outcome::kDepthLimit) answer = "stopped (depth)";
  if (summary.outcome == Outcome::kFound) {
    answer = summary.paths.value_or(report.has_costs
                                        ? "cost " + std::to_string(summary.distance.value_or(0))
                                        : text::Counted(summary.moves.value_or(0), "move"));
  }
  return {.outcome = summary.outcome,
          .time = report.time,
          .answer = answer,
          .may_differ = summary.outcome == Outcome::kDepthLimit,
          .search = summary.cost,
          .states = summary.states,
          .states_in_all_passes = summary.states_in_all_passes};
}

// If the record has a place for the path, it is filled in.
void SearchCommand::AnswerWithPath(Record& record, const PathText& path, std::string_view text,
                                   Measurement measured) const {
  const bool has_path = record.contains("path");
  if (has_path && path.json) record["path"] = path.json();
  answers().Take({record, text, std::move(measured), has_path ? path.json_strings : nullptr});
}

bool SearchCommand::ListPath(const PathSummary& summary, const Record& keys, const PathText& text) {
  const bool is_json = answers().wants_records();
  Record record = NewRecord(summary.cost.time);
  if (is_json) {
    record.update(keys);
    record.update({{"path", nullptr}, {"status", "solved"}, {"moves", summary.moves.value_or(0)}});
    if (summary.paths) record["paths"] = *summary.paths;
  }
  AnswerWithPath(record, text, is_json ? "" : text.line() + '\n');
  return ++listed_ != limit_;
}

std::string SearchCommand::ReportPath(const PathReport& report, const Record& keys,
                                      const PathText& text) {
  const PathSummary& summary = report.summary;
  was_cut_short_ = summary.outcome == Outcome::kTimeLimit || summary.outcome == Outcome::kCancelled;
  const bool is_json = answers().wants_records();
  Record record = NewRecord(report.time);
  if (is_json) record.update(keys);
  if (is_json && summary.moves && text.line) record["path"] = nullptr;
  const std::string answer = report.label + AnswerText(report, record);
  if (is_json) RecordPath(report, search_.store, record);
  if (is_json && wants_all_paths() && (summary.paths || summary.outcome == Outcome::kExhausted))
    record["paths"] = summary.paths.value_or("0");
  RecordCost(summary.cost, record);
  if (!all_paths_ || summary.outcome != Outcome::kFound || (has_many_questions_ && !is_json)) {
    const bool shows_path = path_ && !all_paths_ && !is_json && summary.moves;
    AnswerWithPath(record, text, (shows_path ? text.line() + '\n' : "") + answer + '\n',
                   MeasurementOf(report));
  }
  NoteIfSaved(summary.outcome, summary.cost);

  if (!stats_) return answer;
  std::string work = absl::StrFormat(
      "%s%s; %s with %s bound, %s store", report.label,
      Throughput(summary.states, summary.states_in_all_passes, summary.cost, report.time),
      NameOf(summary.algorithm), summary.used_bound ? "the" : "no",
      summary.algorithm == Algorithm::kIdaStar ? "no" : StoreUsedBy(summary, search_.store));
  if (!report.encoding.empty()) work.append(", ").append(report.encoding).append(" encoding");
  ReportStats(work, report.time);
  return answer;
}

void SearchCommand::ReportLayers(absl::FunctionRef<ExploreResult(const SearchOptions&)> explore,
                                 const Record& keys) {
  const Stopwatch stopwatch;
  const ExploreResult table = explore(OptionsForSearch());
  const Seconds time = stopwatch.Elapsed();

  Record record = NewRecord(time);
  const bool is_answer =
      table.outcome == Outcome::kExhausted || table.outcome == Outcome::kDepthLimit;
  const std::string stopped = is_answer ? "" : RecordStop(table.outcome, record);
  if (is_answer) record["status"] = "complete";
  const std::string store(InfoOn(table.store).name);
  record["layers"] = table.layers;
  record["exhausted"] = table.outcome == Outcome::kExhausted;
  record["states"] = table.states;
  record["algorithm"] = "bfs";
  record["store"] = store;
  record.update(keys);
  RecordCost(table.cost, record);
  std::string lines;
  for (size_t depth = 0; depth < table.layers.size(); ++depth) {
    absl::StrAppendFormat(&lines, "%d\t%d\n", depth, table.layers[depth]);
  }
  answers().Take({record,
                  lines,
                  {.outcome = table.outcome,
                   .time = time,
                   .answer = is_answer ? text::Counted(table.layers.size(), "layer") : "",
                   .may_differ = true,
                   .search = table.cost,
                   .states = table.states,
                   .states_in_all_passes = table.states}});
  if (!is_answer && !answers().wants_measurements()) {
    console().Warn(stopped + " after " + text::Counted(table.layers.size(), "finished layer") +
                   "; the table is not complete");
  }
  NoteIfSaved(table.outcome, table.cost);
  ReportStats(
      Throughput(table.states, table.states, table.cost, time) + "; bfs, " + store + " store",
      time);
}

}  // namespace fanout::app
