// Counts and solves sliding-tile boards, with the puzzle that suits the size and the algorithm.
#include <algorithm>
#include <numeric>

#include "common/checkpoints.h"
#include "fanout/tiles.h"
#include "tiles/guided_search.h"
#include "tiles/sliding_tiles.h"

namespace fanout::tiles {
namespace {

using internal::Frame;
using internal::NotedBoard;
using internal::SlidingTiles;

NotedBoard Pack(const Board& board) {
  return SlidingTiles::StateOf(permutation::Pack(board, board.size(), 0), board.size());
}

// A move swaps two cells and takes the gap one step, so the sum of the two never changes parity.
bool ParityOf(const Frame& frame, const Board& board) {
  int64_t sum = frame.Distance(0, internal::CellsOfTiles(board)[0]);
  for (auto tile = board.begin(); tile != board.end(); ++tile) {
    sum += std::count_if(board.begin(), tile, [&](int earlier) { return earlier > *tile; });
  }
  return sum % 2 == 1;
}

// In a single row or column no tile can pass another. On any other board, parity is all that can
// stand in the way (Johnson and Story, 1879).
bool IsBlocked(const Frame& frame, Board start, Board goal) {
  std::erase(start, 0);
  std::erase(goal, 0);
  return std::min(frame.width(), frame.height()) == 1 && start != goal;
}

SearchOptions NamedFor(Size size, const SearchOptions& options) {
  return WithCheckpointName(options, [&] {
    return "tiles " + std::to_string(size.width) + 'x' + std::to_string(size.height);
  });
}

}  // namespace

Board GapFirst(Size size) {
  Board board(Frame(size).cells());
  std::iota(board.begin(), board.end(), 0);
  return board;
}

Board Solved(Size size) {
  Board board = GapFirst(size);
  std::ranges::rotate(board, board.begin() + 1);
  return board;
}

Board Spiral(Size size) {
  Board board(Frame(size).cells());
  int row = 0;
  int column = 0;
  int down = 0;
  int right = 1;
  const auto at = [&](int r, int c) -> int& {
    return *(board.begin() + (ptrdiff_t{r} * size.width) + c);
  };
  const auto is_free = [&](int r, int c) {
    return r >= 0 && r < size.height && c >= 0 && c < size.width && at(r, c) == 0;
  };
  for (int tile = 1; tile < std::ssize(board); ++tile, row += down, column += right) {
    at(row, column) = tile;
    if (!is_free(row + down, column + right)) right = -std::exchange(down, right);
  }
  return board;
}

ExploreResult CountLayers(Size size, const SearchOptions& options) {
  const Board solved = Solved(size);
  if (solved.size() <= permutation::kMaxLength) {
    return Explore(SlidingTiles(static_cast<size_t>(size.width), solved.size(), Pack(solved)),
                   Pack(solved), NamedFor(size, options));
  }
  const internal::GuidedSearch guided(size, solved);
  return Explore(guided.WithManhattan(), guided.WithManhattan().StateOf(solved),
                 NamedFor(size, options));
}

Solution Solve(Size size, const Board& start, const Board& goal, const SearchOptions& options) {
  return Solver(size, goal).Solve(start, options);
}

Solver::Solver(Size size, const Board& goal) : size_(size), goal_(goal) {
  permutation::Require(goal, Frame(size).cells(), 0);
  guided_ = std::make_unique<internal::GuidedSearch>(size, goal);
}

Solver::~Solver() = default;

Solution Solver::Solve(const Board& start, const SearchOptions& options) {
  return ListSolutions(start, {}, options);
}

Solution Solver::ListSolutions(const Board& start, const internal::SolutionVisitor& visit,
                               const SearchOptions& options) {
  const Frame& frame = guided_->frame();
  permutation::Require(start, frame.cells(), 0);
  const bool wrong_parity = ParityOf(frame, start) != ParityOf(frame, goal_);
  const size_t starts = wrong_parity || IsBlocked(frame, start, goal_) ? 0 : 1;
  SearchOptions chosen = NamedFor(size_, options);
  if (options.algorithm == Algorithm::kAuto) {
    const bool can_walk =
        options.use_bound && options.store == Store::kAuto && !SavesLayers(options);
    chosen.algorithm = can_walk ? Algorithm::kIdaStar : Algorithm::kBidirectional;
  }
  const bool is_guided =
      chosen.algorithm == Algorithm::kIdaStar || chosen.algorithm == Algorithm::kAStar;

  Solution solution;
  if (is_guided && options.use_bound && starts > 0) {
    solution = guided_->Solve(start, chosen, visit);
  } else if (frame.cells() <= permutation::kMaxLength) {
    const SlidingTiles puzzle(static_cast<size_t>(size_.width), frame.cells(), Pack(goal_));
    solution = internal::SolveAs(puzzle, start, std::vector(starts, Pack(start)), Pack(goal_),
                                 chosen, visit);
  } else {
    const auto puzzle = guided_->WithManhattan();
    solution = internal::SolveAs(puzzle, start, std::vector(starts, puzzle.StateOf(start)),
                                 puzzle.StateOf(goal_), chosen, visit);
  }
  solution.wrong_parity = wrong_parity;
  return solution;
}

}  // namespace fanout::tiles
