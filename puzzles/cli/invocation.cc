#include "cli/invocation.h"

#include <algorithm>
#include <csignal>

#include "cli/commands.h"
#include "cli/input_file.h"
#include "cli/thread_count.h"
#include "cli/values.h"
#include "fanout/internal/memory.h"
#include "fanout/internal/system_memory.h"

namespace fanout::cli {
namespace {

std::string ProgressLine(const std::string& label, const SearchProgress& progress) {
  const auto states = static_cast<double>(progress.states);
  return label + "depth " + std::to_string(progress.depth) + ", " + FormatAmount(states) +
         " states, " + FormatAmount(states / progress.elapsed.count()) + " states/s, " +
         FormatBytes(progress.resident_bytes);
}

}  // namespace

Invocation::Invocation(const Arguments& arguments, Console& console, const Cluster* cluster)
    : arguments_(arguments),
      console_(console),
      cluster_(cluster),
      threads_(ChooseThreadCount(arguments, cluster, console)) {
  if (arguments.svg.empty() || !IsFirstRank()) return;
  std::vector<std::string> inputs = arguments.operands;
  inputs.push_back(arguments.checkpoint);
  picture_.emplace(arguments.svg, inputs);
}

InputText Invocation::ReadInput(size_t limit, size_t parsing_bytes, std::string_view expected) {
  if (arguments_.operands.empty()) RequirePipedInput(expected);
  const std::string path = arguments_.operands.empty() ? "-" : arguments_.operands.front();
  internal::MemoryBudget memory(arguments_.memory_limit);
  const auto check_limits = [&](size_t bytes) {
    ThrowIfStopped();
    memory.Require(bytes * parsing_bytes);
  };
  return {path == "-" ? "standard input" : path, ReadInputFile(path, limit, check_limits)};
}

std::optional<Outcome> Invocation::ReasonToStop() {
  if (!StopInTime().stop_requested()) return std::nullopt;
  return Interrupt::caught() != 0 ? Outcome::kCancelled : Outcome::kTimeLimit;
}

void Invocation::ThrowIfStopped() {
  if (const std::optional<Outcome> reason = ReasonToStop()) throw internal::Stopped(*reason);
}

SearchOptions Invocation::OptionsForSearch(const std::string& label) {
  SearchOptions options{.max_depth = arguments_.max_depth,
                        .algorithm = arguments_.algorithm,
                        .store = arguments_.store,
                        .use_bound = !arguments_.no_bound,
                        .threads = threads_,
                        .time_limit = TimeLeft(),
                        .memory_limit = arguments_.memory_limit,
                        .stop = Stop(),
                        .cluster = cluster_};
  if (console_.shows_progress()) {
    options.progress = [this, label](const SearchProgress& progress) {
      console_.ShowProgress([&] { return ProgressLine(label, progress); });
    };
  }
  return options;
}

Record Invocation::NewRecord(Seconds time) const {
  Record record;
  if (!arguments_.json) return record;
  record.Text("puzzle", arguments_.command->name).Integer("threads", threads_);
  return record.Real("seconds", time.count()).Integer("peak_bytes", internal::PeakResidentBytes());
}

void Invocation::Answer(const Record& record, std::string_view text) {
  arguments_.json ? console_.Print(record.Line()) : console_.Print(text);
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
  constexpr Names<Outcome, 4> kReasons{{{"depth", Outcome::kDepthLimit},
                                        {"time", Outcome::kTimeLimit},
                                        {"memory", Outcome::kMemoryLimit},
                                        {"signal", Outcome::kCancelled}}};
  const std::string_view reason = NameOf(outcome, kReasons);
  record.Text("status", "stopped").Text("reason", reason);
  const bool by_signal = outcome == Outcome::kCancelled;
  // Under MPI the signal may have gone to another rank.
  const int signal = Interrupt::caught() != 0 ? Interrupt::caught() : SIGTERM;
  exit_code_ = std::max(exit_code_, by_signal ? kSignalled + signal : int{kStopped});
  return "stopped (" + std::string(reason) + (by_signal ? ")" : " limit)");
}

void Invocation::ReportStats(const std::string& work, Seconds time) {
  if (!arguments_.stats) return;
  console_.Tell(work + "; " + FormatDuration(time) + " on " +
                text::Counted(static_cast<size_t>(threads_), "thread") + "; peak memory " +
                FormatBytes(internal::PeakResidentBytes()));
}

int Invocation::Finish() {
  console_.Flush();
  if (picture_) picture_->Write();
  return exit_code_;
}

}  // namespace fanout::cli
