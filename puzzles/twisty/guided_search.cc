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

}  // namespace

GuidedSearch::GuidedSearch(const Model& model, const Packing& packing)
    : model_(model),
      packing_(packing),
      all_moves_(model.moves.size()),
      most_table_work_(kMostTableWork) {
  std::iota(all_moves_.begin(), all_moves_.end(), 0);
}

MovePath GuidedSearch::Solve(const Cells& start, const SearchOptions& options,
                             const MovePathVisitor& visit) {
  const bool wants_all = visit || options.count_paths;
  std::optional<Followers>& followers = followers_[wants_all ? 1 : 0];
  SearchSeries<MovePath> series(options);
  const auto search_in = [&]<size_t kWords>() {
    const GuidedPuzzle<kWords> puzzle{packing_, all_moves_, *followers, tables_};
    return FindMovePath(puzzle, {puzzle.StateOf(start, series.moves_at_least())},
                        puzzle.StateOf(model_.solved), series.NextOptions(), visit);
  };
  double last_work = 0;
  double growth = 1;
  return series.Run([&] {
    if (!followers) followers = FindFollowers(model_, wants_all, Watch(series.Limits()));
    const double table_work_before = table_work_;
    BuildTablesIfWorthIt(last_work * growth, [&] { return series.Limits(); });
    MovePath last =
        packing_.words() <= 8 ? search_in.operator()<8>() : search_in.operator()<kMostWords>();
    // A state costs several times as much to store as to walk through.
    const double work = kWorkOfLookup * static_cast<double>(last.states_in_all_passes) *
                        static_cast<double>(all_moves_.size()) *
                        (options.algorithm == Algorithm::kAStar ? 8 : 1);
    if (table_work_ == table_work_before && last_work > 0) growth = work / last_work;
    last_work = work;
    work_ += kWorkOfPass + work;
    series.Take(std::move(last));
  });
}

// Nobody knows how hard a position is until it is solved. So tables are built once the search, with
// its next pass, would take about as long as they will; then neither can be much the greater waste.
void GuidedSearch::BuildTablesIfWorthIt(double work_to_come,
                                        absl::FunctionRef<SearchOptions()> limits) {
  constexpr double kWorkOfTables = 3;  // There are more, but few are as large as they may be.
  double work = std::min((work_ + work_to_come) / kWorkOfTables, most_table_work_);
  if (work < 4 * table_work_) return;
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

  table_work_ = 0;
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
