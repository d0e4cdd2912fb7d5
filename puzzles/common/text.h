// Text as people really save it, made plain before any parser sees it.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fanout::text {

// Turns UTF-8, UTF-16 or Windows-1252 into valid UTF-8 in which every line ends in '\n', the only
// other white space is ' ', and the only dash is '-'. Throws InputError for binary data.
std::string Normalise(std::string_view bytes);

// Takes off the first character. A byte that is not part of valid UTF-8 is read as Windows-1252.
char32_t TakeCharacter(std::string_view& text);
size_t CharacterCount(std::string_view text);

// Valid UTF-8 that is safe on a terminal: control characters other than '\n', and those that
// change the direction of text, are written as in JSON, such as \u001b.
std::string Printable(std::string_view bytes);

// The same for words that differ only in letter case, in any script.
std::string FoldCase(std::string_view text);

std::vector<std::string_view> Split(std::string_view text, char separator);

// The value of a run of digits, which stops growing at a billion; nothing for any other text.
std::optional<int> ToNumber(std::string_view text);

// In quotation marks, and cut short if it is long.
std::string Quoted(std::string_view text);

// "1 robot", "2 robots".
std::string Counted(std::integral auto count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

// Throws std::invalid_argument, saying what `what` must be, unless the value is in the range.
void RequireRange(std::string_view what, int64_t value, int64_t least, int64_t most);

// Whether one word looks like a slip of the keyboard for the other.
bool IsTypoOf(std::string_view typed, std::string_view meant);

// `; did you mean "..."?` for the nearest candidate that `typed` may be a slip for, or "".
std::string DidYouMean(std::string_view typed, std::span<const std::string_view> candidates);

}  // namespace fanout::text
