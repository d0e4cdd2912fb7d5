// The cells of a board, and the ways between them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "fanout/tiles.h"

namespace fanout::tiles::internal {

template <typename T>
using ByCell = std::array<T, kMaxCells>;

// A row is found by a shift.
template <typename T>
using ByTwoCells = ByCell<std::array<T, std::bit_ceil(size_t{kMaxCells})>>;

// A bit for each cell.
using CellSet = uint32_t;

// A way from a cell to the next. Both ways between two cells have the same `edge`.
struct Step {
  uint8_t to;
  uint8_t edge;
};

// The steps that do not go back. Where there are fewer, other steps fill the room, so that a loop
// over them always has the same length.
struct Onward {
  static constexpr size_t kMost = 3;

  std::array<Step, kMost> steps;
  uint16_t real_steps;  // A bit for each.
};

class Frame {
 public:
  static constexpr size_t kMostEdges = 40;

  // Throws std::invalid_argument if there is no such board.
  explicit Frame(Size size);

  size_t width() const { return width_; }
  size_t height() const { return cells_ / width_; }
  size_t cells() const { return cells_; }
  size_t edges() const { return edges_; }

  // In ascending order.
  std::span<const Step> StepsFrom(size_t cell) const {
    return {steps_[cell].data(), step_counts_[cell]};
  }
  const Onward& OnwardFrom(size_t cell, size_t last) const { return onward_[cell][last]; }
  size_t EdgeBetween(size_t cell, size_t next) const;
  int Distance(size_t cell, size_t other) const { return distances_[cell][other]; }

  // The cells that can be reached from this one through `open` cells.
  CellSet RegionAround(size_t cell, CellSet open) const;

 private:
  size_t width_;
  size_t cells_;
  size_t edges_ = 0;
  CellSet first_column_ = 0;
  ByCell<std::array<Step, 4>> steps_{};
  ByCell<uint8_t> step_counts_{};
  ByTwoCells<uint8_t> distances_{};
  ByTwoCells<Onward> onward_{};
};

// Where each tile is, with the gap as tile 0.
ByCell<uint8_t> CellsOfTiles(std::span<const int> board);

}  // namespace fanout::tiles::internal
