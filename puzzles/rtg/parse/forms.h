// The forms that RTG's input comes in. Each reader returns nothing if the text is not in its form,
// and throws InputError if it is but has a fault.
#pragma once

#include <optional>
#include <string_view>

#include "fanout/rtg.h"
#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

inline constexpr size_t kMaxInputBytes = size_t{4} << 20;

// "The first floor contains ..."
std::optional<Input> ReadSentences(Words words);

// One floor a line: "F2 . HG ." as in a diagram, or bare abbreviations from floor 1 up.
std::optional<Input> ReadFloorLines(Words words, std::string_view text);

// "11,23,23"
std::optional<Input> ReadDigits(Words words);

}  // namespace fanout::rtg::internal
