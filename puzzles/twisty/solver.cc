// Counts and solves a puzzle's positions, by the search that suits it and the options.
#include <optional>
#include <utility>

#include "common/checkpoints.h"
#include "twisty/group.h"
#include "twisty/guided_search.h"
#include "twisty/moves.h"
#include "twisty/patterns.h"
#include "twisty/watch.h"

namespace fanout::twisty {
namespace internal {

// All that one choice of moves needs, and keeps from position to position.
class Searches {
 public:
  Searches(const Definition& definition, const MoveChoice& choice)
      : moves_(ChooseMoves(definition, choice)),
        reduction_(definition, moves_.transforms),
        packing_(reduction_.model()),
        guided_(reduction_.model(), packing_),
        group_(reduction_.model()) {
    RequireClearNames(definition, moves_);
    RequireFewEnoughWords(packing_);
  }

  MovePath Solve(const Position& position, SearchOptions options, const MovePathVisitor& visit) {
    const Model& model = reduction_.model();
    std::optional<Cells> start = reduction_.CellsOf(position);
    const Stopwatch stopwatch;
    const auto limit = RunUntilLimit(options.cluster, [&] {
      if (start && !MayBeReachable(*start, Watch(options))) start.reset();
    });
    if (limit) return {{.outcome = *limit}};
    options.time_limit -= stopwatch.Elapsed();

    const bool is_auto = options.algorithm == Algorithm::kAuto;
    const bool is_guided =
        options.use_bound &&
        (is_auto
             ? options.store == Store::kAuto && !SavesLayers(options) && HasUseForTables()
             : options.algorithm == Algorithm::kIdaStar || options.algorithm == Algorithm::kAStar);
    if (is_guided && start) return guided_.Solve(*start, options, visit);
    if (is_auto) options.algorithm = is_guided ? Algorithm::kIdaStar : Algorithm::kBidirectional;
    return SolvePacked(model, packing_, start, options, visit);
  }

  Solution SolutionOf(const MovePath& found, const Position& start) const {
    Solution solution{{found}};
    if (found.moves) solution.path.push_back(start);
    for (const uint16_t move : found.labels) {
      solution.move_names.push_back(moves_.names[move]);
      solution.path.push_back(Apply(solution.path.back(), moves_.transforms[move]));
    }
    return solution;
  }

 private:
  // The test may take half of the memory, so that the search has the rest.
  bool MayBeReachable(const Cells& start, const Watch& watch) {
    constexpr size_t kBytesPerLook = size_t{128} << 10;
    size_t last_bytes = 0;
    return group_.MayBeReachable(start, [&](size_t bytes) {
      watch();
      if (bytes / kBytesPerLook != std::exchange(last_bytes, bytes) / kBytesPerLook)
        watch.RequireMemory(bytes);
    });
  }

  // Tables know nothing of Illegal. Nor do they pay if some pieces are in none of them, even at a
  // size that takes seconds to build.
  bool HasUseForTables() {
    const Model& model = reduction_.model();
    if (!has_use_for_tables_)
      has_use_for_tables_ = model.illegal.empty() && ChoosePatterns(model, 4e9).tracks_every_piece;
    return *has_use_for_tables_;
  }

  SearchMoves moves_;
  Reduction reduction_;
  Packing packing_;
  GuidedSearch guided_;
  GroupTest group_;
  std::optional<bool> has_use_for_tables_;
};

}  // namespace internal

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
  internal::MovePathVisitor visit_path;
  if (visit)
    visit_path = [&](const auto& found) { return visit(searches_->SolutionOf(found, checked)); };
  return searches_->SolutionOf(searches_->Solve(checked, options, visit_path), checked);
}

}  // namespace fanout::twisty
