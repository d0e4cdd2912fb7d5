#include "twisty/search/meeting_search.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace fanout::twisty::internal {
namespace {

constexpr double kWorkOfMove = 60;
constexpr double kWorkOfNewPosition = 320;
// There is no way back to the tables but at the memory limit, so the lead must be clear.
constexpr double kClearLead = 2;
constexpr double kWorkWorthSaving = 3e7;
constexpr double kShareForForecast = 1.0 / 16;

}  // namespace

bool MeetingSearch::Beats(double work, int length, const SearchOptions& limits) {
  constexpr int kLayersToSpare = 1;
  if (work < kWorkWorthSaving) return false;
  const int half = length / 2;
  CountLayersWithin(work * kShareForForecast, half, limits);
  if (kClearLead * (WorkToReach(half) + WorkToReach(length - half)) > work) return false;
  const double bytes_each = 2 * 8 * static_cast<double>(packing_.words() + 1);
  return 2 * PositionsWithin(half + kLayersToSpare) * bytes_each <
         static_cast<double>(BudgetOf(limits).BytesLeft());
}

MovePath MeetingSearch::Solve(std::span<const Cells> starts, SearchOptions options,
                              const SolutionVisitor<MovePath>& visit) const {
  options.algorithm = Algorithm::kBidirectional;
  std::optional<std::vector<int>> first;
  MovePath found = SolvePacked(model_, packing_, starts, options, [&](const MovePath& path) {
    if (!first) first = path.labels;
    return visit && visit(path);
  });
  if (first) found.labels = *std::move(first);
  if (!visit && !options.count_paths) found.paths.reset();
  return found;
}

double MeetingSearch::WorkOf(const MovePath& search) {
  return (kWorkOfMove * static_cast<double>(search.cost.successors)) +
         (kWorkOfNewPosition * static_cast<double>(search.states));
}

void MeetingSearch::CountLayersWithin(double work, int most_depth, SearchOptions limits) {
  constexpr double kMostPositions = 1 << 18;
  const Budget budget = BudgetOf(limits);
  while (layers_.back() > 0) {
    const int known = static_cast<int>(layers_.size()) - 1;
    int depth = known;
    while (depth < std::min(most_depth, (2 * known) + 1) && WorkToReach(depth + 1) <= work &&
           PositionsWithin(depth + 1) <= kMostPositions) {
      ++depth;
    }
    if (depth == known) return;
    limits.max_depth = depth;
    limits.store = Store::kFrontier;
    ExploreResult table = ExplorePacked(model_, budget.Limit(limits));
    if (table.outcome == Outcome::kExhausted) {
      table.layers.push_back(0);
    } else if (table.outcome != Outcome::kDepthLimit) {
      return;  // The search itself will meet the same limit, or needs less memory.
    }
    layers_ = std::move(table.layers);
  }
}

// The layers that are not known are taken to grow as the last did.
double MeetingSearch::PositionsWithin(int depth) const {
  const double growth = layers_.size() > 1 ? static_cast<double>(layers_.back()) /
                                                 static_cast<double>(layers_[layers_.size() - 2])
                                           : static_cast<double>(packing_.moves());
  double sum = 0;
  double layer = 0;
  for (size_t at = 0; std::cmp_less_equal(at, depth); ++at)
    sum += layer = at < layers_.size() ? static_cast<double>(layers_[at]) : layer * growth;
  return sum;
}

double MeetingSearch::WorkToReach(int depth) const {
  return (kWorkOfMove * PositionsWithin(depth - 1) * static_cast<double>(packing_.moves())) +
         (kWorkOfNewPosition * PositionsWithin(depth));
}

}  // namespace fanout::twisty::internal
