// Divides a count by colours into tiles, and numbers them from 0.
#pragma once

#include <cstdint>
#include <vector>

#include "queens/colours/tile.h"

namespace fanout::queens::internal {

class TileNumbering {
 public:
  explicit TileNumbering(int size);

  uint64_t tiles() const { return bands_.back().first_tile; }
  Tile At(uint64_t number) const;

  // The rough work in the tiles before this one, which may be past the last.
  double CostBefore(uint64_t number) const;

 private:
  // The tiles that have the same sets of even rows.
  struct Band {
    size_t choices = 0;  // Its place in choices_.
    size_t first_even_rows = 0;
    uint64_t first_tile = 0;
    double cost_before = 0;
  };

  void AddBands(int size, const Tile& choices);
  std::vector<Band>::const_iterator BandOf(uint64_t number) const;

  std::vector<Tile> choices_;        // All the sets, for each number of black queens.
  std::vector<Band> bands_{Band()};  // And an empty one after them.
};

}  // namespace fanout::queens::internal
