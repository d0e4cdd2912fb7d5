#include "twisty/guided_search.h"

#include <algorithm>
#include <numeric>

#include "common/search_series.h"
#include "twisty/guided_puzzle.h"
#include "twisty/watch.h"

namespace fanout::twisty::internal {
namespace {

// Work is counted as WorkToTabulate() counts it, and not by the clock, so that every run does the
// same.
constexpr double kWorkOfLookup = 45;
constexpr double kWorkOfPass = 100'000;
// Of one table: the least keeps to a millisecond, and the most keeps within MoveTables::kMost.
constexpr double kLeastTableWork = 300'000;
constexpr double kMostTableWork = 36e9;
constexpr double kWorkOfTables = 3;  // There are more, but few are as large as they may be.

}  // namespace

GuidedSearch::GuidedSearch(const Model& model, const Packing& packing)
    : model_(model),
      packing_(packing),
      meeting_(model, packing),
      all_moves_(model.moves.size()),
      most_table_work_(kMostTableWork) {
  std::iota(all_moves_.begin(), all_moves_.end(), 0);
}

// The search for one position, a length at a time.
class GuidedSearch::Attempt {
 public:
  Attempt(GuidedSearch& owner, const Cells& start, const SearchOptions& options,
          const MovePathVisitor& visit, bool may_meet)
      : owner_(owner),
        start_(start),
        options_(options),
        visit_(visit),
        series_(options),
        may_meet_(may_meet),
        // Tables know nothing of Illegal, and a walk never learns that it has been everywhere.
        may_be_shut_in_(options.algorithm == Algorithm::kIdaStar && !owner.model_.illegal.empty()) {
  }

  MovePath Run() {
    return series_.Run([&] {
      if (may_be_shut_in_) LookForWayOut();
      const double table_work = owner_.TableWorkWorthDoing(last_work_ * growth_);
      if (may_meet_ && IsMeetingFaster(table_work) && Meet()) return;
      const double before = owner_.table_work_;
      owner_.BuildTablesOfUpTo(table_work, [&] { return series_.Limits(); });
      Pass(/*has_new_tables=*/owner_.table_work_ != before);
    });
  }

 private:
  bool wants_all() const { return visit_ || options_.count_paths; }

  template <size_t kWords>
  MovePath SearchIn() {
    const GuidedPuzzle<kWords> puzzle{owner_.packing_, owner_.all_moves_,
                                      owner_.FollowersFor(wants_all(), series_.Limits()),
                                      owner_.tables_};
    return FindMovePath(puzzle, {puzzle.StateOf(start_, series_.moves_at_least())},
                        puzzle.StateOf(owner_.model_.solved), series_.NextOptions(), visit_);
  }

  double WorkOfStates(double states) const {
    // A state costs several times as much to store as to walk through.
    return kWorkOfLookup * states * static_cast<double>(owner_.all_moves_.size()) *
           (options_.algorithm == Algorithm::kAStar ? 8 : 1);
  }

  void Pass(bool has_new_tables) {
    MovePath last = owner_.packing_.words() <= 8 ? SearchIn<8>() : SearchIn<kMostWords>();
    const double work = WorkOfStates(static_cast<double>(last.states_in_all_passes));
    if (!has_new_tables && last_work_ > 0) growth_ = work / last_work_;
    last_work_ = work;
    own_work_ += kWorkOfPass + work;
    owner_.work_ += kWorkOfPass + work;
    series_.Take(std::move(last));
  }

  bool IsMeetingFaster(double table_work) {
    const int length = series_.moves_at_least();
    const SearchOptions limits = series_.Limits();
    double pass = last_work_ * growth_;
    if (wants_all()) {
      // However good its tables are, the last pass walks every order of the moves.
      constexpr int kLongestCounted = 64;
      const auto sequences = [&](bool in_every_order) {
        return CountSequences(owner_.FollowersFor(in_every_order, limits),
                              std::min(length, kLongestCounted));
      };
      pass = std::max(pass, WorkOfStates(sequences(true) / std::max(sequences(false), 1.0)));
    }
    // Tables serve later positions too, so they are built after all once meeting has cost as much.
    const double tables = std::max((kWorkOfTables * table_work) - (2 * owner_.meeting_work_), 0.0);
    return owner_.meeting_.Beats(own_work_ + pass + tables, length, limits);
  }

  // Returns false if it ran out of memory.
  bool Meet() {
    SearchOptions whole = series_.NextOptions();
    whole.max_depth = options_.max_depth;
    MovePath met = owner_.meeting_.Solve(start_, whole, visit_);
    owner_.meeting_work_ += MeetingSearch::WorkOf(met);
    owner_.work_ += MeetingSearch::WorkOf(met);
    may_meet_ = met.outcome != Outcome::kMemoryLimit || met.paths;
    if (may_meet_) series_.Take(std::move(met));
    return may_meet_;
  }

  // Ends the search if either end has only so many positions around it.
  void LookForWayOut() {
    constexpr double kShareOfWork = 1.0 / 64;
    if (look_work_ > kShareOfWork * own_work_) return;
    SearchOptions look = series_.Limits();
    look.max_depth = look_depth_ += 2;
    MovePath seen = SolvePacked(owner_.model_, owner_.packing_, start_, look, {});
    look_work_ += MeetingSearch::WorkOf(seen);
    may_be_shut_in_ = seen.outcome == Outcome::kDepthLimit;
    if (seen.outcome == Outcome::kExhausted) series_.Take(std::move(seen));
  }

  GuidedSearch& owner_;
  const Cells& start_;
  const SearchOptions& options_;
  const MovePathVisitor& visit_;
  SearchSeries<MovePath> series_;
  bool may_meet_;
  bool may_be_shut_in_;
  double own_work_ = 0;   // Of all its passes.
  double last_work_ = 0;  // Of the last.
  double growth_ = 1;
  int look_depth_ = 0;
  double look_work_ = 0;
};

MovePath GuidedSearch::Solve(const Cells& start, SearchOptions options,
                             const MovePathVisitor& visit) {
  const bool may_meet = options.algorithm == Algorithm::kAuto;
  if (may_meet) options.algorithm = Algorithm::kIdaStar;
  return Attempt(*this, start, options, visit, may_meet).Run();
}

const Followers& GuidedSearch::FollowersFor(bool wants_all, const SearchOptions& limits) {
  std::optional<Followers>& followers = followers_[wants_all ? 1 : 0];
  if (!followers) followers = FindFollowers(model_, wants_all, Watch(limits));
  return *followers;
}

// Nobody knows how hard a position is until it is solved. So tables are built once the search, with
// its next pass, would take about as long as they will; then neither can be much the greater waste.
double GuidedSearch::TableWorkWorthDoing(double work_to_come) const {
  const double work = std::min((work_ + work_to_come) / kWorkOfTables, most_table_work_);
  return work < 4 * table_work_ ? 0 : work;
}

void GuidedSearch::BuildTablesOfUpTo(double work, absl::FunctionRef<SearchOptions()> limits) {
  while (work >= std::max(kLeastTableWork, 2 * table_work_) && !BuildTables(work, limits))
    most_table_work_ = work /= 2;
}

// Returns false if they do not fit in memory.
bool GuidedSearch::BuildTables(double work, absl::FunctionRef<SearchOptions()> limits) {
  const std::vector<Pattern> patterns = ChoosePatterns(model_, work).patterns;
  uint64_t kept = 0;
  uint64_t passing = 0;
  for (const Pattern& pattern : patterns) {
    const Numbering numbering(model_, pattern);
    kept += PatternTable::Bytes(numbering);
    passing = std::max(passing, PatternTable::BytesToBuild(numbering));
  }
  uint64_t room = BytesLeftUnder(limits().memory_limit);
  for (const auto& table : tables_) room += table->numbering().count();
  if (kept + passing > room) return false;

  table_work_ = meeting_work_ = 0;
  std::erase_if(tables_, [&](const auto& table) {
    return std::ranges::find(patterns, table->pattern()) == patterns.end();
  });
  const auto limit = RunUntilLimit(nullptr, [&] {
    for (const Pattern& pattern : patterns) {
      if (std::ranges::find(tables_, pattern, &PatternTable::pattern) != tables_.end()) continue;
      tables_.push_back(std::make_unique<PatternTable>(model_, pattern, limits()));
    }
  });
  if (limit && limit != Outcome::kMemoryLimit) throw StoppedAtLimit(*limit);
  if (!limit) table_work_ = work;
  return !limit;
}

}  // namespace fanout::twisty::internal
