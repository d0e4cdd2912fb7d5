// Counts and solves a puzzle's positions, by the search that suits it and the options.
#include "twisty/guide/model_solver.h"
#include "twisty/rules/named_moves.h"

namespace fanout::twisty {

// All that one choice of moves needs.
struct internal::Searches {
  Searches(const Definition& definition, const MoveChoice& choice)
      : moves(ChooseMoves(definition, choice)),
        reduction(definition, moves.transforms),
        solver(reduction.model()) {
    RequireClearNames(definition, moves);
  }

  SearchMoves moves;
  Reduction reduction;
  ModelSolver solver;
};

ExploreResult CountLayers(const Puzzle& puzzle, const MoveChoice& moves,
                          const SearchOptions& options) {
  const internal::Definition& definition = *puzzle.definition_;
  const internal::Reduction reduction(definition, ChooseMoves(definition, moves).transforms);
  return ExplorePacked(WithSettledPiecesAlike(reduction.model()), options);
}

Solver::Solver(const Puzzle& puzzle, const MoveChoice& moves)
    : puzzle_(puzzle),
      searches_(std::make_unique<internal::Searches>(*puzzle.definition_, moves)) {}

Solver::~Solver() = default;

Solution Solver::Solve(const Position& start, const SearchOptions& options) {
  return ListSolutions(start, {}, options);
}

Solution Solver::ListSolutions(const Position& start,
                               const std::function<bool(const Solution&)>& visit,
                               const SearchOptions& options) {
  const Position checked = CheckedPosition(*puzzle_.definition_, start);
  const auto solution_of = [&](const MovePath& found) {
    Solution solution{{found}};
    if (found.moves) solution.path.push_back(checked);
    for (const int label : found.labels) {
      const auto move = static_cast<size_t>(label);
      solution.move_names.push_back(searches_->moves.names[move]);
      solution.path.push_back(Apply(solution.path.back(), searches_->moves.transforms[move]));
    }
    return solution;
  };
  return solution_of(searches_->solver.Solve(searches_->reduction.CellsOf(checked), options,
                                             Converting<MovePath>(visit, solution_of)));
}

}  // namespace fanout::twisty
