// Going Together (UVa 11160): one command moves every robot. docs/puzzles.md has the rules.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/input_error.h"
#include "fanout/search_options.h"

namespace fanout::robots {

namespace internal {
class Tokens;
}  // namespace internal

inline constexpr size_t kMaxInputBytes = size_t{64} << 20;

// Rows of equal length: '.' is empty, '#' a wall, 'X' an exit, and 'A' to 'H' are robots.
struct Maze {
  std::vector<std::string> rows{};

  bool operator==(const Maze&) const = default;
};

struct Input {
  std::vector<Maze> mazes{};
  bool is_bare = false;  // One maze with no numbers, rather than the judge's list of cases.
};

struct Solution : PathSummary {
  std::string commands{};  // Each is N, E, S or W.
  std::string encoding{};
};

// Throws InputError.
Input Parse(std::string_view text);

// Parse(), a maze at a time: a million mazes take far more memory than their text.
class MazeReader {
 public:
  explicit MazeReader(std::string_view text);
  ~MazeReader();

  bool is_bare() const { return is_bare_; }
  size_t cases() const { return cases_; }

  // Nothing after the last.
  std::optional<Maze> Next();

  // Where the maze that was last read begins.
  size_t line() const { return maze_line_; }

  void Rewind();

 private:
  Maze ReadMaze(size_t height, size_t width, const std::string& name);
  std::string Announcement() const;

  std::string text_;
  std::unique_ptr<internal::Tokens> tokens_;
  size_t first_line_ = 0;
  size_t maze_line_ = 0;
  bool is_bare_ = false;
  size_t cases_ = 1;
  size_t cases_read_ = 0;
};

// The state encodings that Solve() takes. They differ only in speed and in what they can hold.
std::vector<std::string> Encodings();

// These throw std::invalid_argument if the maze is malformed, or too large for the encoding.
// With no encoding, they take the fastest.
void Check(const Maze& maze, std::string_view encoding = "");
Solution Solve(const Maze& maze, const SearchOptions& options = {}, std::string_view encoding = "");

// Solve(), which also shows each shortest solution to `visit` for as long as that returns true.
Solution ListSolutions(const Maze& maze, const std::function<bool(const Solution&)>& visit,
                       const SearchOptions& options = {}, std::string_view encoding = "");

struct Case {
  size_t number = 0;  // From 1.
  Maze maze{};
  Solution solution{};
  Seconds time{};
};

// Solves the mazes that `next` gives, many at once, and passes them to `report` in their order, one
// at a time and from any thread. The time limit is for all of them, and `progress` is for the first
// that is not yet reported. In a cluster, rank 0 alone calls `next` and `report`. With a
// checkpoint it solves them one at a time, each in its CheckpointOfCase().
//
// After the time limit or a stop, up to 4,096 mazes that were read are reported as stopped, and no
// more are read. Returns that limit, or kExhausted.
Outcome SolveMany(const std::function<std::optional<Maze>()>& next,
                  const std::function<void(const Case&)>& report, const SearchOptions& options = {},
                  std::string_view encoding = "");

}  // namespace fanout::robots
