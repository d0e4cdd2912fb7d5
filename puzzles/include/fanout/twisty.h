// Puzzles whose moves permute and twist pieces, read from a .tws file (see docs/twisty.md):
//
//   const fanout::twisty::Puzzle cube(text);
//   const auto table = fanout::twisty::CountLayers(cube, {.names = {"U", "F", "R"}});
//   const auto solution = fanout::twisty::Solver(cube).Solve(cube.After("R U2 F'"));
//
// A fault in a file's text throws InputError, and any other bad argument std::invalid_argument.
// Whatever reads a text throws StoppedAtLimit at a limit of its budget.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/input_error.h"
#include "fanout/search_options.h"

namespace fanout::twisty {

namespace internal {
struct Definition;
struct Searches;
}  // namespace internal

// The orientation of a piece whose orientation does not matter.
inline constexpr int16_t kAnyOrientation = -1;

inline constexpr int kMostSlack = 100;

struct Piece {
  int16_t number = 1;  // From 1. Identical pieces have the same.
  int16_t orientation = 0;

  bool operator==(const Piece&) const = default;
};

// The piece in each place, set after set.
using Position = std::vector<Piece>;

struct Scramble {
  std::string name{};  // Empty if the file gives none.
  Position position{};
};

// The moves that a search may make.
struct MoveChoice {
  std::vector<std::string> names{};  // Each with its powers. None stands for all of the file's.
  bool quarter_turns = false;        // Of the powers, only the inverse.
};

struct Solution : PathResult<Position> {
  std::vector<std::string> move_names{};
  // If only the orientation of the whole puzzle rules out a solution: a rotation, such as "x y2",
  // by which the solved puzzle would have to be turned.
  std::string rotation_needed{};
};

// It is cheap to copy, and many threads may use it at once.
class Puzzle {
 public:
  explicit Puzzle(std::string_view tws_text, const Budget& budget = {});

  Position Solved() const;

  // Where moves such as "R U2 F'" or "[R, U]" lead from the solved position; or the position of a
  // cube's 54 stickers.
  Position After(std::string_view moves, const Budget& budget = {}) const;

  // The blocks of a scramble file. Outside a block, each line is one scramble.
  std::vector<Scramble> ParseScrambles(std::string_view text, const Budget& budget = {}) const;

  // As the lines of a Scramble block.
  std::string Write(const Position& position) const;

 private:
  friend class Solver;
  friend ExploreResult CountLayers(const Puzzle&, const MoveChoice&, const SearchOptions&);

  std::shared_ptr<const internal::Definition> definition_;
};

// The number of positions at each distance from the solved one.
ExploreResult CountLayers(const Puzzle& puzzle, const MoveChoice& moves = {},
                          const SearchOptions& options = {});

// Solves one position after another. Hard ones make it build tables, which it keeps for the rest.
// If a chosen move is an alias with a rotation in it, as a slice is, then a solution may leave the
// whole puzzle turned.
class Solver {
 public:
  explicit Solver(const Puzzle& puzzle, const MoveChoice& moves = {});
  ~Solver();

  Solution Solve(const Position& start, const SearchOptions& options = {});

  // Solve(), which also shows each shortest solution to `visit` for as long as that returns true.
  Solution ListSolutions(const Position& start, const std::function<bool(const Solution&)>& visit,
                         const SearchOptions& options = {});

  // The same for each solution with at most `slack` moves more, shortest first. None passes through
  // the solved position or has two neighbouring moves that make one. Of orders that differ only by
  // moves that commute, it shows one. The solutions are not counted.
  Solution ListSolutionsWithin(const Position& start, int slack,
                               const std::function<bool(const Solution&)>& visit,
                               const SearchOptions& options = {});

 private:
  Puzzle puzzle_;
  std::unique_ptr<internal::Searches> searches_;
};

}  // namespace fanout::twisty
