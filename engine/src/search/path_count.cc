#include "search/path_count.h"

#include <ranges>
#include <stdexcept>

#include <absl/strings/str_format.h>

namespace fanout::internal {
namespace {

void AddTo(std::pmr::vector<uint64_t>& sum, const std::pmr::vector<uint64_t>& more) {
  constexpr uint64_t kBase = 1'000'000'000'000'000'000;
  uint64_t carry = 0;
  for (size_t i = 0; i < more.size() || carry > 0; ++i) {
    if (i == sum.size()) sum.push_back(0);
    sum[i] += carry + (i < more.size() ? more[i] : 0);
    carry = sum[i] / kBase;
    sum[i] %= kBase;
  }
}

}  // namespace

PathCount::PathCount(PathSearch& search)
    : search_(search),
      nodes_(search.nodes()),
      distance_(search.result().moves_at_least),
      memory_(nodes_.memory()),
      tallies_(&memory_) {
  search.IndexGoals();
  Number total;
  search.context().ForEachState(search.starts(), [&](Run start) {
    if (const Node* node = NodeAt(start, 0)) AddTo(total, CountFrom(*node));
  });
  for (const uint64_t digits : total | std::views::reverse) {
    absl::StrAppendFormat(&total_, "%0*d", total_.empty() ? 1 : 18, digits);
  }
  if (total.empty()) ThrowNoRealMove();
}

OnPath PathCount::Locate(Run state, int64_t cost) const {
  const auto tally = tallies_.find(NodeAt(state, cost));
  if (tally == tallies_.end() || tally->second.paths.empty()) return OnPath::kNo;
  return tally->second.is_goal ? OnPath::kAtGoal : OnPath::kOnTheWay;
}

const Node* PathCount::NodeAt(Run state, int64_t cost) const {
  const Node* const node = cost <= distance_ ? nodes_.Find(state) : nullptr;
  return node != nullptr && node->cost == cost ? node : nullptr;
}

std::vector<const Node*> PathCount::TightMovesFrom(const Node& node) const {
  SearchContext& context = search_.context();
  std::vector<const Node*> tight;
  std::vector<int> costs;
  size_t move = 0;
  context.puzzle().Expand(context, nodes_.StateOf(node), {.costs = &costs}, [&](Run successors) {
    context.ForEachState(successors, [&](Run next) {
      const int64_t cost = int64_t{node.cost} + (costs.empty() ? 1 : costs[move++]);
      if (const Node* found = NodeAt(next, cost)) tight.push_back(found);
    });
  });
  return tight;
}

// A move back to a node that is still open closes a circle of moves that cost nothing. If that node
// turns out to lead to no goal, then nor does the move, and it is right to have passed over it.
const PathCount::Number& PathCount::CountFrom(const Node& start) {
  struct Frame {
    Tally* tally;
    std::vector<const Node*> untried;
  };
  std::vector<Frame> frames;
  const auto open = [&](const Node& node) {
    search_.context().Poll();
    Tally& tally = tallies_.emplace(&node, Tally{Number(&memory_)}).first->second;
    tally.is_goal = node.cost == distance_ && search_.IsGoal(nodes_.StateOf(node));
    if (tally.is_goal) tally.paths.push_back(1);
    frames.push_back({&tally, tally.is_goal ? std::vector<const Node*>() : TightMovesFrom(node)});
  };
  if (!tallies_.contains(&start)) open(start);
  while (!frames.empty()) {
    auto& [tally, untried] = frames.back();
    if (untried.empty()) {
      if (tally->is_on_circle && !tally->paths.empty()) {
        throw std::domain_error(
            "there is no end to the shortest paths: one of them can go round a circle of moves "
            "that cost nothing");
      }
      tally->is_open = false;
      frames.pop_back();
    } else if (const auto next = tallies_.find(untried.back()); next == tallies_.end()) {
      open(*untried.back());
    } else {
      next->second.is_open ? void(next->second.is_on_circle = true)
                           : AddTo(tally->paths, next->second.paths);
      untried.pop_back();
    }
  }
  return tallies_.at(&start).paths;
}

}  // namespace fanout::internal
