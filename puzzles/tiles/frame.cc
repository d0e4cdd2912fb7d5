#include "tiles/frame.h"

#include <algorithm>
#include <stdexcept>

#include <absl/strings/str_format.h>

namespace fanout::tiles::internal {
namespace {

Onward OnwardOf(std::span<const Step> steps, Step back) {
  Onward onward{{back, back, back}, 0};
  size_t count = 0;
  for (const Step step : steps) {
    if (step.to == back.to) continue;
    std::fill(onward.steps.begin() + count, onward.steps.end(), step);
    onward.real_steps |= static_cast<uint16_t>(1U << count++);
  }
  return onward;
}

}  // namespace

Frame::Frame(Size size)
    : width_(static_cast<size_t>(size.width)), cells_(width_ * static_cast<size_t>(size.height)) {
  if (size.width < 1 || size.height < 1 || cells_ > size_t{kMaxCells}) {
    throw std::invalid_argument(absl::StrFormat("a board must have from 1 to %d cells, not %dx%d",
                                                kMaxCells, size.width, size.height));
  }
  const auto apart = [](size_t a, size_t b) { return std::max(a, b) - std::min(a, b); };
  for (size_t a = 0; a < cells_; ++a) {
    if (a % width_ == 0) first_column_ |= CellSet{1} << a;
    for (size_t b = 0; b < cells_; ++b) {
      distances_[a][b] =
          static_cast<uint8_t>(apart(a / width_, b / width_) + apart(a % width_, b % width_));
      if (distances_[a][b] != 1) continue;
      const size_t edge = b < a ? EdgeBetween(b, a) : edges_++;
      steps_[a][step_counts_[a]++] = {static_cast<uint8_t>(b), static_cast<uint8_t>(edge)};
    }
    for (const Step back : StepsFrom(a)) onward_[a][back.to] = OnwardOf(StepsFrom(a), back);
  }
}

size_t Frame::EdgeBetween(size_t cell, size_t next) const {
  return std::ranges::find(StepsFrom(cell), next, &Step::to)->edge;
}

CellSet Frame::RegionAround(size_t cell, CellSet open) const {
  for (CellSet region = CellSet{1} << cell;;) {
    const CellSet beside = ((region << 1) & ~first_column_) | ((region & ~first_column_) >> 1);
    const CellSet grown = region | (open & (beside | (region << width_) | (region >> width_)));
    if (grown == region) return region;
    region = grown;
  }
}

ByCell<uint8_t> CellsOfTiles(std::span<const int> board) {
  ByCell<uint8_t> cells{};
  for (size_t cell = 0; cell < board.size(); ++cell) {
    cells[static_cast<size_t>(board[cell])] = static_cast<uint8_t>(cell);
  }
  return cells;
}

}  // namespace fanout::tiles::internal
