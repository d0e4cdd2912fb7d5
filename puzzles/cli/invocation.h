// One run of a command: its arguments, its limits, and where its answers go.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/picture_file.h"
#include "cli/shared_options.h"
#include "fanout/cluster.h"

namespace fanout::cli {

// One line of --json.
using Record = nlohmann::ordered_json;

struct InputText {
  std::string name;
  std::string bytes;
};

class Invocation {
 public:
  Invocation(std::string_view command, std::vector<std::string> operands,
             const SharedOptions& shared, Console& console, const Cluster* cluster);

  const std::vector<std::string>& operands() const { return operands_; }
  const SharedOptions& shared() const { return shared_; }
  Console& console() { return console_; }
  const Cluster* cluster() const { return cluster_; }
  int threads() const { return threads_; }

  // Under MPI, work that is not shared out is done by the first rank alone.
  bool IsFirstRank() const { return !console_.is_mute(); }

  // The FILE operand or standard input. A little more than `limit` bytes are read from a larger
  // one, for the parser to refuse. The parser will need `parsing_bytes` of memory for each byte.
  InputText ReadInput(size_t limit, size_t parsing_bytes, std::string_view expected);

  // Ends the command at the memory limit, unless there is room for this much more.
  void RequireMemory(size_t bytes) const;

  // From the first call of any of these on, signals stop the work instead of ending the process.
  std::stop_token Stop() { return interrupt().at_signal(); }
  // It stops at the time limit too: for work that takes no time limit of its own.
  std::stop_token StopInTime() { return interrupt().at_signal_or_time(); }
  std::optional<Outcome> ReasonToStop();
  // Ends the command, with nothing more proved.
  void ThrowIfStopped();

  Seconds TimeLeft() const { return shared_.time_limit - console_.Elapsed(); }

  // `label` starts the progress line.
  SearchOptions OptionsForSearch(const std::string& label = "");
  void ShowProgress(const std::string& label, const SearchProgress& progress);

  // With --json, a record with the keys that every answer has.
  Record NewRecord(Seconds time) const;

  // Prints the record with --json, and otherwise the text.
  void Answer(const Record& record, std::string_view text);

  // Prints a step of --show. Returns false, and says why, if it is time to stop instead.
  bool ShowStep(std::string_view drawing);

  // Notes the limit in the record and in the exit code. Returns words such as "stopped (time
  // limit)".
  std::string RecordStop(Outcome outcome, Record& record);

  // With --stats, prints what was done, and adds the time, the threads and the memory.
  void ReportStats(const std::string& work, Seconds time);

  // Null unless a picture is wanted.
  svg::Picture* picture() { return picture_ ? &picture_->picture() : nullptr; }

  // Writes what is left to write, and returns the exit code.
  int Finish();

 private:
  Interrupt& interrupt() { return interrupt_ ? *interrupt_ : interrupt_.emplace(TimeLeft()); }

  std::string_view command_;
  std::vector<std::string> operands_;
  const SharedOptions& shared_;
  Console& console_;
  const Cluster* cluster_;
  int threads_;
  std::optional<Interrupt> interrupt_;
  std::optional<PictureFile> picture_;
  int exit_code_ = kAnswered;
};

}  // namespace fanout::cli
