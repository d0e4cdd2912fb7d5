#include "common/permutation.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "common/text.h"

namespace fanout::permutation {

uint64_t Pack(const std::vector<int>& values, size_t length, int first) {
  const int last = first + static_cast<int>(length) - 1;
  std::string faults;
  const auto stray =
      std::ranges::find_if(values, [&](int value) { return value < first || value > last; });
  if (stray != values.end()) faults += "; " + std::to_string(*stray) + " is out of range";
  for (int value = first; value <= last; ++value) {
    const auto times = std::ranges::count(values, value);
    if (times != 1) {
      faults += "; " + std::to_string(value) + (times == 0 ? " is missing" : " is repeated");
    }
  }
  if (!faults.empty()) {
    throw std::invalid_argument("each of the numbers " + std::to_string(first) + " to " +
                                std::to_string(last) + " must be there once" +
                                faults.replace(0, 1, ", but"));
  }
  uint64_t packed = 0;
  for (size_t i = 0; i < length; ++i) packed |= static_cast<uint64_t>(values[i] - first) << (4 * i);
  return packed;
}

std::vector<int> Unpack(uint64_t packed, size_t length, int first) {
  std::vector<int> values(length);
  for (size_t i = 0; i < length; ++i) values[i] = static_cast<int>(At(packed, i)) + first;
  return values;
}

std::vector<int> Parse(std::string_view bytes, size_t length, int first,
                       std::vector<size_t>* row_lengths) {
  std::string plain = text::Normalise(bytes);
  for (char& sign : plain) {
    if (std::string_view(";/|()[]{}").find(sign) != std::string_view::npos) sign = '\n';
    if (sign == ',') sign = ' ';
  }
  std::vector<int> values;
  for (const std::string_view line : text::Split(plain, '\n')) {
    const size_t before = values.size();
    for (const std::string_view word : text::Split(line, ' ')) {
      if (word.empty()) continue;
      const std::optional<int> number = text::ToNumber(word);
      if (!number) throw std::invalid_argument(text::Quoted(word) + " is not a number");
      values.push_back(*number);
    }
    if (row_lengths != nullptr && values.size() > before)
      row_lengths->push_back(values.size() - before);
  }
  Pack(values, length, first);
  return values;
}

}  // namespace fanout::permutation
