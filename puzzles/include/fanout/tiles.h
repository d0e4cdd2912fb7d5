// Sliding tiles, on boards of up to 16 cells. Bad sizes and boards throw std::invalid_argument.
#pragma once

#include <string_view>
#include <vector>

#include "fanout/search_options.h"

namespace fanout::tiles {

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

// Reads numbers parted by spaces, commas or rows.
Board Parse(std::string_view text, Size size);

// 1 2 ... 0.
Board Solved(Size size);

// The number of boards at each distance from the solved one.
ExploreResult CountLayers(Size size, const SearchOptions& options = {});

Solution Solve(Size size, const Board& start, const Board& goal, const SearchOptions& options = {});

}  // namespace fanout::tiles
