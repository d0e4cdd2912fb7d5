// Cuts a written solution into entries, and tells what each one is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

// Prose may hide a move. A remark stands before a state, which shows what has moved.
enum class Form : uint8_t { kMove, kDigits, kFloor, kPart, kProse, kRemark };

struct Entry {
  bool IsStep() const {
    return form == Form::kMove || form == Form::kDigits || form == Form::kFloor;
  }
  size_t line() const { return words.front().line; }

  Form form;
  Words words;
};

struct FloorLine {
  int floor;
  Words items;
};

// As in "F2 E HG" or "Floor 2: E HG", without a label such as "(3)" or "step 3" after the items.
std::optional<FloorLine> AsFloorLine(Words words);

// An entry ends with its line, at a semicolon, or at the comma in "up HM, down HM".
std::vector<Entry> EntriesOf(const Source& source);

// All of them, unless lines such as "Part 1" divide them. Throws InputError.
std::vector<Entry> EntriesOfPart(std::vector<Entry> entries, std::optional<int> wanted);

}  // namespace fanout::rtg::internal
