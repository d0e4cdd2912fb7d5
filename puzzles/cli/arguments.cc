// The only file that includes CLI11. It registers just the named command's options, since building
// them all takes longer than solving RTG.
#include "cli/arguments.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/commands.h"
#include "cli/options.h"
#include "common/text.h"
#include "fanout/version.h"

namespace fanout::cli {
namespace {

std::vector<const Option*> OptionsOf(const Command& command) {
  std::vector<const Option*> options;
  for (const std::string_view list : command.options) {
    for (const std::string_view name : text::Split(list, ' ')) {
      if (!name.empty()) options.push_back(FindOption(name));
    }
  }
  return options;
}

std::string Joined(std::string_view first, std::string_view separator, std::string_view second) {
  return std::string(first).append(first.empty() || second.empty() ? "" : separator).append(second);
}

std::string HelpRow(std::string left, std::string_view right) {
  left.resize(std::max<size_t>(left.size() + 1, 22), ' ');
  return "  " + left.append(right) + '\n';
}

std::string GeneralHelp() {
  std::string help =
      "fanout: a parallel, exact search engine for puzzles\n\nUsage: fanout COMMAND "
      "[OPTIONS]\n\nCommands:\n";
  for (const Command* command : kCommands) {
    help += HelpRow(Joined(command->name, " ", command->operands), command->summary);
  }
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

std::string HelpFor(const Command& command) {
  std::string help = std::string(command.summary) + "\n\nUsage: fanout " +
                     Joined(command.name, " ", command.operands) + " [OPTIONS]\n\nOptions:\n";
  for (const Option* option : OptionsOf(command)) {
    help += HelpRow(Joined(Joined(option->short_name, ", ", option->name), " ", option->value_name),
                    option->help);
  }
  return help.append("\nExamples:").append(command.examples);
}

// The places of the words that are neither an option's value nor after "--". Throws if an option's
// value is missing, and another option would be taken for it.
std::vector<size_t> PlacesOfNames(const std::vector<std::string>& words) {
  std::vector<size_t> places;
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    places.push_back(i);
    const Option* const option = FindOption(words[i]);
    if (option == nullptr || option->value_name.empty() || i + 1 == words.size()) continue;
    const std::string& value = words[i + 1];
    if (value == "--help" || value == "-h") continue;
    if (value.starts_with("--") || FindOption(value) != nullptr) {
      throw std::invalid_argument(words[i] + " needs a value before " + text::Quoted(value));
    }
    ++i;
  }
  return places;
}

bool HasWord(const std::vector<std::string>& words, std::string_view wanted) {
  return std::ranges::any_of(PlacesOfNames(words),
                             [&](size_t place) { return words[place] == wanted; });
}

// Options may stand before it.
const Command* TakeCommand(std::vector<std::string>& words) {
  std::vector<size_t> places = PlacesOfNames(words);
  const auto dashes = std::ranges::find(words, "--");
  if (words.end() - dashes > 1) places.push_back(static_cast<size_t>(dashes - words.begin()) + 1);
  for (const size_t place : places) {
    const auto* const command = std::ranges::find(kCommands, words[place], &Command::name);
    if (command != kCommands.end()) {
      words.erase(words.begin() + static_cast<ptrdiff_t>(place));
      return *command;
    }
    if (place == 0 && !words[0].starts_with('-') && words[0] != "help") break;
  }
  return nullptr;
}

[[noreturn]] void RefuseCommand(const std::vector<std::string>& words) {
  if (words.empty() || words.front().starts_with('-')) {
    throw std::invalid_argument("a command is needed\n\n" + GeneralHelp());
  }
  std::vector<std::string_view> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &Command::name);
  const std::string hint = text::DidYouMean(words.front(), names);
  throw std::invalid_argument("there is no command " + text::Quoted(words.front()) +
                              (hint.empty() ? "; see `fanout --help`" : hint));
}

[[noreturn]] void RefuseOption(const Command& command, std::string_view word) {
  const std::string name(word.substr(0, word.find('=')));
  const std::string command_name(command.name);
  if (FindOption(name) != nullptr) {
    throw std::invalid_argument(command_name + " cannot use " + name);
  }
  std::vector<std::string_view> names;
  for (const Option* option : OptionsOf(command)) names.push_back(option->name);
  const std::string hint = text::DidYouMean(name, names);
  throw std::invalid_argument("there is no option " + name +
                              (hint.empty() ? "; see `fanout " + command_name + " --help`" : hint));
}

void ReadOptions(std::vector<std::string> words, Arguments& arguments) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<const Option*, const CLI::Option*>> registered;
  for (const Option* option : OptionsOf(*arguments.command)) {
    const std::string names = Joined(option->short_name, ",", option->name);
    CLI::Option* const entry = option->value_name.empty()
                                   ? app.add_flag(names)->disable_flag_override()
                                   : app.add_option(names)->expected(1);
    registered.emplace_back(option, entry->take_all());
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(error.what());
  }

  bool after_options = false;
  for (const std::string& word : app.remaining()) {
    const bool is_option =
        !after_options && word.size() > 1 && word[0] == '-' && !text::ToNumber(word.substr(1));
    if (is_option && word != "--") RefuseOption(*arguments.command, word);
    is_option ? void(after_options = true) : arguments.operands.push_back(word);
  }
  std::set<std::string_view> given;
  for (const auto& [option, entry] : registered) {
    const std::vector<std::string>& values = entry->results();
    if (!option->is_repeatable &&
        std::ranges::adjacent_find(values, std::not_equal_to()) != values.end()) {
      throw std::invalid_argument(std::string(option->name) +
                                  " is given twice, with different values");
    }
    for (const std::string& value : values) {
      given.insert(option->name);
      option->apply(arguments, option->name, value);
    }
  }
  CheckCombination(given);
}

void CheckOperands(const Command& command, const std::vector<std::string>& operands) {
  const std::string name(command.name);
  if (operands.size() < command.least_operands) {
    throw std::invalid_argument(name + " needs " + std::string(command.operands) +
                                "; see `fanout " + name + " --help`");
  }
  if (operands.size() > command.most_operands) {
    throw std::invalid_argument(name + " cannot use the extra argument " +
                                text::Quoted(operands[command.most_operands]));
  }
}

}  // namespace

Arguments ParseArguments(std::vector<std::string> words) {
  if (HasWord(words, "--version")) return {.help = "fanout " + std::string(kVersion) + '\n'};
  const bool wants_help = HasWord(words, "--help") || HasWord(words, "-h") ||
                          (!words.empty() && words.front() == "help");
  const Command* const command = TakeCommand(words);
  if (wants_help) return {.help = command != nullptr ? HelpFor(*command) : GeneralHelp()};
  if (command == nullptr) RefuseCommand(words);
  Arguments arguments{.command = command};
  ReadOptions(std::move(words), arguments);
  CheckOperands(*command, arguments.operands);
  return arguments;
}

}  // namespace fanout::cli
