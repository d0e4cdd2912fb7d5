#include "cli/search_report.h"

#include "cli/format.h"
#include "cli/input_file.h"
#include "common/text.h"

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
  if (summary.moves) return std::to_string(*summary.moves);
  if (summary.outcome == Outcome::kExhausted) return std::string(report.no_path_text);
  const std::string stopped = invocation.RecordStop(summary.outcome, record);
  if (summary.moves_at_least == 0) return stopped + ": nothing is proved yet";
  return stopped + ": more than " +
         text::Counted(static_cast<size_t>(summary.moves_at_least - 1), "move");
}

void RecordPath(const PathReport& report, Store store, Record& record) {
  const PathSummary& summary = report.summary;
  if (summary.moves) {
    record["status"] = "solved";
    record["moves"] = *summary.moves;
  } else if (summary.outcome == Outcome::kExhausted) {
    record["status"] = "unsolvable";
    record["reason"] = report.no_path_reason;
  } else {
    record["moves_at_least"] = summary.moves_at_least;
  }
  record["states"] = summary.states;
  record["algorithm"] = NameOf(summary.algorithm);
  record["store"] = InfoOn(store).name;
  record["bound"] = summary.used_bound;
  if (summary.used_bound) record["states_in_all_passes"] = summary.states_in_all_passes;
  if (!report.encoding.empty()) record["encoding"] = report.encoding;
}

}  // namespace

void RequireStoreForPaths(const Invocation& invocation) {
  const StoreInfo store = InfoOn(invocation.shared().store);
  if (store.gives_paths) return;
  throw std::invalid_argument("the " + std::string(store.name) +
                              " store gives no paths; use the hash store");
}

std::string ReportPath(Invocation& invocation, const PathReport& report, Record& record) {
  const PathSummary& summary = report.summary;
  const Store store = invocation.shared().store;
  const std::string answer = report.label + AnswerText(invocation, report, record);
  // Only if it is wanted, or a file of many small mazes would pay for it.
  if (invocation.shared().json) RecordPath(report, store, record);
  invocation.Answer(record, answer + '\n');

  if (!invocation.shared().stats) return answer;
  std::string work =
      report.label + Throughput(summary.states, summary.states_in_all_passes, report.time) + "; ";
  work +=
      NameOf(summary.algorithm) + (summary.used_bound ? " with the bound, " : " with no bound, ");
  work.append(InfoOn(store).name).append(" store");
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
  if (invocation.shared().show) throw std::invalid_argument("--show needs --solve");
  const bool is_input_noted = NoteUnreadInput(invocation.console());
  const Stopwatch stopwatch;
  const ExploreResult table = explore(invocation.OptionsForSearch());
  const Seconds time = stopwatch.Elapsed();

  Record record = invocation.NewRecord(time);
  const bool is_answer =
      table.outcome == Outcome::kExhausted || table.outcome == Outcome::kDepthLimit;
  const std::string stopped = is_answer ? "" : invocation.RecordStop(table.outcome, record);
  if (is_answer) record["status"] = "complete";
  const std::string store(InfoOn(table.store).name);
  record["layers"] = table.layers;
  record["exhausted"] = table.outcome == Outcome::kExhausted;
  record["states"] = table.states;
  record["algorithm"] = "bfs";
  record["store"] = store;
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
