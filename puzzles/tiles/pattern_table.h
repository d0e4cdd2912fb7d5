// A pattern's distances to its goal, in one bit each. A byte each would not fit the cache, and a
// search does little else than wait for them.
//
// A move takes one tile one cell, so it changes the distance by just one, up or down. Those two
// differ in their second bit, which is all that need be kept (Clausecker and Reinefeld, 2019).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fanout/search_options.h"
#include "tiles/pattern.h"

namespace fanout::tiles::internal {

class PatternTable {
 public:
  // `homes` and `gap` are the goal's cells. Throws StoppedAtLimit.
  PatternTable(const PatternMoves& moves, std::vector<uint8_t> homes, size_t gap,
               SearchOptions options);

  const PatternMoves& moves() const { return *moves_; }
  const std::vector<uint8_t>& homes() const { return homes_; }

  // Of a state that is one move from another at this distance.
  int DistanceNextTo(int distance, PatternState state) const {
    const uint32_t rank = moves_->Rank(state);
    const int is_nearer = ((second_bits_[rank / 8] >> (rank % 8)) ^ ((distance + 1) >> 1)) & 1;
    return distance + 1 - (2 * is_nearer);
  }

  // Of a state that can reach the goal, and has its tiles in these cells.
  int Distance(std::span<const uint8_t> cells, PatternState state) const;

 private:
  const PatternMoves* moves_;
  std::vector<uint8_t> homes_;
  uint32_t goal_;
  std::vector<uint8_t> second_bits_;
};

}  // namespace fanout::tiles::internal
