#include "common/number_lines.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <absl/strings/str_split.h>

#include "common/text.h"
#include "fanout/input_error.h"

namespace fanout::text {
namespace {

// Takes it off. "1." is one only before a space, since it could be a tile and a gap, or a fraction.
bool TakeLabel(std::string_view& line, bool is_in_brackets) {
  const size_t first = line.find_first_not_of(' ');
  const size_t end = line.find_first_not_of("0123456789", first);
  if (end == std::string_view::npos || end == first) return false;
  const std::string_view rest = line.substr(end);
  const bool has_more = rest.find_first_not_of(' ', 1) != std::string_view::npos;
  const bool is_label =
      rest.starts_with(':') ||
      (has_more && (rest.starts_with(". ") || (rest.starts_with(')') && !is_in_brackets)));
  if (is_label) line = rest.substr(1);
  return is_label;
}

// As in "1,000 2,500".
bool MayHaveThousands(std::string_view line) {
  std::string shape(line);
  std::ranges::replace_if(shape, [](char sign) { return sign >= '0' && sign <= '9'; }, '0');
  return shape.find("0,000") != std::string::npos && shape.find("0 0") != std::string::npos;
}

// Any other word may be part of a title, and then the lines under it have no such column.
bool NamesAnotherColumn(std::string_view word) {
  constexpr std::array kNames{"id",     "no",       "number", "index", "instance",
                              "case",   "name",     "moves",  "flips", "steps",
                              "length", "distance", "depth",  "cost",  "optimal",
                              "answer", "estimate", "nodes",  "time"};
  return std::ranges::find(kNames, word) != kNames.end();
}

}  // namespace

NumberLines::NumberLines(std::string_view bytes,
                         const std::vector<std::string_view>& column_names) {
  const std::string plain = FoldCase(Normalise(bytes));
  is_one_line_ = std::ranges::count(plain, '\n') <= 1;
  size_t number = 0;
  ptrdiff_t open_brackets = 0;
  for (std::string_view text : Split(plain, '\n')) {
    text = text.substr(0, text.find('#'));
    NumberLine line{.number = ++number, .is_labelled = TakeLabel(text, open_brackets > 0)};
    open_brackets += std::ranges::count(text, '(') - std::ranges::count(text, ')');
    if (MayHaveThousands(text))
      Refuse(line,
             "a comma could part two numbers here, or the thousands of one; use spaces alone");
    for (const auto row : absl::StrSplit(std::string(text), absl::ByAnyChar(";/|()[]{}"))) {
      const size_t before = line.words.size();
      for (const auto word : absl::StrSplit(row, absl::ByAnyChar(" ,\"'"), absl::SkipEmpty())) {
        line.words.emplace_back(word);
      }
      if (line.words.size() > before) line.row_lengths.push_back(line.words.size() - before);
    }
    if (!line.words.empty()) lines_.push_back(std::move(line));
  }
  if (!lines_.empty()) KeepNamedColumn(column_names);
}

// Every other column is one word wide.
void NumberLines::KeepNamedColumn(const std::vector<std::string_view>& column_names) {
  const std::vector<std::string> heading = lines_.front().words;
  const auto column = std::ranges::find_first_of(heading, column_names);
  if (column == heading.end()) return;
  for (auto word = heading.begin(); word != heading.end(); ++word) {
    if (word == column || NamesAnotherColumn(*word)) continue;
    Refuse(lines_.front(),
           Quoted(*word) + " is neither a number nor a known column's name; start a title with #");
  }
  has_other_columns_ = heading.size() > 1;
  lines_.erase(lines_.begin());
  for (NumberLine& line : lines_) {
    const ptrdiff_t before =
        std::max<ptrdiff_t>(column - heading.begin() - (line.is_labelled ? 1 : 0), 0);
    const ptrdiff_t after = heading.end() - column - 1;
    if (std::ssize(line.words) <= before + after)
      Refuse(line, "it has fewer columns than the heading");
    if (before + after == 0) continue;
    line.words = {line.words.begin() + before, line.words.end() - after};
    line.row_lengths = {line.words.size()};
    line.is_labelled = true;
  }
}

void NumberLines::Refuse(const NumberLine& line, const std::string& cause) const {
  if (is_one_line_) throw std::invalid_argument(cause);
  throw InputError(line.number, cause);
}

int NumberLines::NumberIn(const NumberLine& line, std::string_view word) const {
  const std::optional<int> number = ToNumber(word);
  if (!number) Refuse(line, Quoted(word) + " is not a number");
  if (*number >= 1'000'000'000) Refuse(line, Quoted(word) + " is too large");
  return *number;
}

std::optional<int> LoneNumberIn(const NumberLine& line) {
  return line.words.size() == 1 && !line.is_labelled ? ToNumber(line.words.front()) : std::nullopt;
}

}  // namespace fanout::text
