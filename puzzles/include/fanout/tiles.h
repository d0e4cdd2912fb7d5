// Sliding tiles. Bad sizes and boards throw std::invalid_argument.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "fanout/search_options.h"

namespace fanout::tiles {

namespace internal {
class GrowingPatterns;
}  // namespace internal

inline constexpr int kMaxCells = 25;

struct Size {
  int width = 4;
  int height = 4;
};

// The tiles row by row, with 0 for the gap.
using Board = std::vector<int>;

struct Solution : PathResult<Board> {
  std::vector<int> tiles_moved{};
  bool wrong_parity = false;  // Why there is no path, if so.
};

// These read the forms in docs/puzzles.md. ParseMany() throws StoppedAtLimit at a limit.
Board Parse(std::string_view text, Size size);
std::vector<Board> ParseMany(std::string_view text, Size size, const Budget& budget = {});

// The usual goals: 1 2 ... 0; 0 1 2 ...; and 1 2 ... 0 clockwise from the top left corner inwards.
Board Solved(Size size);
Board GapFirst(Size size);
Board Spiral(Size size);

// The number of boards at each distance from the solved one.
ExploreResult CountLayers(Size size, const SearchOptions& options = {});

// Solves one board after another. Hard boards make it build tables, which it keeps for the rest.
class Solver {
 public:
  Solver(Size size, const Board& goal);
  ~Solver();

  Solution Solve(const Board& start, const SearchOptions& options = {});

  // Solve(), which also shows each shortest solution to `visit` for as long as that returns true.
  Solution ListSolutions(const Board& start, const std::function<bool(const Solution&)>& visit,
                         const SearchOptions& options = {});

 private:
  std::unique_ptr<internal::GrowingPatterns> patterns_;
};

}  // namespace fanout::tiles
