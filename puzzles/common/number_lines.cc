#include "common/number_lines.h"

#include <algorithm>
#include <stdexcept>

#include <absl/strings/str_split.h>

#include "common/text.h"
#include "fanout/input_error.h"

namespace fanout::text {
namespace {

// Takes it off. "1." is one only before a space, since it could be a tile and a gap, or a fraction.
bool TakeLabel(std::string_view& line) {
  const size_t first = line.find_first_not_of(' ');
  const size_t end = line.find_first_not_of("0123456789", first);
  if (end == std::string_view::npos || end == first) return false;
  const std::string_view rest = line.substr(end);
  const bool is_label =
      rest.starts_with(':') || (rest.starts_with(". ") && end - first < 5 && rest.size() > 6) ||
      (rest.starts_with(')') && rest.find_first_not_of(" )],") != std::string_view::npos);
  if (is_label) line = rest.substr(1);
  return is_label;
}

}  // namespace

NumberLines::NumberLines(std::string_view bytes,
                         const std::vector<std::string_view>& column_names) {
  const std::string plain = FoldCase(Normalise(bytes));
  is_one_line_ = std::ranges::count(plain, '\n') <= 1;
  size_t number = 0;
  for (std::string_view text : Split(plain, '\n')) {
    text = text.substr(0, text.find('#'));
    NumberLine line{.number = ++number, .is_labelled = TakeLabel(text)};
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
  const auto is_number = [](const std::string& word) { return ToNumber(word).has_value(); };
  if (column == heading.end() || std::ranges::any_of(heading, is_number)) return;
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
