#include "tiles/sliding_tiles.h"

#include <algorithm>
#include <vector>

namespace fanout::tiles::internal {

using permutation::At;
using permutation::FirstNibbles;
using permutation::kIdentity;
using permutation::kOnes;

SlidingTiles::SlidingTiles(size_t width, size_t cells, State some_board)
    : cells_(cells),
      width_(width),
      ranker_(cells - 1, permutation::LastTwo::kAlike),
      parity_(Parity(some_board)) {
  const auto apart = [](size_t a, size_t b) { return std::max(a, b) - std::min(a, b); };
  for (size_t a = 0; a < cells_; ++a) {
    for (size_t b = 0; b < cells_; ++b) {
      distances_[a][b] =
          static_cast<uint8_t>(apart(a / width_, b / width_) + apart(a % width_, b % width_));
      if (distances_[a][b] != 1) continue;
      auto& [left, right, above, below] = neighbours_[a];
      const bool is_in_row = a / width_ == b / width_;
      (is_in_row ? (b < a ? left : right) : (b < a ? above : below)) = uint64_t{15} << (4 * b);
    }
  }
}

NotedBoard SlidingTiles::StateOf(uint64_t board, size_t cells) {
  if (cells < permutation::kMaxLength) board |= kIdentity & ~FirstNibbles(cells);
  return {board, GapOf(board)};
}

// Without the gap, and counted from 0.
uint64_t SlidingTiles::TilesInOrder(uint64_t board) const {
  return (permutation::Without(board, GapOf(board)) - kOnes) & FirstNibbles(cells_ - 1);
}

NotedBoard SlidingTiles::WithGap(uint64_t tiles, size_t gap) const {
  tiles += kOnes & FirstNibbles(cells_ - 1);
  return StateOf((tiles & FirstNibbles(gap)) | ((tiles & ~FirstNibbles(gap)) << 4), cells_);
}

bool SlidingTiles::Parity(State state) const {
  const uint64_t board = state.board();
  const uint64_t tiles = TilesInOrder(board);
  size_t inversions = width_ % 2 == 0 ? GapOf(board) / width_ : 0;
  uint64_t greater = 0;  // For each value, how many greater ones have been passed.
  for (size_t i = 0; i + 1 < cells_; ++i) {
    inversions += At(greater, At(tiles, i));
    greater += kOnes & FirstNibbles(At(tiles, i));
  }
  return inversions % 2 == 1;
}

uint64_t SlidingTiles::Rank(State state) const {
  const uint64_t board = state.board();
  return (GapOf(board) * ranker_.count()) + ranker_.Rank(TilesInOrder(board));
}

NotedBoard SlidingTiles::Unrank(uint64_t rank) const {
  const size_t gap = rank / ranker_.count();
  uint64_t tiles = ranker_.Unrank(rank % ranker_.count());
  if (cells_ > 2 && Parity(WithGap(tiles, gap)) != parity_) {
    const auto places = permutation::Places(tiles, cells_ - 1);
    tiles += (uint64_t{1} << (4 * places[cells_ - 3])) - (uint64_t{1} << (4 * places[cells_ - 2]));
  }
  return WithGap(tiles, gap);
}

permutation::Blocks SlidingTiles::RankBlocks() const {
  std::vector<std::vector<permutation::Blocks::Move>> moves(cells_);
  for (size_t gap = 0; gap < cells_; ++gap) {
    Successors(WithGap(kIdentity & FirstNibbles(cells_ - 1), gap),
               [&](State next, int /*tile*/, bool is_legal) {
                 if (is_legal)
                   moves[gap].push_back({GapOf(next.board()), TilesInOrder(next.board())});
               });
  }
  return {ranker_, moves};
}

}  // namespace fanout::tiles::internal
