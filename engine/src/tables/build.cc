// Fills a distance table: from the layers of a breadth-first search, or with costs from the nodes
// of a search that has no goal to stop at.
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/table_work.h"
#include "search/path_search.h"
#include "stores/bits/bit_moves.h"
#include "tables/distance_arrays.h"
#include "tables/rank_loops.h"

namespace fanout::internal {
namespace {

void Write(const DistanceArrays& arrays, std::span<const uint64_t> ranks, int distance) {
  if (distance >= Distances::kFar) {
    for (const uint64_t rank : ranks) arrays.far()[rank] = distance;
    return;
  }
  uint8_t* const near = arrays.near().data();
  for (const uint64_t rank : ranks) near[rank] = static_cast<uint8_t>(distance);
}

Outcome FillByLayers(SearchContext& context, Run goals, DistanceArrays& arrays) {
  const auto write_layer = [&](int depth, const LayerStore& store) {
    if (depth == Distances::kFar) arrays.AllowFar(context);
    const auto write = [&](std::span<const uint64_t> ranks) {
      context.Poll();
      Write(arrays, ranks, depth);
    };
    if (store.VisitRanks(write)) return;
    const bool is_large = store.layer_size() >= context.tuning().states_to_spread;
    store.VisitLayer(is_large ? Threads::kAll : Threads::kThisOne, [&](Run run) {
      std::vector<uint64_t> ranks;
      RankAll(context, run, ranks);
      write(ranks);
    });
  };
  return RunExploration(context, goals, VisitLayer(write_layer)).outcome;
}

// The least cost of a move to each rank that there is one to.
std::map<uint64_t, int> MovesFromRank(SearchContext& context, uint64_t from) {
  std::map<uint64_t, int> moves;
  ForEachMoveFrom(context, {&from, 1}, [&](uint64_t /*from*/, int cost, uint64_t to) {
    if (to >= context.puzzle().RankCount()) ThrowRankTooHigh();
    int& least = moves.try_emplace(to, cost).first->second;
    least = std::min(least, cost);
  });
  return moves;
}

// Checking every move would cost more than the search, but most mistakes show in the first few.
void CheckCostsBothWays(SearchContext& context, Run goals) {
  constexpr size_t kMovesToCheck = 256;
  std::vector<uint64_t> reached;
  RankAll(context, goals.first(context.state_bytes()), reached);
  std::set<uint64_t> seen{reached.front()};
  for (size_t next = 0, checked = 0; next < reached.size() && checked < kMovesToCheck; ++next) {
    for (const auto& [to, cost] : MovesFromRank(context, reached[next])) {
      if (++checked > kMovesToCheck) return;
      const std::map<uint64_t, int> back = MovesFromRank(context, to);
      if (!back.contains(reached[next])) ThrowNoWayBack();
      if (back.at(reached[next]) != cost) {
        throw std::logic_error(
            "a move and the move back differ in cost, so a distance table needs Predecessors");
      }
      if (seen.insert(to).second) reached.push_back(to);
    }
  }
}

Outcome FillByCosts(SearchContext& context, Run goals, DistanceArrays& arrays) {
  if (context.traits().is_reversible && !goals.empty()) CheckCostsBothWays(context, goals);
  const Goals none;
  PathSearch search(context, goals, none, /*wants_all_paths=*/false);
  const Outcome outcome = SearchEverywhere(search);
  // It has proved at least the cost of every node that it has expanded.
  if (search.result().moves_at_least >= Distances::kFar) arrays.AllowFar(context);
  const NodeTable& nodes = search.nodes();
  const int64_t most = MostCost(context);
  const bool is_large = nodes.size() >= context.tuning().states_to_spread;
  context.ForEach(is_large ? Threads::kAll : Threads::kThisOne, nodes.partitions(),
                  [&](size_t partition, size_t /*worker*/) {
                    std::vector<uint64_t> ranks;
                    nodes.ForEach(partition, [&](const Node& node) {
                      if (node.cost > most) return;
                      context.ThrowIfStopped();
                      RankAll(context, nodes.StateOf(node), ranks);
                      Write(arrays, ranks, node.cost);
                    });
                  });
  return outcome;
}

Outcome Fill(SearchContext& context, Run goals, DistanceArrays& arrays) {
  return (context.traits().has_costs ? FillByCosts : FillByLayers)(context, goals, arrays);
}

Outcome FillByCache(SearchContext& context, Run goals, DistanceArrays& arrays,
                    std::string_view rules) {
  const TableCache& cache = context.options().cache;
  const std::span<std::byte> bytes = std::as_writable_bytes(arrays.near());
  TableWork work(context.budget().Limit(context.options()));
  if (cache.Has(rules)) {
    if (cache.Load(rules, bytes, work)) return Outcome::kExhausted;
    FillSlab(context, arrays.near_slab, Distances::kFar);
  }
  const Outcome outcome = Fill(context, goals, arrays);
  if (outcome == Outcome::kExhausted && !arrays.far_slab) cache.Save(rules, bytes, work);
  return outcome;
}

}  // namespace

DistancesResult BuildDistances(const ErasedPuzzle& puzzle, Run goals, SearchOptions options,
                               std::string_view rules) {
  if (options.algorithm != Algorithm::kAuto && options.algorithm != Algorithm::kBfs) {
    throw std::invalid_argument("only the bfs algorithm makes a distance table");
  }
  if (!puzzle.traits().has_ranks)
    throw std::invalid_argument("a distance table needs ranks, but RankCount() is 0");
  if (puzzle.traits().has_costs && UsesFolder(options)) {
    throw std::invalid_argument(
        "a table with costs can use neither a checkpoint nor the disk store");
  }
  options = ForThisProcessAlone(options);
  options.use_bound = false;
  SearchContext context(puzzle, options, {});
  DistancesResult result;
  const auto build = [&] {
    auto arrays = std::make_shared<DistanceArrays>(context, goals);
    const bool is_cached = !rules.empty() && options.max_depth == kNoDepthLimit;
    result.outcome =
        is_cached ? FillByCache(context, goals, *arrays, rules) : Fill(context, goals, *arrays);
    if (result.outcome == Outcome::kDepthLimit) {
      arrays->beyond = options.max_depth + 1;
    } else if (result.outcome != Outcome::kExhausted) {
      return;
    }
    result.distances.emplace(std::move(arrays));
  };
  if (const auto limit = RunUntilLimit(nullptr, build)) result.outcome = *limit;
  result.cost = context.Cost();
  return result;
}

}  // namespace fanout::internal
