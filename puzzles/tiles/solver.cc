// Sliding tiles. A board is a nibble for each cell, so a move is two shifts and an exclusive or.
#include <array>
#include <bit>
#include <stdexcept>
#include <string>

#include "common/permutation.h"
#include "fanout/search.h"
#include "fanout/tiles.h"

namespace fanout::tiles {
namespace {

using permutation::At;
using permutation::FirstNibbles;
using permutation::kMaxLength;
using permutation::kOnes;

size_t CellsOf(Size size) {
  if (size.width < 1 || size.height < 1 ||
      int64_t{size.width} * size.height > int64_t{kMaxLength}) {
    throw std::invalid_argument("a board must have from 1 to 16 cells, not " +
                                std::to_string(size.width) + 'x' + std::to_string(size.height));
  }
  return static_cast<size_t>(size.width) * static_cast<size_t>(size.height);
}

size_t GapOf(uint64_t board) {
  const uint64_t filled = board | (board >> 1) | (board >> 2) | (board >> 3);
  return static_cast<size_t>(std::countr_zero(~filled & kOnes)) / 4;
}

class SlidingTiles {
 public:
  using State = uint64_t;
  static constexpr bool kReversible = true;

  // Ranks cover the half of all boards that have the same parity as `some_board`.
  SlidingTiles(Size size, State some_board)
      : cells_(CellsOf(size)),
        width_(static_cast<size_t>(size.width)),
        ranker_(cells_ - 1),
        orders_((ranker_.count() + 1) / 2),
        parity_(Parity(some_board)) {
    const auto apart = [](size_t a, size_t b) { return std::max(a, b) - std::min(a, b); };
    for (size_t a = 0; a < cells_; ++a) {
      for (size_t b = 0; b < cells_; ++b) {
        distances_[a][b] =
            static_cast<uint8_t>(apart(a / width_, b / width_) + apart(a % width_, b % width_));
        if (distances_[a][b] == 1) {
          neighbours_[a].cells[neighbours_[a].count++] = static_cast<uint8_t>(b);
        }
      }
    }
  }

  void Successors(State board, auto&& visit) const {
    const size_t gap = GapOf(board);
    const Neighbours neighbours = neighbours_[gap];
    for (size_t i = 0; i < neighbours.count; ++i) {
      const size_t from = neighbours.cells[i];
      const uint64_t tile = At(board, from);
      visit(board ^ (tile << (4 * from)) ^ (tile << (4 * gap)));
    }
  }

  // A move takes one tile one cell nearer to its place, at best.
  int LowerBound(State from, State to) const {
    const auto places = permutation::Places(to, cells_);
    int moves = -distances_[GapOf(from)][places[0]];
    for (size_t cell = 0; cell < cells_; ++cell) moves += distances_[cell][places[At(from, cell)]];
    return moves;
  }

  // The gap's cell, and the order of the tiles; parity settles the order of the last two.
  uint64_t RankCount() const { return orders_ * cells_; }

  uint64_t Rank(State board) const {
    const size_t gap = GapOf(board);
    const uint64_t order = ranker_.Rank(TilesInOrder(board, gap));
    return ((order < orders_ ? order : order - orders_) * cells_) + gap;
  }

  State Unrank(uint64_t rank) const {
    const size_t gap = rank % cells_;
    auto [tiles, is_odd] = ranker_.Unrank(rank / cells_);
    if (cells_ > 2 && (is_odd != GapParity(gap)) != parity_) {
      const uint64_t difference = At(tiles, cells_ - 2) ^ At(tiles, cells_ - 3);
      tiles ^= (difference * 0x11) << (4 * (cells_ - 3));
    }
    tiles += kOnes & FirstNibbles(cells_ - 1);
    return (tiles & FirstNibbles(gap)) | ((tiles & ~FirstNibbles(gap)) << 4);
  }

  // No move changes this. A sideways move keeps the tiles' order; a move up or down carries one
  // tile past width - 1 others, and changes the gap's row by one.
  bool Parity(State board) const {
    const size_t gap = GapOf(board);
    return ranker_.Unrank(ranker_.Rank(TilesInOrder(board, gap))).is_odd != GapParity(gap);
  }

 private:
  struct Neighbours {
    std::array<uint8_t, 4> cells;
    uint8_t count;
  };

  // Without the gap, and counted from 0.
  uint64_t TilesInOrder(State board, size_t gap) const {
    return permutation::Without(board, gap) - (kOnes & FirstNibbles(cells_ - 1));
  }

  bool GapParity(size_t gap) const { return width_ % 2 == 0 && gap / width_ % 2 == 1; }

  size_t cells_;
  size_t width_;
  permutation::Ranker ranker_;
  uint64_t orders_;
  bool parity_;
  std::array<Neighbours, kMaxLength> neighbours_{};
  std::array<std::array<uint8_t, kMaxLength>, kMaxLength> distances_{};
};

uint64_t Pack(const Board& board, Size size) { return permutation::Pack(board, CellsOf(size), 0); }

}  // namespace

Board Parse(std::string_view text, Size size) {
  std::vector<size_t> rows;
  Board board = permutation::Parse(text, CellsOf(size), 0, &rows);
  // Rows of the other length are most likely this board's size the wrong way round.
  if (size.width != size.height && std::min(size.width, size.height) > 1 &&
      rows == std::vector(static_cast<size_t>(size.width), static_cast<size_t>(size.height))) {
    const std::string height = std::to_string(size.height);
    throw std::invalid_argument("the rows have " + height +
                                " tiles each, and the width comes first; did you mean " + height +
                                'x' + std::to_string(size.width) + '?');
  }
  return board;
}

Board Solved(Size size) {
  Board board = permutation::Unpack(permutation::kIdentity, CellsOf(size), 1);
  board.back() = 0;
  return board;
}

ExploreResult CountLayers(Size size, const SearchOptions& options) {
  const uint64_t solved = Pack(Solved(size), size);
  return Explore(SlidingTiles(size, solved), solved, options);
}

Solution Solve(Size size, const Board& start, const Board& goal, const SearchOptions& options) {
  const uint64_t from = Pack(start, size);
  const uint64_t to = Pack(goal, size);
  const SlidingTiles puzzle(size, to);
  Solution solution;
  solution.wrong_parity = puzzle.Parity(from) != puzzle.Parity(to);
  // With no start, the engine still checks the options.
  const auto found =
      ShortestPath(puzzle, std::vector(solution.wrong_parity ? 0 : 1, from), to, options);
  static_cast<PathSummary&>(solution) = found;
  for (size_t i = 0; i < found.path.size(); ++i) {
    solution.path.push_back(permutation::Unpack(found.path[i], CellsOf(size), 0));
    if (i > 0) solution.tiles_moved.push_back(solution.path[i][GapOf(found.path[i - 1])]);
  }
  return solution;
}

}  // namespace fanout::tiles
