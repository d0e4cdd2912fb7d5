// What every command has: the shared options, the limits, and where its answers go. A command is
// defined in commands/, with its own options and their help, and has a line in commands/list.inc.
#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/format.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "cli/picture_file.h"
#include "common/text.h"
#include "fanout/budget.h"
#include "fanout/cluster.h"

namespace fanout::cli {

// One line of --json.
using Record = nlohmann::ordered_json;

struct InputText {
  std::string name;
  std::string bytes;
};

using Words = std::vector<std::string>;

// Puts the place's name before the message of any fault in the input.
auto WithErrorPrefix(const std::string& place, auto read) try {
  return read();
} catch (const std::invalid_argument& fault) {
  throw std::invalid_argument(place + ": " + fault.what());
}

class Command;

// What makes a command one row of fanout profile.
struct RowSettings {
  Command& profile;  // It has the console, the signals, the memory limit and the input.
  int threads;
  Seconds time_limit;
  absl::FunctionRef<void(Record)> take;  // Gets each answer, in place of the console.
};

// It gives each of its strings in turn. They must need no escapes in JSON.
using StringList = std::function<void(absl::FunctionRef<void(std::string_view)>)>;

class Command {
 public:
  virtual ~Command() = default;

  // Ties its options to its members.
  virtual void AddOptions(Options& options) = 0;

  // Runs it, once its options have been read. Returns the exit code.
  int Execute(std::string_view name, std::vector<std::string> operands, Console& console,
              const Cluster* cluster);

  // The options that pick each encoding, store or split that its own options leave open; or none
  // at all, if it has nothing to profile. Throws std::invalid_argument for an option that is in the
  // way.
  virtual std::vector<Words> MethodsToProfile() const { return {}; }
  int ExecuteAsRow(std::string_view name, std::vector<std::string> operands,
                   const RowSettings& row);

 protected:
  virtual void Run() = 0;

  void AddOutputOptions(Options& options);  // --json and --quiet.
  void AddBasicOptions(Options& options);   // Those, and --threads.
  void AddMemoryAndLogOptions(Options& options);
  void AddStatsOption(Options& options);
  void AddLongWorkOptions(Options& options);  // --time-limit, and the three above.
  void AddSvgOption(Options& options);

  // For MethodsToProfile(): the option with each name in turn, unless it is given already.
  static std::vector<Words> EachChoice(const std::string& option, const Words& names,
                                       bool is_given);
  static void RefuseToProfile(bool is_given, const std::string& option);
  bool is_row() const { return row_ != nullptr; }
  // For a command with several answers, each of which is a row with its own time limit and peak.
  // Returns whether a profile is going on.
  bool BeginNextRow();

  Console& console() const { return *console_; }

  // Under MPI, work that is not shared out is done by the first rank alone.
  bool IsFirstRank() const { return !console_->is_mute(); }

  // The one file named, or else standard input. A little more than `limit` bytes are read from a
  // larger one, for the parser to refuse. The parser will need `parsing_bytes` of memory for each
  // byte.
  InputText ReadInput(const Words& file, size_t limit, size_t parsing_bytes,
                      std::string_view expected);
  // The same, but under MPI the first rank reads it and sends it to the others.
  InputText ReadOnFirstRank(const Words& file, size_t limit, size_t parsing_bytes,
                            std::string_view expected);

  // Calls `parse(bytes, budget)`.
  auto Parse(const InputText& source, auto parse) {
    return WithErrorPrefix(source.name, [&] { return parse(source.bytes, BudgetFromNow()); });
  }

  // What is left of the limits.
  Budget BudgetFromNow();

  // From the first call of any of these on, signals stop the work instead of ending the process.
  std::stop_token Stop() { return interrupt().at_signal(); }
  // It stops at the time limit too: for work that takes no time limit of its own.
  std::stop_token StopInTime() { return interrupt().at_signal_or_time(); }
  std::optional<Outcome> ReasonToStop();
  // Ends the command, with nothing more proved.
  void ThrowIfStopped();

  // If not, a moment's work may go unwatched: a signal then simply ends the process.
  bool MustWatch() const {
    return interrupt_ || is_row() || cluster_ != nullptr || time_limit_ != kNoTimeLimit;
  }

  // It counts the cores only when it is first asked, since that takes longer than a small search.
  int threads() const;

  Seconds TimeLeft() const { return time_limit_ - Elapsed(); }

  // For a count's options. Empty, unless progress is shown.
  std::function<void(const CountProgress&)> CountProgressShower() const;

  // With --json, a record with the keys that every answer has.
  Record NewRecord(Seconds time) const;

  // Prints the record with --json, and otherwise the text.
  void Answer(const Record& record, std::string_view text) const;
  // Prints the record, and writes the list out bit by bit as the value of its `key`, which is null.
  void AnswerWithList(Record& record, const std::string& key, const StringList& list) const;

  // Notes the limit in the record and the exit code. Returns words such as "stopped (time limit)".
  std::string RecordStop(Outcome outcome, Record& record);

  // With --stats, prints what was done, and adds the time, the threads and the memory.
  void ReportStats(const std::string& work, Seconds time) const;

  // Null unless a picture is wanted.
  svg::Picture* picture() { return picture_ ? &picture_->picture() : nullptr; }

  std::vector<std::string> operands_;
  const Cluster* cluster_ = nullptr;
  int threads_ = 0;  // 0 for every core; see threads().
  bool json_ = false;
  bool stats_ = false;
  size_t memory_limit_ = 0;
  std::string checkpoint_;
  std::string cut_from_;
  std::string svg_;
  int exit_code_ = kAnswered;

 private:
  void RunUntilStopped();
  InputText ReadOperand(const Words& operands, size_t limit, size_t parsing_bytes,
                        std::string_view expected);
  Interrupt& interrupt();
  Seconds Elapsed() const {
    return row_ != nullptr ? since_row_began_.Elapsed() : console_->Elapsed();
  }

  std::string_view name_;
  Console* console_ = nullptr;
  bool quiet_ = false;
  Seconds time_limit_ = kNoTimeLimit;
  std::optional<Seconds> log_period_;
  std::optional<Interrupt> interrupt_;
  std::optional<PictureFile> picture_;

  const RowSettings* row_ = nullptr;
  Stopwatch since_row_began_;
  // Standard input can be read only once, so every row gets the same text, or the same fault.
  std::map<Words, std::shared_future<InputText>> inputs_of_rows_;
};

template <typename Own, auto... kArguments>
std::unique_ptr<Command> Make() {
  return std::make_unique<Own>(kArguments...);
}

struct CommandInfo {
  std::string_view name;
  std::string_view operands;  // As in "N", "[FILE]" (which may be left out) or "FILE..." (many).
  std::unique_ptr<Command> (*make)();
  std::string_view summary;
  std::string_view examples;
};

#define FANOUT_COMMAND(info) extern const CommandInfo info;
#include "cli/commands/list.inc"
#undef FANOUT_COMMAND

struct Invocation {
  const CommandInfo* info;
  std::unique_ptr<Command> command;  // With its options read.
  std::vector<std::string> operands;
};

// Throws std::invalid_argument.
Invocation ReadCommandLine(Words words);

}  // namespace fanout::cli
