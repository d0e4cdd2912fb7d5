#include "cli/command.h"

#include <algorithm>
#include <csignal>
#include <map>

#include "cli/input_file.h"
#include "cli/thread_count.h"
#include "fanout/thread_team.h"

namespace fanout::cli {

void Command::AddBasicOptions(Options& options) {
  options.AddNumber("-t,--threads T", threads_, 1, ThreadTeam::kMaxThreads,
                    "Threads to use (default: every core)");
  options.add_flag("--json", json_, "Print one JSON object a line");
  options.add_flag("-q,--quiet", quiet_, "No progress and no notes");
}

void Command::AddStatsOption(Options& options) {
  options.add_flag("--stats", stats_, "Report work, time and memory on stderr");
}

void Command::AddSvgOption(Options& options) {
  options.AddText("--svg FILE", svg_, "Draw a picture of each answer");
}

void Command::AddLongWorkOptions(Options& options) {
  options.AddValue("--time-limit TIME", "Stop after 90s, 30m, 2h, 7d...")
      ->each([this](const auto& value) { time_limit_ = ReadDuration("--time-limit", value); });
  options.AddValue("--memory-limit SIZE", "Stop at 512M, 4G... (default: most of what is free)")
      ->each([this](const auto& value) { memory_limit_ = ReadBytes("--memory-limit", value); });
  options.AddValue("--log-every TIME", "Write a line of progress to stderr this often")
      ->each([this](const auto& value) { log_period_ = ReadDuration("--log-every", value); });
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
  threads_ = ChooseThreadCount(threads_, memory_limit_, cluster, console);
  if (log_period_) console.StartLog(*log_period_);
  operands.insert(operands.end(),
                  {checkpoint_, cut_from_});  // A picture must overwrite none of these.
  if (!svg_.empty() && IsFirstRank()) picture_.emplace(svg_, operands);

  if (const auto limit = RunUntilLimit(cluster, [this] { Run(); })) {
    Record record = NewRecord(console.Elapsed());
    const std::string stopped = RecordStop(*limit, record);
    Answer(record, stopped + ": nothing more is proved\n");
  }
  console.Flush();
  if (picture_) picture_->Write();
  return exit_code_;
}

InputText Command::ReadInput(size_t limit, size_t parsing_bytes, std::string_view expected) {
  if (operands_.empty()) RequirePipedInput(expected);
  const std::string path = operands_.empty() ? "-" : operands_.front();
  size_t next_check = 0;
  const auto check_limits = [&](size_t bytes) {
    ThrowIfStopped();
    if (bytes < next_check) return;
    RequireMemory(bytes * parsing_bytes);
    next_check = bytes + (bytes / 32);
  };
  return {path == "-" ? "standard input" : path, ReadInputFile(path, limit, check_limits)};
}

void Command::RequireMemory(size_t bytes) const {
  // Asking what the machine has free takes longer than a small search.
  constexpr size_t kSurelyFree = size_t{1} << 20;
  if (memory_limit_ == 0 && bytes < kSurelyFree) return;
  if (bytes > BytesLeftUnder(memory_limit_)) throw StoppedAtLimit(Outcome::kMemoryLimit);
}

std::optional<Outcome> Command::ReasonToStop() {
  if (!StopInTime().stop_requested()) return std::nullopt;
  return Interrupt::caught() != 0 ? Outcome::kCancelled : Outcome::kTimeLimit;
}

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
  record["threads"] = threads_;
  record["seconds"] = time.count();
  record["peak_bytes"] = PeakResidentBytes();
  return record;
}

void Command::Answer(const Record& record, std::string_view text) const {
  if (!json_) {
    console().Print(text);
    return;
  }
  // JSON's own escapes leave out some characters that control a terminal.
  console().Print(text::Printable(record.dump(-1, ' ', false, Record::error_handler_t::replace)) +
                  '\n');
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
                                 text::Counted(threads_, "thread"),
                                 FormatBytes(PeakResidentBytes())));
}

}  // namespace fanout::cli
