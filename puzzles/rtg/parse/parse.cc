// Picks the form of RTG's input, and reads the simplest: digits.
#include <algorithm>

#include "common/text.h"
#include "rtg/parse/forms.h"
#include "rtg/rules.h"

namespace fanout::rtg {
namespace internal {
namespace {

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// A line that is mostly digits is meant as digits, so anything else in it is a slip.
bool IsMostlyDigits(Words line) {
  ptrdiff_t lead = 0;
  for (const Word& word : line)
    lead += (2 * std::ranges::count_if(word.key, IsDigit)) - std::ssize(word.key);
  return lead > 0 || (lead == 0 && IsDigit(line.front().key.front()));
}

void AppendFloors(const Word& word, std::vector<int>& floors) {
  for (const char digit : word.key) {
    if (!IsDigit(digit) || digit == '0') {
      throw InputError(
          word.line, text::Quoted(word.text) + " must be all floors, which are the digits 1 to 9");
    }
    if (floors.size() > 2 * kMaxPairs)
      throw InputError(word.line, "there are more than " + std::to_string(kMaxPairs) + " pairs");
    floors.push_back(digit - '0');
  }
}

}  // namespace

std::optional<Input> ReadDigits(Words words) {
  std::vector<int> floors;
  SkippedText skipped;
  while (!words.empty()) {
    const Words line = FirstLineOf(words);
    words = words.subspan(line.size());
    if (IsMostlyDigits(line)) {
      for (const Word& word : line) AppendFloors(word, floors);
    } else {
      skipped.Add(line);
    }
  }
  if (floors.empty()) return std::nullopt;

  Input input;
  input.notes = skipped.Notes();
  Facility& facility = input.facility;
  facility.floors = std::max(facility.floors, std::ranges::max(floors));
  const size_t first_item = floors.size() % 2;
  if (first_item == 1) facility.start.elevator = floors.front();
  for (size_t i = first_item; i < floors.size(); i += 2)
    facility.start.pairs.push_back({floors[i], floors[i + 1]});
  return input;
}

}  // namespace internal

Input Parse(std::string_view text) {
  if (text.size() > internal::kMaxInputBytes)
    throw InputError(1, "the input is larger than the limit of 4 MiB");
  const std::string plain = text::Normalise(text);
  const std::vector<internal::Word> words = internal::SplitIntoWords(plain);
  std::optional<Input> input = internal::ReadSentences(words);
  if (!input) input = internal::ReadFloorLines(words, plain);
  if (!input) input = internal::ReadDigits(words);
  if (input) return *std::move(input);
  throw InputError(
      words.empty() ? 1 : words.front().line,
      std::string(words.empty() ? "the input is empty" : "no floor is described") +
          R"(; expected sentences such as "The first floor contains a tin generator", a floor diagram, or digits such as 11,23,23)");
}

}  // namespace fanout::rtg
