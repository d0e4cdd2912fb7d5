#include "common/permutation.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

namespace fanout::permutation {

std::optional<std::string> FindFault(const std::vector<int>& values, size_t length, int first) {
  constexpr size_t kMostNamed = 6;
  const int last = first + static_cast<int>(length) - 1;
  std::vector<std::string> faults;
  std::vector<size_t> times(length);
  for (const int value : values) {
    if (value >= first && value <= last) {
      ++times[static_cast<size_t>(value - first)];
    } else if (faults.empty()) {
      faults.push_back(std::to_string(value) + " is out of range");
    }
  }
  for (int value = first; value <= last && faults.size() <= kMostNamed; ++value) {
    const size_t count = times[static_cast<size_t>(value - first)];
    if (count != 1)
      faults.push_back(std::to_string(value) + (count == 0 ? " is missing" : " is repeated"));
  }
  if (faults.empty()) return std::nullopt;
  if (faults.size() > kMostNamed) faults.back() = "and more";
  return absl::StrFormat("each of the numbers %d to %d must be there once, but %s", first, last,
                         absl::StrJoin(faults, "; "));
}

bool HasEveryNumber(std::vector<int> values) {
  std::ranges::sort(values);
  const auto skips = [](int value, int next) { return next != value + 1; };
  return !values.empty() && (values[0] == 0 || values[0] == 1) &&
         std::ranges::adjacent_find(values, skips) == values.end();
}

void Require(const std::vector<int>& values, size_t length, int first) {
  if (const auto fault = FindFault(values, length, first)) throw std::invalid_argument(*fault);
}

uint64_t Pack(const std::vector<int>& values, int first) {
  uint64_t packed = 0;
  for (size_t i = 0; i < values.size(); ++i)
    packed |= static_cast<uint64_t>(values[i] - first) << (4 * i);
  return packed;
}

bool IsOdd(std::vector<int> values) {
  bool is_odd = false;
  for (size_t place = 0; place < values.size(); ++place) {
    for (; std::cmp_not_equal(values[place], place); is_odd = !is_odd)
      std::swap(values[place], values[static_cast<size_t>(values[place])]);
  }
  return is_odd;
}

}  // namespace fanout::permutation
