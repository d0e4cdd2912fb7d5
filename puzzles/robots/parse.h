// Reads Going Together's input a maze at a time, since a million mazes take far more memory than
// their text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "fanout/robots.h"

namespace fanout::robots::internal {

inline constexpr size_t kMaxInputBytes = size_t{64} << 20;
inline constexpr size_t kMaxCases = 1'000'000;

// The text that MazeReader takes. Throws InputError, as the reader does.
std::string NormaliseInput(std::string_view bytes);

// Goes through the words of normalised text.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { Take(); }

  bool AtEnd() const { return next_.empty(); }
  std::string_view Peek() const { return next_; }
  std::optional<int> PeekNumber() const;
  std::string_view Take();

  // Of the next token; at the end, of the last.
  size_t line() const { return line_; }

 private:
  std::string_view rest_;
  std::string_view next_;
  size_t line_ = 1;
};

struct LocatedMaze {
  Maze maze;
  size_t line;  // Of its first row.
};

class MazeReader {
 public:
  explicit MazeReader(std::string_view text);

  bool is_bare() const { return is_bare_; }
  size_t cases() const { return cases_; }

  // Nothing after the last.
  std::optional<LocatedMaze> Next();

 private:
  std::string Announcement() const;

  Tokens tokens_;
  size_t first_line_;
  bool is_bare_;
  size_t cases_ = 1;
  size_t cases_read_ = 0;
};

}  // namespace fanout::robots::internal
