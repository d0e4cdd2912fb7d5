#include "twisty/guided_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/search_series.h"
#include "twisty/guided_puzzle.h"
#include "twisty/watch.h"

namespace fanout::twisty::internal {
namespace {

// Work is counted as WorkToTabulate() counts it, and not by the clock, so that every run does the
// same.
constexpr double kWorkOfLookup = 15;
constexpr double kWorkOfPass = 100'000;
constexpr int kLevels = 10;

double WorkOfEachTable(int level) { return 25'000 * std::pow(4.0, level); }

}  // namespace

GuidedSearch::GuidedSearch(const Model& model, const Packing& packing)
    : model_(model), packing_(packing), all_moves_(model.moves.size()), most_level_(kLevels) {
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
    const int level_before = level_;
    BuildTablesIfWorthIt(last_work * growth, [&] { return series.Limits(); });
    MovePath last =
        packing_.words() <= 8 ? search_in.operator()<8>() : search_in.operator()<kMostWords>();
    // A state costs several times as much to store as to walk through.
    const double work = kWorkOfLookup * static_cast<double>(last.states_in_all_passes) *
                        static_cast<double>(all_moves_.size()) *
                        (options.algorithm == Algorithm::kAStar ? 8 : 1);
    if (level_ == level_before && last_work > 0) growth = work / last_work;
    last_work = work;
    work_ += kWorkOfPass + work;
    series.Take(std::move(last));
  });
}

// Nobody knows how hard a position is until it is solved. So tables are built once the search, with
// its next pass, would take about as long as they will; then neither can be much the greater waste.
void GuidedSearch::BuildTablesIfWorthIt(double work_to_come,
                                        absl::FunctionRef<SearchOptions()> limits) {
  constexpr double kWorkOfTables =
      4;  // In tables: there are several, but few are as large as may be.
  int level = level_;
  while (level < most_level_ && kWorkOfTables * WorkOfEachTable(level + 1) <= work_ + work_to_come)
    ++level;
  while (level > level_ && !BuildTables(level, limits)) most_level_ = --level;
}

// Returns false if they do not fit in memory.
bool GuidedSearch::BuildTables(int level, absl::FunctionRef<SearchOptions()> limits) {
  std::vector<Numbering> patterns = ChoosePatterns(model_, WorkOfEachTable(level));
  uint64_t needed = 0;
  uint64_t passing = 0;
  uint64_t ranks = 0;
  for (const Numbering& pattern : patterns) {
    needed += PatternTable::Bytes(pattern);
    passing = std::max(passing, PatternTable::BytesToBuild(pattern));
    ranks += pattern.count();
  }
  uint64_t room = BytesLeftUnder(limits().memory_limit);
  uint64_t old_ranks = 0;
  for (const auto& table : tables_) old_ranks += table->numbering().count();
  if (needed + passing > room + old_ranks) return false;
  if (ranks == old_ranks) {
    level_ = level;
    return true;
  }

  tables_.clear();
  level_ = 0;
  const auto limit = RunUntilLimit(nullptr, [&] {
    for (Numbering& pattern : patterns)
      tables_.push_back(std::make_unique<PatternTable>(model_, std::move(pattern), limits()));
  });
  if (limit && limit != Outcome::kMemoryLimit) throw StoppedAtLimit(*limit);
  if (limit) return false;
  std::ranges::sort(tables_, std::greater(), &PatternTable::MeanDistance);
  level_ = level;
  return true;
}

}  // namespace fanout::twisty::internal
