#include "robots/parse.h"

#include <algorithm>
#include <optional>
#include <string>

#include "common/text.h"
#include "robots/grid.h"

namespace fanout::robots {
namespace internal {
namespace {

// Goes through the words of normalised text.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { Take(); }

  bool AtEnd() const { return next_.empty(); }
  std::string_view Peek() const { return next_; }
  std::optional<int> PeekNumber() const { return text::ToNumber(next_); }

  // Of the next token; at the end, of the last.
  size_t line() const { return line_; }

  std::string_view Take() {
    const std::string_view taken = next_;
    const std::string_view space = rest_.substr(0, rest_.find_first_not_of(" \n"));
    rest_.remove_prefix(space.size());
    next_ = rest_.substr(0, rest_.find_first_of(" \n"));
    rest_.remove_prefix(next_.size());
    if (!AtEnd()) line_ += static_cast<size_t>(std::ranges::count(space, '\n'));
    return taken;
  }

 private:
  std::string_view rest_;
  std::string_view next_;
  size_t line_ = 1;
};

std::string Capitals(std::string_view token) {
  std::string row(token);
  for (char& cell : row) {
    if ((cell >= 'a' && cell <= 'h') || cell == 'x') cell = static_cast<char>(cell - 'a' + 'A');
  }
  return row;
}

// Reads up to `height` rows, stopping at a number; `is_exact` says that there must be that many.
void ReadMaze(Tokens& tokens, size_t height, size_t width, bool is_exact, const std::string& name,
              LocatedInput& input) {
  Maze maze;
  std::vector<size_t> lines;
  while (maze.rows.size() < height && !tokens.AtEnd() && !(is_exact && tokens.PeekNumber())) {
    lines.push_back(tokens.line());
    maze.rows.push_back(Capitals(tokens.Take()));
  }
  // With no size to go by, a space could be meant to part rows or cells, or as an empty cell.
  const auto shared = std::ranges::adjacent_find(lines);
  if (!is_exact && shared != lines.end() && (width == 1 || lines.front() != lines.back())) {
    throw InputError(*shared, R"(there is a space inside a row; an empty cell is ".")");
  }
  const std::optional<Fault> fault = FindFault(maze, width);
  const bool is_short = is_exact && maze.rows.size() < height;
  if (is_short && (!fault || fault->is_of_whole_maze)) {
    throw InputError(tokens.line(), name + "the maze ends after " +
                                        text::Counted(maze.rows.size(), "row") + ", but " +
                                        std::to_string(height) + " were announced");
  }
  if (fault) throw InputError(lines[fault->row], name + fault->cause);
  input.mazes.push_back(std::move(maze));
  input.lines.push_back(lines.front());
}

size_t ReadSide(Tokens& tokens, const std::string& name) {
  const size_t line = tokens.line();
  const std::optional<int> side = tokens.PeekNumber();
  const std::string_view token = tokens.Take();
  if (!side) {
    throw InputError(line, name + "expected the maze's size, but found " + text::Quoted(token) +
                               "; is a number missing, or a row too many above?");
  }
  if (*side < 1 || *side > int{kMaxSide}) {
    throw InputError(line, name + "a maze's sides must be from 1 to " + std::to_string(kMaxSide) +
                               ", not " + text::Quoted(token));
  }
  return static_cast<size_t>(*side);
}

void ReadCases(Tokens& tokens, int cases, LocatedInput& input) {
  const size_t first_line = tokens.line();
  if (cases > kMaxCases) {
    throw InputError(first_line,
                     "more cases are announced than the limit of " + std::to_string(kMaxCases));
  }
  tokens.Take();
  const std::string announced = "line " + std::to_string(first_line) + " announces " +
                                text::Counted(static_cast<size_t>(cases), "case");
  for (int number = 1; number <= cases; ++number) {
    if (tokens.AtEnd()) {
      throw InputError(tokens.line(), "the input ends after " +
                                          text::Counted(input.mazes.size(), "case") + ", but " +
                                          announced);
    }
    const std::string name = "case " + std::to_string(number) + ": ";
    const size_t height = ReadSide(tokens, name);
    const size_t width = tokens.PeekNumber() ? ReadSide(tokens, name) : height;
    ReadMaze(tokens, height, width, true, name, input);
  }
  if (!tokens.AtEnd()) {
    throw InputError(tokens.line(), "there is more after the last case, starting with " +
                                        text::Quoted(tokens.Peek()) + ", but " + announced);
  }
}

}  // namespace

LocatedInput ParseWithLines(std::string_view text) {
  if (text.size() > kMaxInputBytes) {
    throw InputError(1, "the input is larger than the limit of 64 MiB");
  }
  const std::string plain = text::Normalise(text);
  Tokens tokens(plain);
  if (tokens.AtEnd()) {
    throw InputError(1, "the input is empty; expected the number of cases, or a maze");
  }
  LocatedInput input;
  if (const std::optional<int> cases = tokens.PeekNumber()) {
    ReadCases(tokens, *cases, input);
  } else {
    input.is_bare = true;
    ReadMaze(tokens, kMaxSide + 1, tokens.Peek().size(), false, "", input);
  }
  return input;
}

}  // namespace internal

Input Parse(std::string_view text) {
  internal::LocatedInput located = internal::ParseWithLines(text);
  return {std::move(located.mazes), located.is_bare};
}

}  // namespace fanout::robots
