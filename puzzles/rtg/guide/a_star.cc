#include "rtg/guide/a_star.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/search.h"
#include "fanout/thread_team.h"
#include "rtg/guide/guided_counts.h"
#include "rtg/guide/quick_search.h"

namespace fanout::rtg::internal {
namespace {

// If it may not, the engine is left to say why, or to measure the phases.
bool MayStartQuickSearch(const SearchOptions& options) {
  const bool is_valid = (options.store == Store::kAuto || options.store == Store::kHash) &&
                        options.max_depth >= 0 && options.threads >= 0 &&
                        options.threads <= ThreadTeam::kMaxThreads;
  return is_valid && !options.time_phases;
}

template <typename Code>
Solution SolutionOf(const PathSummary& summary, const std::vector<uint64_t>& labels,
                    const Layout& start) {
  return {{summary}, false, std::string(CountsEntry::kName), TripsOf<Code>(labels, start)};
}

}  // namespace

Attempt TryQuickSearch(const Facility& facility, const SearchOptions& options) {
  Attempt attempt;
  if (!MayStartQuickSearch(options)) return attempt;
  // The ranks of a cluster must all go the same way, so they look at the limits together.
  const Budget budget = BudgetOf(options);
  const auto may_go_on = [&](size_t more_bytes) {
    return IsTrueOnAllRanks(options.cluster,
                            !budget.ReasonToStop() && budget.HasRoomFor(more_bytes));
  };
  const auto search = [&]<typename Code>(Code code, const Layout& start, const auto& /*goals*/) {
    const GuidedCounts puzzle(std::move(code), facility, nullptr);
    QuickSearch quick(puzzle, puzzle.Encode(start));
    attempt = {quick.Run(options.max_depth, may_go_on),
               SolutionOf<Code>(quick.Summary(), quick.Labels(), start)};
  };
  CountsEntry::With(facility, search);
  return attempt;
}

Solution SearchInEngine(const Facility& facility, const SearchOptions& options) {
  const Budget budget = BudgetOf(options);
  const bool has_table = CappedTable::Serves(facility) &&
                         IsTrueOnAllRanks(options.cluster, budget.HasRoomFor(CappedTable::kBytes));
  const CappedTable* const table = has_table ? &CappedTable::For(facility.floors) : nullptr;
  SearchOptions rest = budget.Limit(options);
  if (options.algorithm == Algorithm::kAuto) {
    // Without the table a search may be huge, and only breadth-first search is shared among ranks.
    const bool is_shared =
        table == nullptr && options.cluster != nullptr && options.cluster->size() > 1;
    rest.algorithm = is_shared ? Algorithm::kBfs : Algorithm::kAStar;
  }
  Solution solution;
  const auto search = [&]<typename Code>(Code code, const Layout& start, const auto& /*goals*/) {
    const GuidedCounts puzzle(std::move(code), facility, table);
    const auto found = ShortestPath(puzzle, puzzle.Encode(start), puzzle.goal(), rest);
    solution = SolutionOf<Code>(found, found.labels, start);
  };
  CountsEntry::With(facility, search);
  return solution;
}

// The quick search gives up in about the time that the table takes to build.
Solution SearchByAStar(const Facility& facility, const SearchOptions& options) {
  const Budget budget = BudgetOf(options);
  auto [is_settled, solution] = TryQuickSearch(facility, options);
  if (!is_settled) {
    const PathSummary spent = solution;
    solution = SearchInEngine(facility, budget.Limit(options));
    solution.states_in_all_passes += spent.states;
    solution.cost += spent.cost;
  }
  solution.cost.time = budget.Elapsed();
  return solution;
}

}  // namespace fanout::rtg::internal
