#include "common/guided_solver.h"

#include <algorithm>
#include <cmath>

#include "common/checkpoints.h"
#include "fanout/cluster.h"

namespace fanout {
namespace {

Algorithm ChooseAlgorithm(Guide& guide, const SearchOptions& options) {
  if (options.algorithm != Algorithm::kAuto) return options.algorithm;
  const bool can_walk = options.use_bound && options.store == Store::kAuto && !SavesLayers(options);
  return can_walk && guide.IsWorthFollowing() ? Algorithm::kIdaStar : Algorithm::kBidirectional;
}

}  // namespace

MovePath SolveGuided(Guide& guide, SearchOptions options, const SolutionVisitor<MovePath>& visit) {
  const Budget budget = BudgetOf(options);
  bool is_solvable = false;
  // A rank that is short of memory may prove less than the others.
  const auto test = [&] {
    is_solvable = IsTrueOnAllRanks(options.cluster, guide.MayBeSolvable(budget));
  };
  if (const auto limit = RunUntilLimit(options.cluster, test)) return {{.outcome = *limit}};

  options.algorithm = ChooseAlgorithm(guide, options);
  const bool follows_bound = options.use_bound && (options.algorithm == Algorithm::kIdaStar ||
                                                   options.algorithm == Algorithm::kAStar);
  if (!is_solvable || !follows_bound)
    return guide.SearchPlainly(is_solvable, budget.Limit(options), visit);

  SearchSeries series(options, budget, visit);
  return series.Run([&] { guide.SearchOnce(series); });
}

double WorkInVisits(const PathSummary& search) {
  constexpr double kVisitsToStoreState = 8;
  return static_cast<double>(search.states_in_all_passes) *
         (search.algorithm == Algorithm::kAStar ? kVisitsToStoreState : 1);
}

GrowingTables::Due GrowingTables::TablesDue(double work_to_come, const TableCache& cache) const {
  constexpr double kMostLoadsPerBuild = 16;
  const double allowed = std::min(work_done_ + work_to_come, most_work_);
  double most = cache.folder.empty() ? allowed : std::min(kMostLoadsPerBuild * allowed, most_work_);
  while (most > allowed && most >= LeastWorkCached()) {
    const double work = WorkOfBetterTables(most);
    if (work < LeastWorkCached()) break;
    if (const double load = WorkToLoad(work, cache); load <= allowed) return {work, load};
    most = std::nextafter(work, 0);
  }
  const double work = WorkOfBetterTables(allowed);
  return {work, work};
}

bool GrowingTables::Grow(double work_to_come, const SearchSeries& series) {
  while (true) {
    const double work = TablesDue(work_to_come, series.options().cache).work_to_build;
    if (work == 0) return false;
    const auto limit = RunUntilLimit(nullptr, [&] { Build(work, series.Limits()); });
    if (!limit) return true;
    if (limit != Outcome::kMemoryLimit) throw StoppedAtLimit(*limit);
    most_work_ = work * 3 / 4;
  }
}

}  // namespace fanout
