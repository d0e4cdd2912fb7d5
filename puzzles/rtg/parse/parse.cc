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
  for (const Word& word : line) {
    lead += (2 * std::ranges::count_if(word.key, IsDigit)) - std::ssize(word.key);
  }
  return lead > 0 || (lead == 0 && !line.empty() && IsDigit(line.front().key.front()));
}

void AppendFloors(const Word& word, std::vector<int>& floors) {
  for (const char digit : word.key) {
    if (!IsDigit(digit) || digit == '0') {
      throw InputError(
          word.line, text::Quoted(word.text) + " must be all floors, which are the digits 1 to 9");
    }
    if (floors.size() > 2 * kMaxPairs) {
      throw InputError(word.line, "there are more than " + std::to_string(kMaxPairs) + " pairs");
    }
    floors.push_back(digit - '0');
  }
}

}  // namespace

std::optional<Input> ReadDigits(Words words) {
  std::vector<int> floors;
  SkippedText skipped;
  bool may_go_on = true;
  while (!words.empty()) {
    const Words line = FirstLineOf(words);
    words = words.subspan(line.size());
    Words digits(line.begin(), std::ranges::find_if(line, &Word::is_after_hash));
    if (!IsMostlyDigits(digits)) digits = {};
    if (digits.size() < line.size()) skipped.Add(line.subspan(digits.size()));
    if (digits.empty()) continue;
    // Another line might be a second state, or an answer that was jotted down.
    if (!may_go_on) {
      throw InputError(line.front().line,
                       "there are digits on a second line; if they go on with the state, end the "
                       "line before with a comma");
    }
    for (const Word& word : digits) AppendFloors(word, floors);
    may_go_on = digits.back().has_comma || TextOf(digits).size() <= 3;  // Or it is a pair a line.
  }
  if (floors.empty()) return std::nullopt;

  Input input;
  input.notes = skipped.Notes();
  Facility& facility = input.facility;
  facility.floors = std::max(facility.floors, std::ranges::max(floors));
  const size_t first_item = floors.size() % 2;
  if (first_item == 1) facility.start.elevator = floors.front();
  for (size_t i = first_item; i < floors.size(); i += 2) {
    facility.start.pairs.push_back({floors[i], floors[i + 1]});
  }
  return input;
}

}  // namespace internal

Input Parse(std::string_view text) {
  if (text.size() > internal::kMaxInputBytes) {
    throw InputError(1, "the input is larger than the limit of 4 MiB");
  }
  const std::string plain = text::Normalise(text);
  const std::vector<internal::Word> words = internal::SplitIntoWords(plain);
  std::optional<Input> input = internal::ReadSentences(words);
  if (!input) input = internal::ReadFloorLines(words, plain);
  if (!input) input = internal::ReadDigits(words);
  if (input && input->facility.start.pairs.empty()) {
    input->notes.emplace_back("there are no items at all");
  }
  if (input) return *std::move(input);
  throw InputError(
      words.empty() ? 1 : words.front().line,
      std::string(words.empty() ? "the input is empty" : "no floor is described") +
          R"(; expected sentences such as "The first floor contains a tin generator", a floor diagram, or digits such as 11,23,23)");
}

}  // namespace fanout::rtg
