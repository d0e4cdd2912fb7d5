// Lists of scrambles as people number them and as timers export them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace fanout::twisty::internal {

// It is given a list's lines in turn. Its members throw std::invalid_argument.
class ScrambleList {
 public:
  // The line without its number, its time and its date; or nothing, for a line of a heading.
  std::optional<std::string> MovesIn(std::string_view line);

  // For a line that begins with a move. In a numbered list, that may be the rest of the line
  // before, or a label such as E2.
  void RefuseIfNumbered() const;

  bool is_numbered() const { return is_numbered_; }

  // A heading with no end would hide all that follows.
  bool is_in_heading() const { return is_in_heading_; }

 private:
  std::optional<std::string> MovesInRow(std::string_view line);

  bool is_in_heading_ = false;
  bool is_numbered_ = false;
  std::optional<size_t> scramble_column_;
};

}  // namespace fanout::twisty::internal
