#include "cli/values.h"

#include <charconv>
#include <cmath>
#include <span>

namespace fanout::cli {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

[[noreturn]] void Refuse(std::string_view name, std::string_view wanted, std::string_view value) {
  throw std::invalid_argument(
      std::string(name).append(" must be ").append(wanted).append(", not ") + text::Quoted(value));
}

double ReadQuantity(std::string_view name, std::string_view value, std::span<const Unit> units,
                    std::string_view wanted) {
  double number = 0;
  const auto parsed = std::from_chars(value.begin(), value.end(), number, std::chars_format::fixed);
  const std::string suffix = text::FoldCase({parsed.ptr, value.end()});
  for (const Unit& unit : units) {
    if (parsed.ec == std::errc() && unit.name == suffix && number > 0 &&
        number * unit.size < 1e18) {
      return number * unit.size;
    }
  }
  Refuse(name, wanted, value);
}

std::string Digits(double value, std::chars_format format, int precision) {
  std::array<char, 64> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, format, precision).ptr};
}

// The units ascend.
std::string FormatQuantity(double value, std::span<const Unit> units) {
  while (units.size() > 1 && value >= units[1].size) units = units.subspan(1);
  const double scaled = value / units.front().size;
  const bool is_plain = scaled >= 100 && scaled < 1e6;
  return (is_plain ? Digits(scaled, std::chars_format::fixed, 0)
                   : Digits(scaled, std::chars_format::general, 3))
      .append(units.front().name);
}

}  // namespace

int64_t ReadNumber(std::string_view name, std::string_view value, int64_t least, int64_t most) {
  int64_t number = 0;
  const auto parsed = std::from_chars(value.begin(), value.end(), number);
  if (parsed.ec == std::errc() && parsed.ptr == value.end() && number >= least && number <= most) {
    return number;
  }
  Refuse(name, "a whole number from " + std::to_string(least) + " to " + std::to_string(most),
         value);
}

int ReadInt(std::string_view name, std::string_view value, int least, int most) {
  return static_cast<int>(ReadNumber(name, value, least, most));
}

std::pair<int, int> ReadTwoInts(std::string_view name, std::string_view value,
                                std::string_view separators, std::string_view form, int most) {
  const size_t middle = value.find_first_of(separators);
  if (middle != std::string_view::npos) {
    const int first = text::ToNumber(value.substr(0, middle)).value_or(0);
    const int second = text::ToNumber(value.substr(middle + 1)).value_or(0);
    if (std::min(first, second) >= 1 && std::max(first, second) <= most) return {first, second};
  }
  Refuse(name, std::string(form) + ", with numbers from 1 to " + std::to_string(most), value);
}

Seconds ReadDuration(std::string_view name, std::string_view value) {
  constexpr std::array<Unit, 6> kUnits{
      {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
  return Seconds(ReadQuantity(name, value, kUnits, "a time above 0, such as 90s, 30m, 2h or 7d"));
}

size_t ReadBytes(std::string_view name, std::string_view value) {
  constexpr std::array<Unit, 14> kUnits{{{"", 1},
                                         {"b", 1},
                                         {"k", 0x1p10},
                                         {"kb", 0x1p10},
                                         {"kib", 0x1p10},
                                         {"m", 0x1p20},
                                         {"mb", 0x1p20},
                                         {"mib", 0x1p20},
                                         {"g", 0x1p30},
                                         {"gb", 0x1p30},
                                         {"gib", 0x1p30},
                                         {"t", 0x1p40},
                                         {"tb", 0x1p40},
                                         {"tib", 0x1p40}}};
  return static_cast<size_t>(
      std::ceil(ReadQuantity(name, value, kUnits, "a size above 0, such as 512M or 4G")));
}

std::string FormatDuration(Seconds duration) {
  constexpr std::array<Unit, 6> kUnits{{{" ms", 1e-3},
                                        {" s", 1},
                                        {" min", 60},
                                        {" h", 3600},
                                        {" days", 86400},
                                        {" years", 31557600}}};
  return FormatQuantity(duration.count(), kUnits);
}

std::string FormatBytes(size_t bytes) {
  constexpr std::array<Unit, 4> kUnits{
      {{" KiB", 0x1p10}, {" MiB", 0x1p20}, {" GiB", 0x1p30}, {" TiB", 0x1p40}}};
  return FormatQuantity(static_cast<double>(bytes), kUnits);
}

std::string FormatAmount(double amount) {
  constexpr std::array<Unit, 4> kUnits{{{"", 1}, {" M", 1e6}, {" G", 1e9}, {"", 1e12}}};
  return amount >= kUnits.back().size ? Digits(amount, std::chars_format::general, 3)
                                      : FormatQuantity(amount, kUnits);
}

// Rounded down, so that unfinished work never reads as 100%.
std::string FormatPercent(double fraction) {
  return Digits(std::floor(fraction * 1e4) / 100, std::chars_format::fixed, 2) + '%';
}

}  // namespace fanout::cli
