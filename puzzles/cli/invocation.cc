#include "cli/invocation.h"

#include <algorithm>
#include <csignal>
#include <thread>

#include "cli/commands.h"
#include "cli/user_files.h"
#include "cli/values.h"
#include "fanout/internal/system_memory.h"
#include "fanout/internal/workers.h"

namespace fanout::cli {
namespace {

// Ranks on one machine share its cores.
int ThreadsForRank(const Arguments& arguments, const internal::Network& network, Console& console) {
  const int cores = internal::AvailableCores();
  const int share = std::max(
      1, static_cast<int>(std::thread::hardware_concurrency() / network.ranks_on_machine()));
  if (cores < std::min(share, arguments.threads.value_or(share)) ||
      (cores == 1 && arguments.threads > 1)) {
    console.Note(
        "warning: this rank is bound to " + text::Counted(static_cast<size_t>(cores), "core") +
        ", which starves its threads; start it with `mpirun --map-by ppr:1:node --bind-to none`");
  }
  return arguments.threads.value_or(std::min(cores, share));
}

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
      threads_(cluster != nullptr
                   ? ThreadsForRank(arguments, *internal::NetworkOf(cluster), console)
                   : arguments.threads.value_or(internal::AvailableCores())) {
  if (arguments.svg.empty() || !IsFirstRank()) return;
  std::vector<std::string> inputs = arguments.operands;
  inputs.push_back(arguments.checkpoint);
  CheckOutputFile(arguments.svg, inputs);
  picture_.emplace();
}

InputText Invocation::ReadInput(size_t limit, std::string_view expected) const {
  const std::string operand = arguments_.operands.empty() ? "" : arguments_.operands.front();
  InputText input{arguments_.operands.empty() || operand == "-" ? "standard input" : operand, ""};
  if (IsFirstRank()) {
    input.bytes = arguments_.operands.empty() ? ReadPipedInput(limit, expected)
                                              : ReadInputFile(operand, limit);
  }
  if (cluster_ != nullptr) input.bytes = internal::NetworkOf(cluster_)->Broadcast(input.bytes);
  return input;
}

std::stop_token Invocation::Stop() {
  return (interrupt_ ? *interrupt_ : interrupt_.emplace(kNoTimeLimit)).token();
}

std::stop_token Invocation::StopInTime() {
  if (Interrupt::caught() == 0) interrupt_.emplace(TimeLeft());
  return Stop();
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
  if (picture_) WriteOutputFile(arguments_.svg, picture_->Document());
  return exit_code_;
}

}  // namespace fanout::cli
