#include "cli/search_command.h"

#include <algorithm>

#include "cli/input_file.h"

namespace fanout::cli {
namespace {

std::string NameOf(Algorithm algorithm) {
  return algorithm == Algorithm::kBidirectional ? "bidirectional" : "bfs";
}

StoreInfo InfoOn(Store store) {
  const std::vector<StoreInfo> all = Stores();
  return *std::ranges::find(all, store == Store::kAuto ? Store::kHash : store, &StoreInfo::store);
}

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

void SearchCommand::AddSearchOptions(Options& options) {
  options.add_flag("--show", show_, "Print the solution step by step");
  options.AddNumber("--max-depth D", search_.max_depth, 0, kNoDepthLimit,
                    "Look no further than D moves");
  options.AddChoice("--algorithm NAME", search_.algorithm,
                    {{"bfs", Algorithm::kBfs}, {"bidirectional", Algorithm::kBidirectional}},
                    "bfs or bidirectional (default: the faster)");
  std::map<std::string, Store> stores;
  std::vector<std::string> names;
  for (const StoreInfo& info : Stores()) stores[names.emplace_back(info.name)] = info.store;
  options.AddChoice("--store NAME", search_.store, stores,
                    absl::StrJoin(names, ", ") + "; paths need hash");
  options.add_flag("--no-bound", no_bound_, "Do not prune by a lower bound");
  AddLongWorkOptions(options);
  options.get_option("--json")->excludes("--show");
}

std::vector<Words> SearchCommand::StoresToProfile(bool needs_paths) const {
  RefuseToProfile(show_, "--show");
  Words names;
  for (const StoreInfo& info : Stores()) {
    if (info.gives_paths || !needs_paths) names.emplace_back(info.name);
  }
  return EachChoice("--store", names, search_.store != Store::kAuto);
}

std::vector<Words> SearchCommand::EncodingsToProfile(const Words& names,
                                                     const std::string& given) const {
  RefuseToProfile(show_, "--show");
  return EachChoice("--encoding", names, !given.empty());
}

void SearchCommand::RecordCost(const SearchCost& cost, Record& record) const {
  if (!is_row()) return;
  const PhaseTimes phases = cost.phases.value_or(PhaseTimes());
  record["successors"] = cost.successors;
  record["store_bytes"] = cost.peak_bytes;
  record["generate_seconds"] = phases.generate.count();
  record["canonicalise_seconds"] = phases.canonicalise.count();
  record["probe_seconds"] = phases.probe.count();
}

SearchOptions SearchCommand::OptionsForSearch(const std::string& label) {
  SearchOptions options = search_;
  options.use_bound = !no_bound_;
  options.threads = threads_;
  options.time_limit = TimeLeft();
  options.memory_limit = memory_limit_;
  options.stop = Stop();
  options.cluster = cluster_;
  options.time_phases = is_row();
  if (console().shows_progress()) {
    options.progress = std::bind_front(&SearchCommand::ShowProgress, this, label);
  }
  return options;
}

void SearchCommand::ShowProgress(const std::string& label, const SearchProgress& progress) const {
  console().ShowProgress([&] {
    const auto states = static_cast<double>(progress.states);
    return absl::StrFormat("%sdepth %d, %s states, %s states/s, %s", label, progress.depth,
                           FormatAmount(states), FormatAmount(states / progress.elapsed.count()),
                           FormatBytes(progress.resident_bytes));
  });
}

void SearchCommand::ShowSteps(size_t steps, absl::FunctionRef<std::string(size_t)> draw) {
  for (size_t step = 0; show_ && step < steps; ++step) {
    if (const std::optional<Outcome> reason = ReasonToStop()) {
      Record unused;
      console().Tell("fanout: " + RecordStop(*reason, unused) + "; the steps are not all shown");
      show_ = false;
    } else {
      console().Print(draw(step));
    }
  }
}

void SearchCommand::RequireStoreForPaths() const {
  const StoreInfo store = InfoOn(search_.store);
  if (store.gives_paths) return;
  throw std::invalid_argument("the " + std::string(store.name) +
                              " store gives no paths; use the hash store");
}

std::string SearchCommand::AnswerText(const PathReport& report, Record& record) {
  const PathSummary& summary = report.summary;
  if (summary.moves) return std::to_string(*summary.moves);
  if (summary.outcome == Outcome::kExhausted) return std::string(report.no_path_text);
  const std::string stopped = RecordStop(summary.outcome, record);
  if (summary.moves_at_least == 0) return stopped + ": nothing is proved yet";
  return stopped + ": more than " + text::Counted(summary.moves_at_least - 1, "move");
}

std::string SearchCommand::ReportPath(const PathReport& report, Record& record) {
  const PathSummary& summary = report.summary;
  const std::string answer = report.label + AnswerText(report, record);
  // Only if it is wanted, or a file of many small mazes would pay for it.
  if (json_) RecordPath(report, search_.store, record);
  RecordCost(summary.cost, record);
  Answer(record, answer + '\n');

  if (!stats_) return answer;
  std::string work = absl::StrFormat(
      "%s%s; %s with %s bound, %s store", report.label,
      Throughput(summary.states, summary.states_in_all_passes, report.time),
      NameOf(summary.algorithm), summary.used_bound ? "the" : "no", InfoOn(search_.store).name);
  if (!report.encoding.empty()) work.append(", ").append(report.encoding).append(" encoding");
  ReportStats(work, report.time);
  return answer;
}

void SearchCommand::ReportLayers(absl::FunctionRef<ExploreResult(const SearchOptions&)> explore) {
  if (show_) throw std::invalid_argument("--show needs --solve");
  const bool is_input_noted = NoteUnreadInput(console());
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
  RecordCost(table.cost, record);
  std::string lines;
  for (size_t depth = 0; depth < table.layers.size(); ++depth) {
    absl::StrAppendFormat(&lines, "%d\t%d\n", depth, table.layers[depth]);
  }
  Answer(record, lines);
  if (!is_input_noted) NoteUnreadInput(console());  // A pipe may have filled since.
  if (!is_answer && !is_row()) {
    console().Tell("fanout: " + stopped + " after " +
                   text::Counted(table.layers.size(), "finished layer") +
                   "; the table is not complete");
  }
  ReportStats(Throughput(table.states, table.states, time) + "; bfs, " + store + " store", time);
}

}  // namespace fanout::cli
