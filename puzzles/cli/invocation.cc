#include "cli/invocation.h"

#include <algorithm>
#include <csignal>
#include <map>

#include "cli/format.h"
#include "cli/input_file.h"
#include "cli/thread_count.h"
#include "common/text.h"
#include "fanout/machine.h"

namespace fanout::cli {

Invocation::Invocation(std::string_view command, std::vector<std::string> operands,
                       const SharedOptions& shared, Console& console, const Cluster* cluster)
    : command_(command),
      operands_(std::move(operands)),
      shared_(shared),
      console_(console),
      cluster_(cluster),
      threads_(ChooseThreadCount(shared, cluster, console)) {
  if (shared.svg.empty() || !IsFirstRank()) return;
  std::vector<std::string> inputs = operands_;
  inputs.push_back(shared.checkpoint);
  picture_.emplace(shared.svg, inputs);
}

InputText Invocation::ReadInput(size_t limit, size_t parsing_bytes, std::string_view expected) {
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

void Invocation::RequireMemory(size_t bytes) const {
  // Asking what the machine has free takes longer than a small search.
  constexpr size_t kSurelyFree = size_t{1} << 20;
  if (shared_.memory_limit == 0 && bytes < kSurelyFree) return;
  if (bytes > BytesLeftUnder(shared_.memory_limit)) throw StoppedAtLimit(Outcome::kMemoryLimit);
}

std::optional<Outcome> Invocation::ReasonToStop() {
  if (!StopInTime().stop_requested()) return std::nullopt;
  return Interrupt::caught() != 0 ? Outcome::kCancelled : Outcome::kTimeLimit;
}

void Invocation::ThrowIfStopped() {
  if (const std::optional<Outcome> reason = ReasonToStop()) throw StoppedAtLimit(*reason);
}

SearchOptions Invocation::OptionsForSearch(const std::string& label) {
  SearchOptions options{.max_depth = shared_.max_depth,
                        .algorithm = shared_.algorithm,
                        .store = shared_.store,
                        .use_bound = !shared_.no_bound,
                        .threads = threads_,
                        .time_limit = TimeLeft(),
                        .memory_limit = shared_.memory_limit,
                        .stop = Stop(),
                        .cluster = cluster_};
  if (console_.shows_progress()) {
    options.progress = [this, label](const SearchProgress& progress) {
      ShowProgress(label, progress);
    };
  }
  return options;
}

void Invocation::ShowProgress(const std::string& label, const SearchProgress& progress) {
  console_.ShowProgress([&] {
    const auto states = static_cast<double>(progress.states);
    return label + "depth " + std::to_string(progress.depth) + ", " + FormatAmount(states) +
           " states, " + FormatAmount(states / progress.elapsed.count()) + " states/s, " +
           FormatBytes(progress.resident_bytes);
  });
}

Record Invocation::NewRecord(Seconds time) const {
  Record record;
  if (!shared_.json) return record;
  record["puzzle"] = command_;
  record["threads"] = threads_;
  record["seconds"] = time.count();
  record["peak_bytes"] = PeakResidentBytes();
  return record;
}

void Invocation::Answer(const Record& record, std::string_view text) {
  if (!shared_.json) {
    console_.Print(text);
    return;
  }
  // JSON's own escapes leave out some characters that control a terminal.
  console_.Print(text::Printable(record.dump(-1, ' ', false, Record::error_handler_t::replace)) +
                 '\n');
}

bool Invocation::ShowStep(std::string_view drawing) {
  const std::optional<Outcome> reason = ReasonToStop();
  if (reason) {
    Record unused;
    console_.Tell("fanout: " + RecordStop(*reason, unused) + "; the steps are not all shown");
  } else {
    console_.Print(drawing);
  }
  return !reason;
}

std::string Invocation::RecordStop(Outcome outcome, Record& record) {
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

void Invocation::ReportStats(const std::string& work, Seconds time) {
  if (!shared_.stats) return;
  console_.Tell(work + "; " + FormatDuration(time) + " on " +
                text::Counted(static_cast<size_t>(threads_), "thread") + "; peak memory " +
                FormatBytes(PeakResidentBytes()));
}

int Invocation::Finish() {
  console_.Flush();
  if (picture_) picture_->Write();
  return exit_code_;
}

}  // namespace fanout::cli
