#include "rtg/guide/guided_search.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/machine.h"
#include "fanout/search.h"
#include "fanout/thread_team.h"
#include "rtg/guide/guided_counts.h"
#include "rtg/guide/quick_search.h"

namespace fanout::rtg::internal {
namespace {

// The ranks of a cluster must all go the same way, so none heeds what the others may not see.
bool HasRoomFor(size_t bytes, const SearchOptions& options) {
  return options.cluster != nullptr || options.memory_limit == 0 ||
         BytesLeftUnder(options.memory_limit) >= bytes;
}

// If it may not, the engine is left to say why, or to measure the phases.
bool MayStartQuickSearch(const SearchOptions& options) {
  const bool is_valid = (options.store == Store::kAuto || options.store == Store::kHash) &&
                        options.max_depth >= 0 && options.threads >= 0 &&
                        options.threads <= ThreadTeam::kMaxThreads;
  return is_valid && !options.time_phases && HasRoomFor(kQuickSearchBytes, options);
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
  const Stopwatch stopwatch;
  const auto is_stopped = [&] {
    return options.cluster == nullptr &&
           (options.stop.stop_requested() || stopwatch.Elapsed() >= options.time_limit);
  };
  const auto search = [&]<typename Code>(Code code, const Layout& start, const auto& /*goals*/) {
    const GuidedCounts puzzle(std::move(code), facility, nullptr);
    QuickSearch quick(puzzle, puzzle.Encode(start));
    attempt = {quick.Run(options.max_depth, is_stopped),
               SolutionOf<Code>(quick.Summary(), quick.Labels(), start)};
  };
  CountsEntry::With(facility, search);
  return attempt;
}

Solution SearchInEngine(const Facility& facility, const SearchOptions& options) {
  const Stopwatch stopwatch;
  const bool has_table = CappedTable::Serves(facility) && HasRoomFor(CappedTable::kBytes, options);
  const CappedTable* const table = has_table ? &CappedTable::For(facility.floors) : nullptr;
  SearchOptions rest = options;
  rest.time_limit -= stopwatch.Elapsed();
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
Solution SearchGuided(const Facility& facility, SearchOptions options) {
  const Stopwatch stopwatch;
  auto [is_settled, solution] = TryQuickSearch(facility, options);
  if (!is_settled) {
    const PathSummary spent = solution;
    options.time_limit -= stopwatch.Elapsed();
    solution = SearchInEngine(facility, options);
    solution.states_in_all_passes += spent.states;
    solution.cost.successors += spent.cost.successors;
    solution.cost.peak_bytes = std::max(solution.cost.peak_bytes, spent.cost.peak_bytes);
  }
  solution.cost.time = stopwatch.Elapsed();
  return solution;
}

}  // namespace fanout::rtg::internal
