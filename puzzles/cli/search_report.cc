#include "cli/search_report.h"

#include "cli/input_file.h"
#include "cli/values.h"

namespace fanout::cli {
namespace {

std::string Throughput(uint64_t states, uint64_t in_all_passes, Seconds time) {
  const std::string passes = in_all_passes > states
                                 ? " in the last pass, " + std::to_string(in_all_passes) + " in all"
                                 : "";
  return text::Counted(states, "state") + passes + " (" +
         FormatAmount(static_cast<double>(in_all_passes) / time.count()) + " states/s)";
}

// It is no error, and nothing is read: in a script's loop, the input may be meant for the script.
bool NoteUnreadInput(Console& console) {
  if (!HasPipedInput()) return false;
  console.Note(R"-(standard input is not read; to solve a position, give --solve "$(cat FILE)")-");
  return true;
}

std::string AnswerText(Invocation& invocation, const PathReport& report, Record& record) {
  const PathSummary& summary = report.summary;
  if (summary.moves) {
    record.Text("status", "solved").Integer("moves", *summary.moves);
    return std::to_string(*summary.moves);
  }
  if (summary.outcome == Outcome::kExhausted) {
    record.Text("status", "unsolvable").Text("reason", report.no_path_reason);
    return std::string(report.no_path_text);
  }
  const std::string stopped = invocation.RecordStop(summary.outcome, record);
  record.Integer("moves_at_least", summary.moves_at_least);
  if (summary.moves_at_least == 0) return stopped + ": nothing is proved yet";
  return stopped + ": more than " +
         text::Counted(static_cast<size_t>(summary.moves_at_least - 1), "move");
}

}  // namespace

std::string ReportPath(Invocation& invocation, const PathReport& report, Record& record) {
  const PathSummary& summary = report.summary;
  const std::string answer = report.label + AnswerText(invocation, report, record);
  const std::string_view algorithm = NameOf(summary.algorithm, kAlgorithms);
  if (invocation.arguments().json) {  // Or a file of many small mazes would pay for it.
    record.Integer("states", summary.states)
        .Text("algorithm", algorithm)
        .Text("store", "hash")
        .Flag("bound", summary.used_bound);
    if (summary.used_bound) record.Integer("states_in_all_passes", summary.states_in_all_passes);
    if (!report.encoding.empty()) record.Text("encoding", report.encoding);
  }
  invocation.Answer(record, answer + '\n');

  if (!invocation.arguments().stats) return answer;
  std::string work =
      report.label + Throughput(summary.states, summary.states_in_all_passes, report.time) + "; ";
  work.append(algorithm)
      .append(summary.used_bound ? " with the bound" : " with no bound")
      .append(", hash store");
  if (!report.encoding.empty()) work.append(", ").append(report.encoding).append(" encoding");
  invocation.ReportStats(work, report.time);
  return answer;
}

std::string CaptionFor(const PathReport& report, const std::string& answer,
                       std::string_view step_noun) {
  const std::optional<int> moves = report.summary.moves;
  return moves ? report.label + text::Counted(static_cast<size_t>(*moves), step_noun) : answer;
}

void ReportLayers(Invocation& invocation,
                  absl::FunctionRef<ExploreResult(const SearchOptions&)> explore) {
  if (invocation.arguments().show) throw std::invalid_argument("--show needs --solve");
  const bool is_input_noted = NoteUnreadInput(invocation.console());
  const internal::Stopwatch stopwatch;
  const ExploreResult table = explore(invocation.OptionsForSearch());
  const Seconds time = stopwatch.Elapsed();

  Record record = invocation.NewRecord(time);
  const bool is_answer =
      table.outcome == Outcome::kExhausted || table.outcome == Outcome::kDepthLimit;
  const std::string stopped = is_answer ? "" : invocation.RecordStop(table.outcome, record);
  if (is_answer) record.Text("status", "complete");
  const std::string store(NameOf(table.store, kStores));
  record.Integers("layers", table.layers).Flag("exhausted", table.outcome == Outcome::kExhausted);
  record.Integer("states", table.states).Text("algorithm", "bfs").Text("store", store);
  std::string lines;
  for (size_t depth = 0; depth < table.layers.size(); ++depth) {
    lines += std::to_string(depth) + '\t' + std::to_string(table.layers[depth]) + '\n';
  }
  invocation.Answer(record, lines);
  if (!is_input_noted) NoteUnreadInput(invocation.console());  // A pipe may have filled since.
  if (!is_answer) {
    invocation.console().Tell("fanout: " + stopped + " after " +
                              text::Counted(table.layers.size(), "finished layer") +
                              "; the table is not complete");
  }
  invocation.ReportStats(
      Throughput(table.states, table.states, time) + "; bfs, " + store + " store", time);
}

}  // namespace fanout::cli
