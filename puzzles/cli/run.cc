// Finds the command that the words name, and runs it. Only that command's options are built, and
// only if some are given, since building them takes longer than solving RTG.
#include "cli/run.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <absl/strings/str_replace.h>

#include "cli/command.h"
#include "fanout/version.h"

namespace fanout::cli {
namespace {

constexpr std::array kCommands{
#define FANOUT_COMMAND(info) &(info),
#include "cli/commands/list.inc"
#undef FANOUT_COMMAND
};

std::string UsageOf(const CommandInfo& info) {
  return absl::StrFormat("%s%s%s", info.name, info.operands.empty() ? "" : " ", info.operands);
}

std::string HelpRow(std::string_view left, std::string_view right) {
  return absl::StrFormat("  %-21s %s\n", left, right);
}

std::string GeneralHelp() {
  std::string help =
      "fanout: a parallel, exact search engine for puzzles\n\nUsage: fanout COMMAND "
      "[OPTIONS]\n\nCommands:\n";
  for (const CommandInfo* info : kCommands) help += HelpRow(UsageOf(*info), info->summary);
  return help + R"(
`fanout COMMAND --help` lists a command's options, and `fanout --version` prints the release.

Examples:
  fanout rtg input.txt
  fanout robots < judge.txt
  fanout superqueens 18 --stats

Exit codes: 0 answered; 1 failed; 2 bad usage or input; 3 stopped at a limit;
130 interrupted; 143 terminated.
)";
}

// CLI11's own help has another layout in each release, and the newer ones reflow the examples.
std::string HelpFor(const CommandInfo& info) {
  Options options;
  const std::unique_ptr<Command> command = info.make();
  command->AddOptions(options);
  std::string rows;
  for (const CLI::Option* option : options.get_options()) {
    const std::string names = absl::StrReplaceAll(option->get_name(false, true), {{",", ", "}});
    rows += HelpRow(names + ' ' + option->get_type_name(), option->get_description());
  }
  return absl::StrFormat("%s\n\nUsage: fanout %s [OPTIONS]\n\nOptions:\n%s\nExamples:%s",
                         info.summary, UsageOf(info), rows, info.examples);
}

// It is slow, and is needed only for a mistake, or for an option before the command.
bool AnyCommand(bool (Options::*holds)(const std::string&) const, const std::string& name) {
  return name.starts_with('-') && std::ranges::any_of(kCommands, [&](const CommandInfo* info) {
           Options options;
           info->make()->AddOptions(options);
           return (options.*holds)(name);
         });
}

// CLI11's subcommands would all have to be built, and could not have their options before them.
const CommandInfo* TakeCommand(Words& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto* const info = std::ranges::find(kCommands, *word, &CommandInfo::name);
    if (info != kCommands.end()) {
      words.erase(word);
      return *info;
    }
    if (!words.front().starts_with('-') && words.front() != "help") break;
    if (word + 1 != words.end() && AnyCommand(&Options::TakesValue, *word)) ++word;
  }
  return nullptr;
}

[[noreturn]] void RefuseCommand(const Words& words) {
  if (words.empty() || words.front().starts_with('-')) {
    throw std::invalid_argument("a command is needed\n\n" + GeneralHelp());
  }
  std::vector<std::string_view> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &CommandInfo::name);
  const std::string hint = text::DidYouMean(words.front(), names);
  throw std::invalid_argument("there is no command " + text::Quoted(words.front()) +
                              (hint.empty() ? "; see `fanout --help`" : hint));
}

[[noreturn]] void RefuseOption(std::string_view command, const Options& options,
                               const std::string& name) {
  if (AnyCommand(&Options::Has, name))
    throw std::invalid_argument(absl::StrFormat("%s cannot use %s", command, name));
  std::vector<std::string> names;
  for (const CLI::Option* option : options.get_options()) names.push_back(option->get_name());
  std::string hint =
      text::DidYouMean(name, std::vector<std::string_view>(names.begin(), names.end()));
  if (hint.empty()) hint = absl::StrFormat("; see `fanout %s --help`", command);
  throw std::invalid_argument("there is no option " + name + hint);
}

// As CLI11's positional arguments, a file named [a,b] would be two.
Words OperandsAmong(Words words, const CommandInfo& command, const Options& options) {
  if (command.operands == "COMMAND...") return words;  // The options are that command's own.
  const auto first_option = std::ranges::find_if(words, [](const std::string& word) {
    return word.size() > 1 && word[0] == '-' && !text::ToNumber(word.substr(1));
  });
  if (first_option == words.end()) return words;
  if (*first_option != "--")
    RefuseOption(command.name, options, first_option->substr(0, first_option->find('=')));
  words.erase(first_option);
  return words;
}

void RequireOperands(const Words& operands, const CommandInfo& command) {
  const std::string_view wanted = command.operands;
  if (operands.empty() && !wanted.empty() && !wanted.starts_with('[')) {
    throw std::invalid_argument(
        absl::StrFormat("%1$s needs %2$s; see `fanout %1$s --help`", command.name, wanted));
  }
  if (const size_t most = wanted.empty() ? 0 : 1;
      operands.size() > most && !wanted.ends_with("...")) {
    throw std::invalid_argument(absl::StrFormat("%s cannot use the extra argument %s", command.name,
                                                text::Quoted(operands[most])));
  }
}

Invocation ReadArguments(const CommandInfo& info, const Words& words) {
  Invocation invocation{&info, info.make(), words};
  if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with('-'); })) {
    Options options;
    invocation.command->AddOptions(options);
    invocation.operands = OperandsAmong(options.Read(words), info, options);
  }
  RequireOperands(invocation.operands, info);
  return invocation;
}

int RunWords(Words words, Console& console, const Cluster* cluster) {
  const auto answer = [&](const std::string& text) {
    console.Print(text);
    console.Flush();
    return kAnswered;
  };
  const auto has = [&](std::string_view option) {
    return std::ranges::find(words, option) < std::ranges::find(words, "--");
  };
  if (has("--version")) return answer("fanout " + std::string(kVersion) + '\n');
  const bool wants_help = has("--help") || has("-h") || (!words.empty() && words.front() == "help");
  const CommandInfo* const info = TakeCommand(words);
  if (info == nullptr && wants_help) return answer(GeneralHelp());
  if (info == nullptr) RefuseCommand(words);

  if (wants_help) return answer(HelpFor(*info));
  Invocation asked = ReadArguments(*info, words);
  return asked.command->Execute(info->name, std::move(asked.operands), console, cluster);
}

int Fail(Console& console, const std::string& message, int exit_code) {
  try {
    console.Flush();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The first fault matters more.
  }
  console.Tell("fanout: " + message);
  return exit_code;
}

}  // namespace

Invocation ReadCommandLine(Words words) {
  const CommandInfo* const info = TakeCommand(words);
  if (info == nullptr) RefuseCommand(words);
  return ReadArguments(*info, words);
}

int Run(int argc, char** argv, const Cluster* cluster) {
  PrepareProcess();
  Console console(cluster != nullptr && cluster->rank() != 0);
  int exit_code = kAnswered;
  try {
    const auto run = [&] {
      exit_code = RunWords({argv + std::min(argc, 1), argv + argc}, console, cluster);
      if (cluster != nullptr) exit_code = std::stoi(cluster->Broadcast(std::to_string(exit_code)));
    };
    if (RunUntilLimit(cluster, run)) exit_code = Fail(console, "stopped (memory limit)", kStopped);
  } catch (const std::invalid_argument& fault) {
    exit_code = Fail(console, fault.what(), kBadUsage);
  } catch (const std::exception& fault) {
    exit_code = Fail(console, fault.what(), kFailed);
  }
  console.EndProgress();
  return exit_code;
}

}  // namespace fanout::cli
