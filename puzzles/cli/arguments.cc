// Only the named command's options are built, since building them all takes longer than solving
// RTG.
#include "cli/arguments.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "common/text.h"
#include "fanout/version.h"

namespace fanout::cli {
namespace {

constexpr std::array kCommands{
#define FANOUT_COMMAND(info) &(info),
#include "cli/commands/list.inc"
#undef FANOUT_COMMAND
};

std::string UsageOf(const CommandInfo& info) {
  return std::string(info.name).append(info.operands.empty() ? "" : " ").append(info.operands);
}

std::string HelpRow(std::string left, std::string_view right) {
  left.resize(std::max<size_t>(left.size() + 1, 22), ' ');
  return "  " + left.append(right) + '\n';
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

std::string HelpFor(const CommandInfo& info, const Options& options) {
  std::string help =
      std::string(info.summary) + "\n\nUsage: fanout " + UsageOf(info) + " [OPTIONS]\n\nOptions:\n";
  for (const auto& [usage, meaning] : options.Help()) help += HelpRow(usage, meaning);
  return help.append("\nExamples:").append(info.examples);
}

// It is slow, and is needed only for a mistake, or for an option before the command.
bool AnyCommand(bool (Options::*holds)(const std::string&) const, const std::string& name) {
  return name.starts_with('-') && std::ranges::any_of(kCommands, [&](const CommandInfo* info) {
           Options options;
           SharedOptions shared;
           info->make()->AddOptions(options, shared);
           return (options.*holds)(name);
         });
}

const CommandInfo* TakeCommand(std::vector<std::string>& words) {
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

[[noreturn]] void RefuseCommand(const std::vector<std::string>& words) {
  if (words.empty() || words.front().starts_with('-')) {
    throw std::invalid_argument("a command is needed\n\n" + GeneralHelp());
  }
  std::vector<std::string_view> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &CommandInfo::name);
  const std::string hint = text::DidYouMean(words.front(), names);
  throw std::invalid_argument("there is no command " + text::Quoted(words.front()) +
                              (hint.empty() ? "; see `fanout --help`" : hint));
}

[[noreturn]] void RefuseOption(const std::string& command, const Options& options,
                               const std::string& name) {
  if (AnyCommand(&Options::Has, name)) throw std::invalid_argument(command + " cannot use " + name);
  const std::vector<std::string> names = options.LongNames();
  const std::string hint =
      text::DidYouMean(name, std::vector<std::string_view>(names.begin(), names.end()));
  throw std::invalid_argument("there is no option " + name +
                              (hint.empty() ? "; see `fanout " + command + " --help`" : hint));
}

std::vector<std::string> OperandsAmong(const std::vector<std::string>& words,
                                       const CommandInfo& command, const Options& options) {
  const std::string name(command.name);
  std::vector<std::string> operands;
  bool after_options = false;
  for (const std::string& word : words) {
    const bool is_option =
        !after_options && word.size() > 1 && word[0] == '-' && !text::ToNumber(word.substr(1));
    if (is_option && word != "--") RefuseOption(name, options, word.substr(0, word.find('=')));
    is_option ? void(after_options = true) : operands.push_back(word);
  }
  if (operands.size() < command.least_operands) {
    throw std::invalid_argument(name + " needs " + std::string(command.operands) +
                                "; see `fanout " + name + " --help`");
  }
  if (operands.size() > command.most_operands) {
    throw std::invalid_argument(name + " cannot use the extra argument " +
                                text::Quoted(operands[command.most_operands]));
  }
  return operands;
}

}  // namespace

Arguments ParseArguments(std::vector<std::string> words) {
  const auto has = [&](std::string_view option) {
    return std::ranges::find(words, option) < std::ranges::find(words, "--");
  };
  if (has("--version")) return {.help = "fanout " + std::string(kVersion) + '\n'};
  const bool wants_help = has("--help") || has("-h") || (!words.empty() && words.front() == "help");
  Arguments arguments{.info = TakeCommand(words)};
  if (arguments.info == nullptr && wants_help) return {.help = GeneralHelp()};
  if (arguments.info == nullptr) RefuseCommand(words);

  Options options;
  arguments.command = arguments.info->make();
  arguments.command->AddOptions(options, arguments.shared);
  if (wants_help) return {.help = HelpFor(*arguments.info, options)};
  arguments.operands = OperandsAmong(options.Parse(words), *arguments.info, options);
  return arguments;
}

}  // namespace fanout::cli
