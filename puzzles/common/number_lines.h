// Files of tile boards and pancake stacks, as lines of words.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fanout::text {

struct NumberLine {
  size_t number;  // In the file, from 1.
  std::vector<std::string> words{};
  std::vector<size_t> row_lengths{};  // Slashes, semicolons, bars and brackets end a row.
  bool is_labelled = false;           // It began as in "7:", "7." or "7)", which is left out.
};

class NumberLines {
 public:
  // Leaves out comments and empty lines. Under a heading such as "id tiles moves", each line keeps
  // only the column with one of the `column_names`. Throws InputError.
  NumberLines(std::string_view bytes, const std::vector<std::string_view>& column_names);

  const std::vector<NumberLine>& lines() const { return lines_; }
  bool has_other_columns() const { return has_other_columns_; }

  // Throws InputError; or for a text of one line, std::invalid_argument with the cause alone.
  [[noreturn]] void Refuse(const NumberLine& line, const std::string& cause) const;

  // Refuses a word that is not a number.
  int NumberIn(const NumberLine& line, std::string_view word) const;

 private:
  void KeepNamedColumn(const std::vector<std::string_view>& column_names);

  std::vector<NumberLine> lines_;
  bool is_one_line_;
  bool has_other_columns_ = false;
};

// The line's number, if it is one number and nothing else.
std::optional<int> LoneNumberIn(const NumberLine& line);

}  // namespace fanout::text
