// Cuts a file into tile boards or pancake stacks. It drops a number only where the file's shape
// shows that to be a label, a size or a count, and refuses what could be read in two ways.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/budget.h"

namespace fanout::text {

using WordSpan = std::span<const std::string_view>;  // They all point into one text, in order.
using Positions = std::vector<std::vector<int>>;

struct Position {
  std::vector<int> numbers{};
  std::string fault{};
  std::string_view place{};  // Of the fault, if that is one word's.
};

struct PositionFormat {
  std::string noun;
  std::vector<std::string_view> column_names;
  size_t length;                   // Or 0, if each line is a position of any length.
  std::vector<std::string> sizes;  // That may stand before a position, such as "3" and "3x3".
  bool is_permutation;             // Always, so that a misread position all but never passes.
  std::function<Position(WordSpan)> read;
};

// These throw std::invalid_argument, or StoppedAtLimit.
Positions ReadPositions(std::string_view bytes, const PositionFormat& format, const Budget& budget);
std::vector<int> OnlyPosition(const Positions& positions, std::string_view noun);

}  // namespace fanout::text
