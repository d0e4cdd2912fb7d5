#include "twisty/guide/model_solver.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "twisty/guide/guided_puzzle.h"

namespace fanout::twisty::internal {

// Work is counted as WorkToTabulate() counts it.
class ModelSolver::PositionGuide final : public Guide {
 public:
  PositionGuide(ModelSolver& owner, const std::optional<Cells>& start, Algorithm asked)
      : owner_(owner),
        start_(start.value_or(Cells())),
        is_in_model_(start.has_value()),
        may_meet_(asked == Algorithm::kAuto),
        // Tables know nothing of Illegal, and a walk never learns that it has been everywhere.
        may_be_shut_in_(asked == Algorithm::kIdaStar && !owner.model_.illegal.empty()) {}

  // The test may take half of the memory, so that the search has the rest.
  bool MayBeSolvable(const Budget& budget) override {
    constexpr size_t kBytesPerLook = size_t{128} << 10;
    size_t last_bytes = 0;
    return is_in_model_ && owner_.group_.MayBeReachable(start_, [&](size_t bytes) {
      budget.ThrowIfStopped();
      if (bytes / kBytesPerLook != std::exchange(last_bytes, bytes) / kBytesPerLook)
        budget.RequireRoomFor(bytes);
    });
  }

  bool IsWorthFollowing() override { return owner_.tables_.MayPay(); }

  MovePath SearchPlainly(bool is_solvable, const SearchOptions& options,
                         const SolutionVisitor<MovePath>& visit) override {
    return SolvePacked(owner_.model_, owner_.packing_,
                       is_solvable ? std::optional(start_) : std::nullopt, options, visit);
  }

  void Strengthen(SearchSeries& series) override {
    if (may_be_shut_in_) LookForWayOut(series);
    if (may_meet_ && IsMeetingFaster(series) && Meet(series)) return;
    has_new_tables_ = owner_.tables_.Grow(last_work_ * growth_, series);
    if (has_new_tables_) owner_.meeting_work_ = 0;
  }

  void SearchUnderBound(SearchSeries& series) override {
    constexpr size_t kUsualWords = 8;
    constexpr double kWorkOfPass = 100'000;
    MovePath last = owner_.packing_.words() <= kUsualWords ? SearchIn<kUsualWords>(series)
                                                           : SearchIn<kMostWords>(series);
    const double work = WorkOfVisits(WorkInVisits(last));
    if (!has_new_tables_ && last_work_ > 0) growth_ = work / last_work_;
    last_work_ = work;
    own_work_ += kWorkOfPass + work;
    owner_.tables_.NoteWork(kWorkOfPass + work);
    series.Take(std::move(last));
  }

 private:
  template <size_t kWords>
  MovePath SearchIn(const SearchSeries& series) {
    const GuidedPuzzle<kWords> puzzle{owner_.packing_, owner_.all_moves_,
                                      owner_.FollowersFor(series.wants_all_paths(), series),
                                      owner_.tables_.all()};
    return FindMoves(puzzle, {puzzle.StateOf(start_, series.moves_at_least())},
                     puzzle.StateOf(owner_.model_.solved), series.NextOptions(), series.visit());
  }

  double WorkOfVisits(double visits) const {
    constexpr double kWorkOfLookup = 45;
    return kWorkOfLookup * visits * static_cast<double>(owner_.all_moves_.size());
  }

  bool IsMeetingFaster(const SearchSeries& series) {
    const int length = series.moves_at_least();
    double pass = last_work_ * growth_;
    // Tables serve later positions too, so they are built after all once meeting has cost as much.
    const double tables = std::max(owner_.tables_.WorkDue(pass) - (2 * owner_.meeting_work_), 0.0);
    if (series.wants_all_paths()) {
      // However good its tables are, the last pass walks every order of the moves.
      constexpr int kLongestCounted = 64;
      const auto sequences = [&](bool in_every_order) {
        return CountSequences(owner_.FollowersFor(in_every_order, series),
                              std::min(length, kLongestCounted));
      };
      pass = std::max(pass, WorkOfVisits(sequences(true) / std::max(sequences(false), 1.0)));
    }
    return owner_.meeting_.Beats(own_work_ + pass + tables, length, series.Limits());
  }

  // Returns false if it ran out of memory.
  bool Meet(SearchSeries& series) {
    SearchOptions whole = series.NextOptions();
    whole.max_depth = series.options().max_depth;
    MovePath met = owner_.meeting_.Solve(start_, whole, series.visit());
    owner_.meeting_work_ += MeetingSearch::WorkOf(met);
    owner_.tables_.NoteWork(MeetingSearch::WorkOf(met));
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

  ModelSolver& owner_;
  Cells start_;
  bool is_in_model_;
  bool may_meet_;
  bool may_be_shut_in_;
  bool has_new_tables_ = false;
  double own_work_ = 0;   // Of all its passes.
  double last_work_ = 0;  // Of the last.
  double growth_ = 1;
  int look_depth_ = 0;
  double look_work_ = 0;
};

ModelSolver::ModelSolver(const Model& model)
    : model_(model),
      packing_(model),
      group_(model),
      tables_(model),
      meeting_(model, packing_),
      all_moves_(model.moves.size()) {
  RequireFewEnoughWords(packing_);
  std::iota(all_moves_.begin(), all_moves_.end(), 0);
}

MovePath ModelSolver::Solve(const std::optional<Cells>& start, const SearchOptions& options,
                            const SolutionVisitor<MovePath>& visit) {
  PositionGuide guide(*this, start, options.algorithm);
  return SolveGuided(guide, options, visit);
}

const Followers& ModelSolver::FollowersFor(bool in_every_order, const SearchSeries& series) {
  std::optional<Followers>& followers = followers_[in_every_order ? 1 : 0];
  if (!followers) followers = FindFollowers(model_, in_every_order, series.budget());
  return *followers;
}

}  // namespace fanout::twisty::internal
