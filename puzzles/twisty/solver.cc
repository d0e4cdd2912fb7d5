// Counts and solves a puzzle's positions, by the search that suits it and the options.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "fanout/cluster.h"
#include "twisty/guide/guided_puzzle.h"
#include "twisty/searches.h"

namespace fanout::twisty {
namespace internal {

namespace {

// kAuto starts as kIdaStar, and turns to kBidirectional if that is faster. Work is counted as
// WorkToTabulate() counts it.
class PositionGuide final : public Guide {
 public:
  PositionGuide(Searches& kept, const Position& start, Algorithm asked)
      : kept_(kept),
        position_(start),
        may_meet_(asked == Algorithm::kAuto),
        // Tables know nothing of Illegal, and a walk never learns that it has been everywhere.
        may_be_shut_in_(asked == Algorithm::kIdaStar && !kept.model.illegal.empty()) {}

  bool MayBeSolvable(const Budget& budget) override {
    starts_ = kept_.StartsFor(position_, budget);
    return !starts_.empty();
  }

  bool IsWorthFollowing() override { return kept_.tables.MayPay(); }

  MovePath SearchPlainly(bool is_solvable, const SearchOptions& options,
                         const SolutionVisitor<MovePath>& visit) override {
    return SolvePacked(kept_.model, kept_.packing, is_solvable ? starts_ : std::vector<Cells>(),
                       options, visit);
  }

  void SearchOnce(SearchSeries& series) override {
    if (may_be_shut_in_) LookForWayOut(series);
    if (may_meet_ && IsMeetingFaster(series) && Meet(series)) return;
    const bool has_new_tables = kept_.tables.Grow(last_work_ * growth_, series);
    if (has_new_tables) kept_.meeting_work = 0;
    MakePass(has_new_tables, series);
  }

 private:
  void MakePass(bool has_new_tables, SearchSeries& series) {
    constexpr double kWorkOfPass = 100'000;
    MovePath last = kept_.packing.words() <= kUsualWords ? SearchIn<kUsualWords>(series)
                                                         : SearchIn<kMostWords>(series);
    const double work = kept_.WorkOfVisits(WorkInVisits(last));
    if (!has_new_tables && last_work_ > 0) growth_ = work / last_work_;
    last_work_ = work;
    own_work_ += kWorkOfPass + work;
    kept_.tables.NoteWork(kWorkOfPass + work);
    series.Take(std::move(last));
  }

  template <size_t kWords>
  MovePath SearchIn(const SearchSeries& series) {
    const GuidedPuzzle<kWords> puzzle{kept_.packing, FollowersFor(series.wants_all_paths(), series),
                                      kept_.tables};
    const auto starts = StatesOf(starts_, [&](const Cells& start) {
      return puzzle.StateOf(start, series.moves_at_least());
    });
    return FindMoves(puzzle, starts, puzzle.StateOf(kept_.model.solved), series.NextOptions(),
                     series.visit());
  }

  const Followers& FollowersFor(bool in_every_order, const SearchSeries& series) {
    std::optional<Followers>& followers = kept_.followers[in_every_order ? 1 : 0];
    if (!followers) followers = FindFollowers(kept_.model, in_every_order, series.budget());
    return *followers;
  }

  bool IsMeetingFaster(const SearchSeries& series) {
    const int length = series.moves_at_least();
    double pass = last_work_ * growth_;
    // Tables serve later positions too, so they are built after all once meeting has cost as much.
    const double tables = std::max(
        kept_.tables.WorkDue(pass, series.options().cache) - (2 * kept_.meeting_work), 0.0);
    if (series.wants_all_paths()) {
      // However good its tables are, the last pass walks every order of the moves.
      constexpr int kLongestCounted = 64;
      const auto sequences = [&](bool in_every_order) {
        return CountSequences(FollowersFor(in_every_order, series),
                              std::min(length, kLongestCounted));
      };
      pass = std::max(pass, kept_.WorkOfVisits(sequences(true) / std::max(sequences(false), 1.0)));
    }
    return kept_.meeting.Beats(own_work_ + pass + tables, length, series.Limits());
  }

  // Returns false if it ran out of memory.
  bool Meet(SearchSeries& series) {
    SearchOptions whole = series.NextOptions();
    whole.max_depth = series.options().max_depth;
    MovePath met = kept_.meeting.Solve(starts_, whole, series.visit());
    kept_.meeting_work += MeetingSearch::WorkOf(met);
    kept_.tables.NoteWork(MeetingSearch::WorkOf(met));
    may_meet_ = met.outcome != Outcome::kMemoryLimit || met.paths;
    if (may_meet_) series.Take(std::move(met));
    return may_meet_;
  }

  // Ends the search if either end has only so many positions around it.
  void LookForWayOut(SearchSeries& series) {
    constexpr double kShareOfWork = 1.0 / 64;
    if (look_work_ > kShareOfWork * own_work_) return;
    SearchOptions look = series.Limits();
    look.max_depth = look_depth_ += 2;
    MovePath seen = SearchPlainly(/*is_solvable=*/true, look, {});
    look_work_ += MeetingSearch::WorkOf(seen);
    may_be_shut_in_ = seen.outcome == Outcome::kDepthLimit;
    if (seen.outcome == Outcome::kExhausted) series.Take(std::move(seen));
  }

  Searches& kept_;
  const Position& position_;
  std::vector<Cells> starts_;
  bool may_meet_;
  bool may_be_shut_in_;
  double own_work_ = 0;   // Of all its passes.
  double last_work_ = 0;  // Of the last.
  double growth_ = 1;
  int look_depth_ = 0;
  double look_work_ = 0;
};

// The test's verdict, and no search's: that would take as long again for each rotation.
std::string RotationNeeded(Searches& kept, const Position& start, const Budget& budget) {
  std::string needed;
  RunUntilLimit(nullptr, [&] {
    for (const Rotation& rotation : kept.Rotations()) {
      if (kept.StartsFor(start, {&rotation, 1}, budget).empty()) continue;
      needed = rotation.name;
      return;
    }
  });
  return needed;
}

}  // namespace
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

Solution Solver::ListSolutions(const Position& start, const SolutionVisitor<Solution>& visit,
                               const SearchOptions& options) {
  const Position checked = CheckedPosition(*puzzle_.definition_, start);
  const auto solution_of = [&](const MovePath& found) {
    return searches_->SolutionOf(checked, found);
  };
  const Budget budget = BudgetOf(options);
  internal::PositionGuide guide(*searches_, checked, options.algorithm);
  Solution solution =
      solution_of(SolveGuided(guide, options, Converting<MovePath>(visit, solution_of)));
  if (solution.outcome == Outcome::kExhausted)
    solution.rotation_needed = internal::RotationNeeded(*searches_, checked, budget);
  return solution;
}

}  // namespace fanout::twisty
