#include "cli/command.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <utility>

#include "cli/input_file.h"
#include "cli/thread_count.h"
#include "fanout/search_options.h"
#include "fanout/thread_team.h"

namespace fanout::cli {
namespace {

// JSON's own escapes leave out some characters that control a terminal.
std::string LineOf(const Record& record) {
  return text::Printable(record.dump(-1, ' ', false, Record::error_handler_t::replace)) + '\n';
}

}  // namespace

void Command::AddOutputOptions(Options& options) {
  options.add_flag("--json", json_, "Print one JSON object a line");
  options.add_flag("-q,--quiet", quiet_, "No progress and no notes");
}

void Command::AddBasicOptions(Options& options) {
  options.AddNumber("-t,--threads T", threads_, 1, ThreadTeam::kMaxThreads,
                    "Threads to use (default: every core)");
  AddOutputOptions(options);
}

void Command::AddStatsOption(Options& options) {
  options.add_flag("--stats", stats_, "Report work, time and memory on stderr");
}

void Command::AddSvgOption(Options& options) {
  options.AddText("--svg FILE", svg_, "Draw a picture of each answer");
}

void Command::AddMemoryAndLogOptions(Options& options) {
  options.AddValue("--memory-limit SIZE", "Stop at 512M, 4G... (default: most of what is free)")
      ->each([this](const auto& value) { memory_limit_ = ReadBytes("--memory-limit", value); });
  options.AddValue("--log-every TIME", "Write a line of progress to stderr this often")
      ->each([this](const auto& value) { log_period_ = ReadDuration("--log-every", value); });
}

void Command::AddLongWorkOptions(Options& options) {
  options.AddValue("--time-limit TIME", "Stop after 90s, 30m, 2h, 7d...")
      ->each([this](const auto& value) { time_limit_ = ReadDuration("--time-limit", value); });
  AddMemoryAndLogOptions(options);
  AddBasicOptions(options);
  AddStatsOption(options);
}

int Command::Execute(std::string_view name, std::vector<std::string> operands, Console& console,
                     const Cluster* cluster) {
  name_ = name;
  operands_ = operands;
  console_ = &console;
  cluster_ = cluster;
  console.set_quiet(quiet_);
  if (memory_limit_ != 0 || cluster != nullptr) {
    threads_ = ChooseThreadCount(threads_, memory_limit_, cluster, console);
  }
  if (log_period_) console.StartLog(*log_period_);
  operands.insert(operands.end(), {checkpoint_, cut_from_});
  if (!svg_.empty() && IsFirstRank()) picture_.emplace(svg_, operands);

  RunUntilStopped();
  console.Flush();
  if (picture_) picture_->Write();
  return exit_code_;
}

int Command::ExecuteAsRow(std::string_view name, std::vector<std::string> operands,
                          const RowSettings& row) {
  row_ = &row;
  name_ = name;
  operands_ = std::move(operands);
  console_ = row.profile.console_;
  cluster_ = row.profile.cluster_;
  memory_limit_ = row.profile.memory_limit_;
  time_limit_ = row.time_limit;
  json_ = true;
  threads_ = ChooseThreadCount(row.threads, memory_limit_, cluster_, *console_);
  since_row_began_ = {};
  RunUntilStopped();
  return exit_code_;
}

bool Command::BeginNextRow() {
  if (row_ == nullptr || exit_code_ >= kSignalled) return false;
  since_row_began_ = {};
  ResetPeakResidentBytes();
  return true;
}

void Command::RunUntilStopped() {
  const auto limit = RunUntilLimit(cluster_, [this] { Run(); });
  if (!limit) return;
  Record record = NewRecord(Elapsed());
  const std::string stopped = RecordStop(*limit, record);
  Answer(record, stopped + ": nothing more is proved\n");
}

int Command::threads() const {
  if (threads_ > 0) return threads_;
  static const int kCores = AvailableCores();
  return kCores;
}

Interrupt& Command::interrupt() {
  Command& owner = row_ != nullptr ? row_->profile : *this;
  return owner.interrupt_ ? *owner.interrupt_ : owner.interrupt_.emplace(owner.TimeLeft());
}

std::vector<Words> Command::EachChoice(const std::string& option, const Words& names,
                                       bool is_given) {
  if (is_given) return {Words()};
  std::vector<Words> choices;
  for (const std::string& name : names) choices.push_back({option, name});
  return choices;
}

void Command::RefuseToProfile(bool is_given, const std::string& option) {
  if (is_given) throw std::invalid_argument("profile cannot use " + option);
}

InputText Command::ReadInput(const Words& file, size_t limit, size_t parsing_bytes,
                             std::string_view expected) {
  if (row_ == nullptr) return ReadOperand(file, limit, parsing_bytes, expected);
  Command& profile = row_->profile;
  std::shared_future<InputText>& shared = profile.inputs_of_rows_[file];
  if (!shared.valid()) {
    shared = std::async(std::launch::deferred, &Command::ReadOperand, &profile, file, limit,
                        parsing_bytes, expected);
  }
  const InputText& input = shared.get();
  since_row_began_ = {};
  return input;
}

InputText Command::ReadOnFirstRank(const Words& file, size_t limit, size_t parsing_bytes,
                                   std::string_view expected) {
  InputText input = IsFirstRank() ? ReadInput(file, limit, parsing_bytes, expected) : InputText();
  if (cluster_ == nullptr) return input;
  return {cluster_->Broadcast(input.name), cluster_->Broadcast(input.bytes)};
}

InputText Command::ReadOperand(const Words& operands, size_t limit, size_t parsing_bytes,
                               std::string_view expected) {
  if (operands.empty()) RequirePipedInput(expected);
  const std::string path = operands.empty() ? "-" : operands.front();
  size_t next_check = 0;
  int looks = 0;
  const auto check_limits = [&](size_t bytes) {
    // A small file takes one look for its bytes, and one for its end.
    if (++looks > 2 || MustWatch()) ThrowIfStopped();
    if (bytes < next_check) return;
    BudgetFromNow().RequireRoomFor(bytes * parsing_bytes);
    next_check = bytes + (bytes / 32);
  };
  return {path == "-" ? "standard input" : path, ReadInputFile(path, limit, check_limits)};
}

Budget Command::BudgetFromNow() {
  return BudgetOf({.time_limit = TimeLeft(),
                   .memory_limit = memory_limit_,
                   .stop = MustWatch() ? Stop() : std::stop_token(),
                   .cluster = cluster_});
}

std::optional<Outcome> Command::ReasonToStop() { return Budget(TimeLeft(), Stop()).ReasonToStop(); }

void Command::ThrowIfStopped() {
  if (const std::optional<Outcome> reason = ReasonToStop()) throw StoppedAtLimit(*reason);
}

std::function<void(const CountProgress&)> Command::CountProgressShower() const {
  if (!console().shows_progress()) return {};
  return [this](const CountProgress& progress) {
    console().ShowProgress([&] { return FormatProgress(progress); });
  };
}

Record Command::NewRecord(Seconds time) const {
  Record record;
  if (!json_) return record;
  record["puzzle"] = name_;
  record["threads"] = threads();
  record["seconds"] = time.count();
  record["peak_bytes"] = PeakResidentBytes();
  return record;
}

void Command::Answer(const Record& record, std::string_view text) const {
  if (row_ != nullptr) {
    row_->take(record);
    return;
  }
  if (!json_) {
    console().Print(text);
    return;
  }
  console().Print(LineOf(record));
}

void Command::AnswerWithList(Record& record, const std::string& key, const StringList& list) const {
  if (row_ != nullptr) {
    list([&](std::string_view item) { record[key].push_back(item); });
    row_->take(record);
    return;
  }
  const std::string line = LineOf(record);
  const std::string name = '"' + key + "\":";  // Within a string, its marks would be escaped.
  const size_t value = line.find(name + "null") + name.size();
  console().Print(line.substr(0, value) + '[');
  const char* opening = "\"";
  list([&](std::string_view item) {
    for (const std::string_view part :
         {std::string_view(std::exchange(opening, ",\"")), item, {"\""}})
      console().Print(part);
  });
  console().Print(']' + line.substr(value + std::strlen("null")));
}

std::string Command::RecordStop(Outcome outcome, Record& record) {
  const std::map<Outcome, std::string> reasons{{Outcome::kDepthLimit, "depth"},
                                               {Outcome::kTimeLimit, "time"},
                                               {Outcome::kMemoryLimit, "memory"},
                                               {Outcome::kCancelled, "signal"}};
  record["status"] = "stopped";
  record["reason"] = reasons.at(outcome);
  const bool by_signal = outcome == Outcome::kCancelled;
  // Under MPI the signal may have gone to another rank.
  const int signal = Interrupt::caught() != 0 ? Interrupt::caught() : SIGTERM;
  exit_code_ = std::max(exit_code_, by_signal ? kSignalled + signal : int{kStopped});
  return "stopped (" + reasons.at(outcome) + (by_signal ? ")" : " limit)");
}

void Command::ReportStats(const std::string& work, Seconds time) const {
  if (!stats_) return;
  console().Tell(absl::StrFormat("%s; %s on %s; peak memory %s", work, FormatDuration(time),
                                 text::Counted(threads(), "thread"),
                                 FormatBytes(PeakResidentBytes())));
}

}  // namespace fanout::cli
