// Cuts a written solution into entries, and tells what each one is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/text.h"
#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

enum class Form : uint8_t { kMove, kDigits, kFloor, kPart, kProse };

struct Entry {
  bool IsStep() const { return form != Form::kPart && form != Form::kProse; }
  size_t line() const { return words.front().line; }

  Form form;
  Words words;
};

inline bool IsNumber(const Word& word) { return text::ToNumber(word.key).has_value(); }

struct FloorLine {
  int floor;
  Words items;
};

// As in "F2 E HG" or "Floor 2: E HG".
std::optional<FloorLine> AsFloorLine(Words words);

// An entry ends with its line, at a semicolon, or at the comma in "up HM, down HM".
std::vector<Entry> EntriesOf(Words words);

// All of them, unless lines such as "Part 1" divide them. Throws InputError.
std::vector<Entry> EntriesOfPart(std::vector<Entry> entries, std::optional<int> wanted);

}  // namespace fanout::rtg::internal
