// Sliding tiles, for breadth-first search. A board is a nibble for each cell, so a move is two
// shifts and an exclusive or. A board of fewer than 16 cells is filled up with tiles that never
// move.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/permutation_blocks.h"
#include "tiles/frame.h"

namespace fanout::tiles::internal {

inline size_t GapOf(uint64_t board) {
  const uint64_t filled = board | (board >> 1) | (board >> 2) | (board >> 3);
  return static_cast<size_t>(std::countr_zero(~filled & permutation::kOnes)) / 4;
}

// The first cell's tile follows from the others. So its nibble notes where the gap was before, and
// a search need not try the move back, which is a third of all moves.
class NotedBoard {
 public:
  NotedBoard() = default;
  NotedBoard(uint64_t board, size_t last_gap) : bits_((board & ~uint64_t{15}) | last_gap) {}

  size_t last_gap() const { return bits_ & 15; }
  uint64_t key() const { return bits_ >> 4; }

  // The exclusive or of the numbers 0 to 15 is 0.
  uint64_t board() const {
    uint64_t folded = key();
    for (const int half : {32, 16, 8, 4}) folded ^= folded >> half;
    return (key() << 4) | (folded & 15);
  }

  bool operator==(const NotedBoard& other) const { return key() == other.key(); }
  bool operator<(const NotedBoard& other) const { return key() < other.key(); }

 private:
  uint64_t bits_ = 0;
};

class SlidingTiles {
 public:
  using State = NotedBoard;
  using MoveLabel = int;  // The tile that slides.
  static constexpr bool kReversible = true;

  // Ranks cover the half of all boards that have the same parity as `some_board`.
  SlidingTiles(const Frame& frame, const Board& some_board);

  State StateOf(const Board& board) const { return Filled(permutation::Pack(board, 0)); }

  static uint64_t Hash(State state) { return state.key(); }

  void Successors(State state, auto&& visit) const {
    const uint64_t board = state.board();
    Slide(board, GapOf(board), visit);
  }

  void OnwardSuccessors(State state, auto&& visit) const {
    Slide(state.board(), state.last_gap(), visit);
  }

  // The colour of the gap's cell, as on a chessboard.
  bool AlternatingParity(State state) const {
    return frame_.Distance(0, GapOf(state.board())) % 2 == 1;
  }

  // A move takes one tile one cell nearer to its place, at best.
  int LowerBound(State from, State to) const {
    const uint64_t board = from.board();
    const auto places = permutation::Places(to.board(), cells_);
    int moves = -frame_.Distance(GapOf(board), places[0]);
    for (size_t cell = 0; cell < cells_; ++cell) {
      moves += frame_.Distance(cell, places[permutation::At(board, cell)]);
    }
    return moves;
  }

  // The gap's cell, and the order of the tiles; parity settles the order of the last two.
  uint64_t RankCount() const { return cells_ * ranker_.count(); }
  uint64_t Rank(State state) const;
  State Unrank(uint64_t rank) const;
  permutation::Blocks RankBlocks() const;

 private:
  // The nibbles of the tiles that may slide into the gap from each side, or 0.
  struct Neighbours {
    uint64_t left;
    uint64_t right;
    uint64_t above;
    uint64_t below;
  };

  // Every move but that of the tile in the `spared` cell.
  void Slide(uint64_t board, size_t spared, auto&& visit) const {
    const size_t gap = GapOf(board);
    const Neighbours neighbours = neighbours_[gap];
    const uint64_t movable = board & ~(uint64_t{15} << (4 * spared));
    const auto slide = [&](uint64_t from, auto shift) {
      const uint64_t tile = movable & from;
      const auto label = static_cast<int>(tile >> (std::countr_zero(from) % 64));
      visit(State(board ^ tile ^ shift(tile), gap), label, tile != 0);
    };
    const auto row = static_cast<int>(4 * frame_.width());
    slide(neighbours.left, [](uint64_t tile) { return tile << 4; });
    slide(neighbours.right, [](uint64_t tile) { return tile >> 4; });
    slide(neighbours.above, [row](uint64_t tile) { return std::rotl(tile, row); });
    slide(neighbours.below, [row](uint64_t tile) { return std::rotr(tile, row); });
  }

  State Filled(uint64_t board) const;
  uint64_t TilesInOrder(uint64_t board) const;
  State WithGap(uint64_t tiles, size_t gap) const;

  // No move changes this. A sideways move keeps the tiles' order; a move up or down carries one
  // tile past width - 1 others, and changes the gap's row by one.
  bool Parity(State state) const;

  Frame frame_;
  size_t cells_;
  permutation::BlockRanker ranker_;
  bool parity_;
  ByCell<Neighbours> neighbours_{};
};

}  // namespace fanout::tiles::internal
