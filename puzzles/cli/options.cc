#include "cli/options.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <CLI/CLI.hpp>
#include <absl/strings/numbers.h>

#include "common/text.h"

namespace fanout::cli {
namespace {

[[noreturn]] void Refuse(const std::string& name, const std::string& wanted,
                         const std::string& value) {
  throw std::invalid_argument(name + " must be " + wanted + ", not " + text::Quoted(value));
}

double ReadQuantity(const std::string& name, const std::string& value,
                    const std::map<std::string, double>& units, const std::string& wanted) try {
  std::string scaled = value;
  CLI::AsNumberWithUnit{units}(scaled);
  double number = 0;
  if (absl::SimpleAtod(scaled, &number) && number > 0 && number < 1e18) return number;
  Refuse(name, wanted, value);
} catch (const CLI::ValidationError&) {
  Refuse(name, wanted, value);
}

}  // namespace

// CLI11's own integers would read 010 as eight.
int64_t ReadNumber(const std::string& name, const std::string& value, int64_t least, int64_t most) {
  int64_t number = 0;
  if (absl::SimpleAtoi(value, &number) && number >= least && number <= most) return number;
  Refuse(name, "a whole number from " + std::to_string(least) + " to " + std::to_string(most),
         value);
}

Seconds ReadDuration(const std::string& name, const std::string& value) {
  return Seconds(ReadQuantity(name, value,
                              {{"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}},
                              "a time above 0, such as 90s, 30m, 2h or 7d"));
}

// CLI11's AsSizeValue would refuse 1.5G.
size_t ReadBytes(const std::string& name, const std::string& value) {
  std::map<std::string, double> units{{"b", 1}};
  double size = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = size *= 1024;
  }
  return static_cast<size_t>(
      std::ceil(ReadQuantity(name, value, units, "a size above 0, such as 512M or 4G")));
}

std::pair<int, int> ReadPair(const std::string& name, const std::string& value,
                             const std::string& separators, const std::string& form, int most) {
  if (const size_t middle = value.find_first_of(separators); middle != std::string::npos) {
    const int first = text::ToNumber(value.substr(0, middle)).value_or(0);
    const int second = text::ToNumber(value.substr(middle + 1)).value_or(0);
    if (std::min(first, second) >= 1 && std::max(first, second) <= most) return {first, second};
  }
  Refuse(name, form + ", with numbers from 1 to " + std::to_string(most), value);
}

Options::Options() : app_(std::make_unique<CLI::App>()) {
  app_->set_help_flag();
  app_->allow_extras();
}

Options::~Options() = default;

std::string Options::LongName(const std::string& usage) {
  const size_t begin = usage.find("--");
  return usage.substr(begin, usage.find(' ') - begin);
}

void Options::AddFlag(const std::string& names, bool& target, const std::string& help) {
  app_->add_flag(names, target, help)->disable_flag_override();
}

void Options::AddWithValues(const std::string& usage,
                            const std::function<void(const std::vector<std::string>&)>& take_all,
                            const std::string& help) {
  const CLI::callback_t callback = [take_all](const CLI::results_t& values) {
    take_all(values);
    return true;
  };
  const size_t space = usage.find(' ');
  app_->add_option(usage.substr(0, space), callback, help)
      ->type_name(usage.substr(space + 1))
      ->expected(1)
      ->take_all();
}

void Options::Add(const std::string& usage, const Take& take, const std::string& help) {
  const auto take_all = [take, name = LongName(usage)](const std::vector<std::string>& values) {
    if (std::ranges::adjacent_find(values, std::not_equal_to()) != values.end()) {
      throw std::invalid_argument(name + " is given twice, with different values");
    }
    if (values.front().empty()) {
      throw std::invalid_argument(name + " needs a value, and this one is empty");
    }
    take(values.front());
  };
  AddWithValues(usage, take_all, help);
}

void Options::AddRepeatable(const std::string& usage, const Take& take, const std::string& help) {
  AddWithValues(usage, [take](const auto& values) { std::ranges::for_each(values, take); }, help);
}

void Options::AddText(const std::string& usage, std::string& target, const std::string& help) {
  Add(usage, [&target](const std::string& value) { target = value; }, help);
}

void Options::AllowOnly(const std::string& name, const std::vector<std::string>& values) {
  app_->get_option(name)->check(CLI::IsMember(values).description(""));
}

void Options::Excludes(const std::string& name, std::initializer_list<const char*> others) {
  for (const char* other : others) app_->get_option(name)->excludes(app_->get_option(other));
}

void Options::Needs(const std::string& name, const std::string& other) {
  app_->get_option(name)->needs(app_->get_option(other));
}

bool Options::Has(const std::string& name) const {
  return name.starts_with('-') && app_->get_option_no_throw(name) != nullptr;
}

bool Options::TakesValue(const std::string& name) const {
  return Has(name) && app_->get_option(name)->get_expected_min() > 0;
}

std::vector<std::string> Options::LongNames() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : app_->get_options()) names.push_back(option->get_name());
  return names;
}

std::vector<std::pair<std::string, std::string>> Options::Help() const {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const CLI::Option* option : app_->get_options()) {
    std::string usage = option->get_name();
    if (option->get_expected_min() > 0) usage += ' ' + option->get_type_name();
    for (const std::string& letter : option->get_snames()) usage.insert(0, '-' + letter + ", ");
    rows.emplace_back(usage, option->get_description());
  }
  return rows;
}

std::vector<std::string> Options::Parse(const std::vector<std::string>& words) try {
  // CLI11 would take the next option for a value that was forgotten.
  for (size_t i = 0; i + 1 < words.size() && words[i] != "--"; ++i) {
    if (TakesValue(words[i]) && (words[i + 1].starts_with("--") || Has(words[i + 1]))) {
      throw std::invalid_argument(words[i] + " needs a value before " + text::Quoted(words[i + 1]));
    }
  }
  app_->parse(std::vector(words.rbegin(), words.rend()));
  return app_->remaining();
} catch (const CLI::ParseError& error) {
  throw std::invalid_argument(error.what());
}

}  // namespace fanout::cli
