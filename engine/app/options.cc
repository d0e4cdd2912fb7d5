#include "app/options.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include "fanout/text.h"

namespace fanout::app {
namespace {

[[noreturn]] void Refuse(const std::string& name, const std::string& wanted,
                         const std::string& value) {
  throw std::invalid_argument(name + " must be " + wanted + ", not " + text::Quoted(value));
}

// CLI11's own numbers with units keep only six digits.
double ReadQuantity(const std::string& name, const std::string& value,
                    const std::map<std::string, double>& units, const std::string& wanted) {
  const size_t digits = std::min(value.find_first_not_of("0123456789."), value.size());
  const auto unit = units.find(absl::AsciiStrToLower(value.substr(digits)));
  double number = 0;
  if (!absl::SimpleAtod(value.substr(0, digits), &number) ||
      (digits < value.size() && unit == units.end()))
    Refuse(name, wanted, value);
  if (unit != units.end()) number *= unit->second;
  if (number <= 0 || number >= 1e18) Refuse(name, wanted, value);
  return number;
}

}  // namespace

// CLI11's own integers would read 010 as eight.
int64_t ReadNumber(const std::string& name, const std::string& value, int64_t least, int64_t most) {
  int64_t number = 0;
  const char* const end = value.data() + value.size();
  const auto [rest, fault] = std::from_chars(value.data(), end, number);
  if (fault == std::errc() && rest == end && number >= least && number <= most) return number;
  Refuse(name, absl::StrFormat("a whole number from %d to %d", least, most), value);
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

double ReadShare(const std::string& name, const std::string& value) {
  const bool is_percent = value.ends_with('%');
  const double whole = is_percent ? 100 : 1;
  double number = 0;
  // A bare 1 could mean either.
  if (absl::SimpleAtod(value.substr(0, value.size() - (is_percent ? 1 : 0)), &number) &&
      number / whole > 0 && (number < whole || (is_percent && number == whole))) {
    return number / whole;
  }
  Refuse(name, "a share above 0 and up to 100%, such as 1% or 0.01", value);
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

void Option::Excludes(std::initializer_list<const char*> others) const {
  for (const char* other : others) option_->excludes(other);
}

void Option::Needs(const char* other) const { option_->needs(other); }
void Option::MayRepeat() const { option_->take_all(); }

Options::Options() : parser_(std::make_unique<CLI::App>()) {
  parser_->set_help_flag();
  parser_->allow_extras();
  parser_->option_defaults()->disable_flag_override();
}

Options::~Options() = default;

Option Options::AddFlag(const std::string& usage, bool& target, const std::string& help) {
  return Option(parser_->add_flag(usage, target, help));
}

Option Options::AddValue(const std::string& usage, const std::string& help, TakeValue take) {
  return AddName(usage, {}, help, std::move(take));
}

// With no names, it takes any value.
Option Options::AddName(const std::string& usage, const Words& names, const std::string& help,
                        TakeValue take) {
  const size_t space = usage.find(' ');
  CLI::Option* const option = parser_->add_option(usage.substr(0, space), CLI::callback_t(), help);
  option->type_name(usage.substr(space + 1))->expected(1)->take_last();
  if (!names.empty()) option->check(CLI::IsMember(names).description(""));
  return Option(option->each([option, take = std::move(take)](const std::string& value) {
    take(option->get_name(), value);
  }));
}

Option Options::AddText(const std::string& usage, std::string& target, const std::string& help) {
  return AddValue(usage, help, [&target](const std::string& name, const std::string& value) {
    if (value.empty()) Refuse(name, "some text", value);
    target = value;
  });
}

Option Options::Named(const std::string& name) { return Option(parser_->get_option(name)); }

bool Options::Has(const std::string& name) const {
  return name.starts_with('-') && parser_->get_option_no_throw(name) != nullptr;
}

bool Options::TakesValue(const std::string& name) const {
  return Has(name) && parser_->get_option(name)->get_expected_min() > 0;
}

std::vector<OptionHelp> Options::Help() const {
  std::vector<OptionHelp> all;
  for (const CLI::Option* option : parser_->get_options()) {
    const std::string names = absl::StrReplaceAll(option->get_name(false, true), {{",", ", "}});
    all.push_back(
        {option->get_name(), names + ' ' + option->get_type_name(), option->get_description()});
  }
  return all;
}

Words Options::Read(const Words& words) try {
  // CLI11 would take the next option for a value that was forgotten.
  for (size_t i = 0; i + 1 < words.size() && words[i] != "--"; ++i) {
    if (TakesValue(words[i]) && (words[i + 1].starts_with("--") || Has(words[i + 1]))) {
      throw std::invalid_argument(words[i] + " needs a value before " + text::Quoted(words[i + 1]));
    }
  }
  parser_->parse(std::vector(words.rbegin(), words.rend()));
  for (const CLI::Option* option : parser_->get_options()) {
    const std::vector<std::string>& values = option->results();
    if (option->get_multi_option_policy() == CLI::MultiOptionPolicy::TakeLast &&
        std::ranges::adjacent_find(values, std::not_equal_to()) != values.end()) {
      throw std::invalid_argument(option->get_name() + " is given twice, with different values");
    }
  }
  return parser_->remaining();
} catch (const CLI::ParseError& error) {
  throw std::invalid_argument(error.what());
}

}  // namespace fanout::app
