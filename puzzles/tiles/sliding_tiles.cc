#include "tiles/sliding_tiles.h"

#include <vector>

namespace fanout::tiles::internal {

using permutation::At;
using permutation::FirstNibbles;
using permutation::kIdentity;
using permutation::kOnes;

SlidingTiles::SlidingTiles(const Frame& frame, const Board& some_board)
    : frame_(frame),
      cells_(frame.cells()),
      ranker_(cells_ - 1, permutation::LastTwo::kAlike),
      parity_(Parity(StateOf(some_board))) {
  for (size_t gap = 0; gap < cells_; ++gap) {
    auto& [left, right, above, below] = neighbours_[gap];
    for (const Step step : frame.StepsFrom(gap)) {
      const bool is_in_row = gap / frame.width() == step.to / frame.width();
      const bool is_before = step.to < gap;
      (is_in_row ? (is_before ? left : right) : (is_before ? above : below)) = uint64_t{15}
                                                                               << (4 * step.to);
    }
  }
}

NotedBoard SlidingTiles::Filled(uint64_t board) const {
  if (cells_ < permutation::kMaxLength) board |= kIdentity & ~FirstNibbles(cells_);
  return {board, GapOf(board)};
}

// Without the gap, and counted from 0.
uint64_t SlidingTiles::TilesInOrder(uint64_t board) const {
  return (permutation::Without(board, GapOf(board)) - kOnes) & FirstNibbles(cells_ - 1);
}

NotedBoard SlidingTiles::WithGap(uint64_t tiles, size_t gap) const {
  return Filled(permutation::With(tiles + (kOnes & FirstNibbles(cells_ - 1)), gap, 0));
}

bool SlidingTiles::Parity(State state) const {
  const uint64_t board = state.board();
  const uint64_t tiles = TilesInOrder(board);
  size_t inversions = frame_.width() % 2 == 0 ? GapOf(board) / frame_.width() : 0;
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
