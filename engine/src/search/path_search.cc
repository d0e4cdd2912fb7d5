// The driver behind ShortestPath(): picks an algorithm, runs it, and counts the paths if asked.
#include "search/path_search.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "fanout/cluster.h"
#include "search/hash_check.h"
#include "search/path_count.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

// Past this many, a list of states is too long to go through for every state of a search.
constexpr size_t kMostTargets = 16;

Outcome RunAlgorithm(PathSearch& search) {
  const Algorithm algorithm = search.result().algorithm;
  if (algorithm == Algorithm::kIdaStar) return SearchDepthFirst(search);
  if (algorithm == Algorithm::kAStar || search.context().traits().has_costs) {
    return SearchBestFirst(search);
  }
  return SearchBreadthFirst(search);
}

}  // namespace

PathSearch::PathSearch(SearchContext& context, Run starts, const Goals& goals, bool wants_all_paths)
    : context_(context), starts_(starts), goals_(goals), wants_all_paths_(wants_all_paths) {
  const SearchOptions& options = context.options();
  if (options.store != Store::kAuto && KindOf(options.store).open_for_paths == nullptr) {
    throw std::invalid_argument("the " + std::string(KindOf(options.store).name) +
                                " store does not keep the layers that a path is traced through; "
                                "use the hash or disk store");
  }
  const bool uses_lower_bound =
      options.use_bound && context.traits().has_lower_bound && !goals.predicate &&
      std::max(starts.size(), goals.states.size()) <= kMostTargets * context.state_bytes();
  to_goal_ = {.targets = uses_lower_bound ? goals.states : Run(),
              .uses_goal_bound = options.use_bound && context.traits().has_goal_bound};
  result_.used_bound = uses_lower_bound || to_goal_.uses_goal_bound;
  result_.algorithm = ChooseAlgorithm();
  if (!UsesFolder(options)) return;
  if (context.traits().has_costs) {
    throw std::invalid_argument(
        "a search for the least cost takes neither a checkpoint nor the disk store: they hold "
        "layers, and so need a puzzle with no costs");
  }
  if (result_.algorithm == Algorithm::kAStar || result_.algorithm == Algorithm::kIdaStar) {
    throw std::invalid_argument(
        "a checkpoint and the disk store hold layers, so they need the bfs or bidirectional "
        "algorithm");
  }
}

Algorithm PathSearch::ChooseAlgorithm() const {
  const PuzzleTraits& traits = context_.traits();
  const Algorithm asked = context_.options().algorithm;
  const bool can_meet = !goals_.predicate && traits.can_go_back && !traits.has_costs;
  if (asked == Algorithm::kBidirectional && !can_meet) {
    throw std::invalid_argument(
        "the bidirectional algorithm needs goal states, not a predicate, and a puzzle with "
        "kReversible or Predecessors and with no costs");
  }
  // It follows no path to a state twice, and so would overlook a circle of moves that cost nothing.
  if (asked == Algorithm::kIdaStar && wants_all_paths_ && traits.has_costs) {
    throw std::invalid_argument("the idastar algorithm cannot count or list paths with costs");
  }
  if (asked == Algorithm::kIdaStar && context_.options().store != Store::kAuto) {
    throw std::invalid_argument("the idastar algorithm keeps no states, so it takes no store");
  }
  if (asked != Algorithm::kAuto) return asked;

  // A bound that knows its goal is worth following. Only breadth-first search uses a whole cluster,
  // or a checkpoint.
  if (to_goal_.uses_goal_bound && context_.network() == nullptr &&
      !UsesFolder(context_.options())) {
    // With costs, a walk could need a pass for every cost up to the distance.
    const bool can_walk = traits.has_successors_within && !traits.has_costs &&
                          context_.options().store == Store::kAuto;
    return can_walk ? Algorithm::kIdaStar : Algorithm::kAStar;
  }
  if (traits.has_costs && result_.used_bound) return Algorithm::kAStar;
  return can_meet ? Algorithm::kBidirectional : Algorithm::kBfs;
}

void PathSearch::IndexGoals() {
  if (many_goals_ || goals_.states.size() <= kMostTargets * context_.state_bytes()) return;
  many_goals_.emplace(context_);
  context_.ForEachOfMany(goals_.states, [&](Run goal) { many_goals_->Add(goal, 0); });
}

void PathSearch::Prove(int64_t distance_at_least) {
  result_.moves_at_least =
      static_cast<int>(std::clamp<int64_t>(distance_at_least, result_.moves_at_least, kEndless));
}

void PathSearch::RecordPath(std::vector<std::byte> states, std::span<const int> costs) {
  const int distance = costs.back();
  if (distance < result_.moves_at_least) ThrowBoundTooHigh();
  auto cost = costs.begin();
  context_.ForEachState(states, [&](Run state) {
    if (context_.puzzle().Bound(state, to_goal_) > distance - *cost++) ThrowBoundTooHigh();
  });
  result_.path = std::move(states);
  result_.moves = static_cast<int>(costs.size()) - 1;
  result_.distance = result_.moves_at_least = distance;
}

void RefuseOverflow(Outcome outcome, const SearchOptions& options) {
  if (outcome != Outcome::kDepthLimit || options.max_depth != kNoDepthLimit) return;
  throw std::overflow_error("a path costs more than " + std::to_string(kEndless - 1) +
                            ", the most that fanout counts: give MoveCost a larger unit");
}

void ThrowBoundTooHigh() {
  throw std::logic_error(
      "the puzzle's GoalBound() or LowerBound() is too high: a path is shorter than it says");
}

PathResult<std::byte> RunPathSearch(SearchContext& context, Run starts, const Goals& goals,
                                    ListPaths list) {
  PathSearch search(context, starts, goals, context.options().count_paths || list.has_value());
  PathResult<std::byte>& result = search.result();
  const auto run = [&] {
    CheckInferredHash(context, starts, goals.states);
    result.outcome = RunAlgorithm(search);
    RefuseOverflow(result.outcome, context.options());
    CheckInferredHash(context, starts, goals.states, result.states);
    if (result.outcome != Outcome::kFound || !search.wants_all_paths()) return;
    const PathCount count(search);
    result.paths = count.total();
    result.cost = context.Cost();
    if (list) (*list)(result, [&](Run state, int64_t cost) { return count.Locate(state, cost); });
  };
  if (const auto limit = RunUntilLimit(context.options().cluster, run)) {
    result.outcome = *limit;
    if (!result.paths) {  // Or else only the list is unfinished.
      result.moves = result.distance = std::nullopt;
      result.path.clear();
    }
  }
  result.cost = context.FinalCost(result.outcome);
  return std::move(result);
}

}  // namespace fanout::internal
