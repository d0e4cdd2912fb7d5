// One command's options. It hides CLI11, which is slow to compile, from the commands. Every fault
// is a std::invalid_argument that names the option.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "fanout/outcome.h"

namespace CLI {
class App;
}  // namespace CLI

namespace fanout::cli {

// Readers of values and operands. `name` is for the message.
int64_t ReadNumber(const std::string& name, const std::string& value, int64_t least, int64_t most);
Seconds ReadDuration(const std::string& name, const std::string& value);
size_t ReadBytes(const std::string& name, const std::string& value);
// Two numbers from 1 to `most` with one of `separators` between, written as `form` shows.
std::pair<int, int> ReadPair(const std::string& name, const std::string& value,
                             const std::string& separators, const std::string& form, int most);

class Options {
 public:
  using Take = std::function<void(const std::string& value)>;

  Options();
  ~Options();

  // `names` is as in "--json" or "-q,--quiet", and a `usage` as in "-t,--threads T". An option may
  // come twice with the same value, and a repeatable one with any.
  void AddFlag(const std::string& names, bool& target, const std::string& help);
  void Add(const std::string& usage, const Take& take, const std::string& help);
  void AddRepeatable(const std::string& usage, const Take& take, const std::string& help);
  void AddText(const std::string& usage, std::string& target, const std::string& help);

  template <typename Number>
  void AddNumber(const std::string& usage, auto& target, std::pair<Number, Number> range,
                 const std::string& help) {
    const auto take = [&target, range, name = LongName(usage)](const std::string& value) {
      target = static_cast<Number>(ReadNumber(name, value, range.first, range.second));
    };
    Add(usage, take, help);
  }

  template <typename Enum>
  void AddChoice(const std::string& usage, Enum& target, const std::map<std::string, Enum>& choices,
                 const std::string& help) {
    std::vector<std::string> names;
    for (const auto& [name, meaning] : choices) names.push_back(name);
    Add(usage, [&target, choices](const std::string& name) { target = choices.at(name); }, help);
    AllowOnly(LongName(usage), names);
  }

  // For options that have been added.
  void Excludes(const std::string& name, std::initializer_list<const char*> others);
  void Needs(const std::string& name, const std::string& other);

  bool Has(const std::string& name) const;
  bool TakesValue(const std::string& name) const;
  std::vector<std::string> LongNames() const;

  // Each option's usage and help.
  std::vector<std::pair<std::string, std::string>> Help() const;

  // Sets the targets, and returns the words that are neither options nor their values.
  std::vector<std::string> Parse(const std::vector<std::string>& words);

 private:
  static std::string LongName(const std::string& usage);
  void AddWithValues(const std::string& usage,
                     const std::function<void(const std::vector<std::string>&)>& take_all,
                     const std::string& help);
  void AllowOnly(const std::string& name, const std::vector<std::string>& values);

  std::unique_ptr<CLI::App> app_;
};

}  // namespace fanout::cli
