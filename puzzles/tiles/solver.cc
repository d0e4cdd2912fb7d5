// Reads, counts and solves sliding-tile boards.
#include <stdexcept>
#include <string>

#include "common/permutation.h"
#include "fanout/search.h"
#include "fanout/tiles.h"
#include "tiles/sliding_tiles.h"

namespace fanout::tiles {
namespace {

using internal::NotedBoard;
using internal::SlidingTiles;
using permutation::kMaxLength;

size_t CellsOf(Size size) {
  if (size.width < 1 || size.height < 1 ||
      int64_t{size.width} * size.height > int64_t{kMaxLength}) {
    throw std::invalid_argument("a board must have from 1 to 16 cells, not " +
                                std::to_string(size.width) + 'x' + std::to_string(size.height));
  }
  return static_cast<size_t>(size.width) * static_cast<size_t>(size.height);
}

NotedBoard Pack(const Board& board, Size size) {
  return SlidingTiles::StateOf(permutation::Pack(board, CellsOf(size), 0), CellsOf(size));
}

SlidingTiles PuzzleFor(Size size, NotedBoard some_board) {
  return {static_cast<size_t>(size.width), CellsOf(size), some_board};
}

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
  const NotedBoard solved = Pack(Solved(size), size);
  return Explore(PuzzleFor(size, solved), solved, options);
}

Solution Solve(Size size, const Board& start, const Board& goal, const SearchOptions& options) {
  const NotedBoard from = Pack(start, size);
  const NotedBoard to = Pack(goal, size);
  const SlidingTiles puzzle = PuzzleFor(size, to);
  Solution solution;
  solution.wrong_parity = puzzle.Parity(from) != puzzle.Parity(to);
  // With no start, the engine still checks the options.
  const auto found =
      ShortestPath(puzzle, std::vector(solution.wrong_parity ? 0 : 1, from), to, options);
  static_cast<PathSummary&>(solution) = found;
  for (size_t i = 0; i < found.path.size(); ++i) {
    solution.path.push_back(permutation::Unpack(found.path[i].board(), CellsOf(size), 0));
    if (i > 0)
      solution.tiles_moved.push_back(solution.path[i][internal::GapOf(found.path[i - 1].board())]);
  }
  return solution;
}

}  // namespace fanout::tiles
