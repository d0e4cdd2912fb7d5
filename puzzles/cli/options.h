// The kinds of value that options take, for CLI11. Every fault names the option.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include <CLI/CLI.hpp>

#include "fanout/outcome.h"

namespace fanout::cli {

// Readers of values and operands. They throw std::invalid_argument, with `name` in the message.
int64_t ReadNumber(const std::string& name, const std::string& value, int64_t least, int64_t most);
Seconds ReadDuration(const std::string& name, const std::string& value);
size_t ReadBytes(const std::string& name, const std::string& value);
double ReadShare(const std::string& name, const std::string& value);  // As in 1% or 0.01.
// Two numbers from 1 to `most` with one of `separators` between, written as `form` shows.
std::pair<int, int> ReadPair(const std::string& name, const std::string& value,
                             const std::string& separators, const std::string& form, int most);

// Each `usage` is as in "-t,--threads T".
class Options : public CLI::App {
 public:
  Options();

  // It may be given twice with the same value; with ->take_all(), with any values.
  CLI::Option* AddValue(const std::string& usage, const std::string& help);
  CLI::Option* AddText(const std::string& usage, std::string& target, const std::string& help);

  template <typename Number = int>
  CLI::Option* AddNumber(const std::string& usage, auto& target, Number least, Number most,
                         const std::string& help) {
    CLI::Option* const option = AddValue(usage, help);
    return option->each([=, &target](const std::string& value) {
      target = static_cast<Number>(ReadNumber(option->get_name(), value, least, most));
    });
  }

  template <typename Enum>
  CLI::Option* AddChoice(const std::string& usage, Enum& target,
                         const std::map<std::string, Enum>& choices, const std::string& help) {
    const auto choose = [=, &target](const std::string& name) { target = choices.at(name); };
    return AddValue(usage, help)->check(CLI::IsMember(choices).description(""))->each(choose);
  }

  bool Has(const std::string& name) const;
  bool TakesValue(const std::string& name) const;

  // Sets the targets, and returns the words that are neither options nor their values. Throws
  // std::invalid_argument.
  std::vector<std::string> Read(const std::vector<std::string>& words);
};

}  // namespace fanout::cli
