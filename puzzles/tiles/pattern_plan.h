// Which tiles go together in a pattern, and which tables that takes.
//
// A reflection that keeps the gap's goal cell turns the patterns into others that are as good, and
// these are a second *view* of the board. Patterns that are turned or mirrored copies of each other
// share one table, so the 24-puzzle's eight need two.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tiles/frame.h"

namespace fanout::tiles::internal {

struct PatternPlan {
  static constexpr size_t kMostPatterns = 6;
  static constexpr size_t kViews = 2;

  // The goal's cells of some tiles, and of the gap.
  struct Table {
    std::vector<uint8_t> homes;
    size_t gap;
  };
  struct Pattern {
    size_t table;
    ByCell<uint8_t> cells;  // Where the table has each cell of the board.
  };

  // With patterns of up to so many tiles. It has no tables if that takes too many patterns, or is
  // no better than fewer tiles.
  PatternPlan(const Frame& frame, size_t gap, size_t pattern_tiles);

  std::vector<Table> tables;
  std::array<std::vector<Pattern>, kViews> views;
};

}  // namespace fanout::tiles::internal
