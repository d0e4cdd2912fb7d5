// Going Together (UVa 11160): one command moves every robot. docs/puzzles.md has the rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fanout/input_error.h"
#include "fanout/search_options.h"

namespace fanout::robots {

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

// The state encodings that Solve() takes. They differ only in speed and in what they can hold.
std::vector<std::string> Encodings();

// Throws std::invalid_argument if the maze is malformed, or too large for the encoding.
Solution Solve(const Maze& maze, const SearchOptions& options = {}, std::string_view encoding = "");

}  // namespace fanout::robots
