// One run of a command: its arguments, its limits, and where its answers go.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/record.h"
#include "common/svg.h"
#include "fanout/cluster.h"

namespace fanout::cli {

enum ExitCode : int { kAnswered = 0, kFailed = 1, kBadUsage = 2, kStopped = 3, kSignalled = 128 };

struct InputText {
  std::string name;
  std::string bytes;
};

class Invocation {
 public:
  Invocation(const Arguments& arguments, Console& console, const Cluster* cluster);

  const Arguments& arguments() const { return arguments_; }
  Console& console() { return console_; }
  const Cluster* cluster() const { return cluster_; }
  int threads() const { return threads_; }

  // Under MPI, work that is not shared out is done by the first rank alone.
  bool IsFirstRank() const { return !console_.is_mute(); }

  // The FILE operand or standard input, read by the first rank and sent to the others. A little
  // more than `limit` bytes are read from a larger one, for the parser to refuse.
  InputText ReadInput(size_t limit, std::string_view expected) const;

  // From the first call on, signals stop the work instead of ending the process.
  std::stop_token Stop();
  // The same, and it stops at the time limit: for work that takes no time limit of its own.
  std::stop_token StopInTime();
  Outcome WhyStoppedInTime() const {
    return Interrupt::caught() != 0 ? Outcome::kCancelled : Outcome::kTimeLimit;
  }
  Seconds TimeLeft() const { return arguments_.time_limit - console_.Elapsed(); }

  // `label` starts the progress line.
  SearchOptions OptionsForSearch(const std::string& label = "");

  // A record with the keys that every answer has.
  Record NewRecord(Seconds time) const;

  // Prints the record with --json, and otherwise the text.
  void Answer(const Record& record, std::string_view text);

  // Notes the limit in the record and in the exit code. Returns words such as "stopped (time
  // limit)".
  std::string RecordStop(Outcome outcome, Record& record);

  // With --stats, prints what was done, and adds the time, the threads and the memory.
  void ReportStats(const std::string& work, Seconds time);

  // Null unless a picture is wanted.
  svg::Picture* picture() { return picture_ ? &*picture_ : nullptr; }

  // Writes what is left to write, and returns the exit code.
  int Finish();

 private:
  const Arguments& arguments_;
  Console& console_;
  const Cluster* cluster_;
  int threads_;
  std::optional<Interrupt> interrupt_;
  std::optional<svg::Picture> picture_;
  int exit_code_ = kAnswered;
};

}  // namespace fanout::cli
