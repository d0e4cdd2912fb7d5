// Counts and solves sliding-tile boards, with the puzzle that suits the size and the algorithm.
#include <algorithm>
#include <numeric>

#include "common/checkpoints.h"
#include "fanout/tiles.h"
#include "tiles/growing_patterns.h"
#include "tiles/sliding_tiles.h"

namespace fanout::tiles {
namespace {

using internal::Frame;

// Calls `use(puzzle)` with the smallest puzzle that holds the boards, and needs no tables.
auto WithPlainPuzzle(const Frame& frame, const Board& goal, auto use) {
  if (frame.cells() <= permutation::kMaxLength) return use(internal::SlidingTiles(frame, goal));
  const internal::ManhattanBound manhattan(frame, goal);
  return use(internal::GuidedTiles(frame, manhattan));
}

// A move swaps two cells and takes the gap one step, so the sum of the two never changes parity.
bool ParityOf(const Frame& frame, const Board& board) {
  return permutation::IsOdd(board) !=
         (frame.Distance(0, internal::CellsOfTiles(board)[0]) % 2 == 1);
}

// In a single row or column no tile can pass another. On any other board, parity is all that can
// stand in the way (Johnson and Story, 1879).
bool IsBlocked(const Frame& frame, Board start, Board goal) {
  std::erase(start, 0);
  std::erase(goal, 0);
  return std::min(frame.width(), frame.height()) == 1 && start != goal;
}

SearchOptions NamedFor(const Frame& frame, const SearchOptions& options) {
  return WithCheckpointName(options, [&] {
    return "tiles " + std::to_string(frame.width()) + 'x' + std::to_string(frame.height());
  });
}

class BoardGuide final : public Guide {
 public:
  BoardGuide(internal::GrowingPatterns& patterns, const Board& start)
      : patterns_(patterns), frame_(patterns.frame()), start_(start), goal_(patterns.goal()) {}

  bool HasWrongParity() const { return ParityOf(frame_, start_) != ParityOf(frame_, goal_); }

  bool MayBeSolvable(const Budget& /*budget*/) override {
    return !HasWrongParity() && !IsBlocked(frame_, start_, goal_);
  }

  MovePath SearchPlainly(bool is_solvable, const SearchOptions& options,
                         const SolutionVisitor<MovePath>& visit) override {
    return WithPlainPuzzle(frame_, goal_, [&](const auto& puzzle) {
      const std::vector starts(is_solvable ? 1 : 0, puzzle.StateOf(start_));
      return FindMoves(puzzle, starts, puzzle.StateOf(goal_), options, visit);
    });
  }

  // The next pass will be several times the last. A short one often ends early, at a solution, and
  // is not worth much; to sit through a long one without the next tables is the greater risk.
  void SearchOnce(SearchSeries& series) override {
    constexpr double kLongPass = 10'000'000;
    constexpr double kGrowthOfLongPass = 4;
    patterns_.Grow(last_work_ * (last_work_ > kLongPass ? kGrowthOfLongPass : 1), series);
    MovePath last = patterns_.Search(start_, series);
    last_work_ = WorkInVisits(last);
    patterns_.NoteWork(last_work_);
    series.Take(std::move(last));
  }

 private:
  internal::GrowingPatterns& patterns_;
  const Frame& frame_;
  const Board& start_;
  const Board& goal_;
  double last_work_ = 0;
};

}  // namespace

Solution internal::SolveBoard(GrowingPatterns& patterns, const Board& start,
                              const SearchOptions& options,
                              const SolutionVisitor<Solution>& visit) {
  BoardGuide guide(patterns, start);
  const auto solution_of = [&](const MovePath& found) {
    Solution solution{{found}, found.labels, guide.HasWrongParity()};
    if (found.moves) solution.path.push_back(start);
    for (const int tile : found.labels) {
      Board& board = solution.path.emplace_back(solution.path.back());
      std::iter_swap(std::ranges::find(board, tile), std::ranges::find(board, 0));
    }
    return solution;
  };
  return solution_of(SolveGuided(guide, NamedFor(patterns.frame(), options),
                                 Converting<MovePath>(visit, solution_of)));
}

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
  const Frame frame(size);
  return WithPlainPuzzle(frame, solved, [&](const auto& puzzle) {
    return Explore(puzzle, puzzle.StateOf(solved), NamedFor(frame, options));
  });
}

Solver::Solver(Size size, const Board& goal) {
  permutation::Require(goal, Frame(size).cells(), 0);
  patterns_ = std::make_unique<internal::GrowingPatterns>(size, goal);
}

Solver::~Solver() = default;

Solution Solver::Solve(const Board& start, const SearchOptions& options) {
  return ListSolutions(start, {}, options);
}

Solution Solver::ListSolutions(const Board& start, const SolutionVisitor<Solution>& visit,
                               const SearchOptions& options) {
  permutation::Require(start, patterns_->frame().cells(), 0);
  return SolveBoard(*patterns_, start, options, visit);
}

}  // namespace fanout::tiles
