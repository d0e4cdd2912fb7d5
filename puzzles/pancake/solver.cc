// Counts and sorts stacks of pancakes, with the puzzle that suits the size and the algorithm.
#include <algorithm>
#include <numeric>
#include <vector>

#include "common/checkpoints.h"
#include "common/search_series.h"
#include "common/text.h"
#include "fanout/pancake.h"
#include "fanout/search.h"
#include "pancake/both_ends.h"
#include "pancake/stacks.h"

namespace fanout::pancake {
namespace {

using Visit = std::function<bool(const Solution&)>;

Stack SortedStack(int64_t pancakes) {
  text::RequireRange("the number of pancakes", pancakes, 1, kMaxPancakes);
  Stack stack(static_cast<size_t>(pancakes));
  std::iota(stack.begin(), stack.end(), 1);
  return stack;
}

SearchOptions NamedFor(const Stack& stack, const SearchOptions& options) {
  return WithCheckpointName(options, [&] { return "pancake " + std::to_string(stack.size()); });
}

Solution SolutionOf(const PathSummary& summary, Stack stack, std::vector<int> flips) {
  Solution solution{{summary}, std::move(flips)};
  if (summary.moves) solution.path.push_back(stack);
  for (const int top : solution.flips) {
    std::reverse(stack.begin(), stack.begin() + top);
    solution.path.push_back(stack);
  }
  return solution;
}

template <typename Puzzle>
Solution SolveAs(const Puzzle& puzzle, const Stack& stack, const typename Puzzle::State& start,
                 const SearchOptions& options, const Visit& visit) {
  const auto solution_of = [&](const PathResultOf<Puzzle>& found) {
    return SolutionOf(found, stack, Puzzle::FlipsOf(found.labels));
  };
  PathVisitor<Puzzle> visit_path;
  if (visit) visit_path = [&](const auto& found) { return visit(solution_of(found)); };
  return solution_of(ShortestPath(puzzle, start, puzzle.StateOf(SortedStack(std::ssize(stack))),
                                  options, visit_path));
}

// Most stacks need at most one flip that closes no gap. To allow one anywhere makes a search a
// hundred times as large, but there is nearly always a solution that has it near the end. So trials
// allow it only with few gaps left, and then with more, before a whole search rules a length out.
template <size_t kRoom>
Solution SolveFromBothEnds(const Stack& stack, const SearchOptions& options, const Visit& visit) {
  constexpr int kFirst = 14;
  constexpr int kStep = 8;
  using Puzzle = internal::BothEnds<kRoom>;
  const int gaps = Puzzle(stack.size()).StateOf(stack).gaps;
  SearchSeries<Solution> series(options);
  const auto search = [&](const Puzzle& puzzle) {
    return SolveAs(puzzle, stack, puzzle.StateOf(stack, series.moves_at_least()),
                   series.NextOptions(), visit);
  };
  int late = kFirst;
  return series.Run([&] {
    if (series.moves_at_least() > gaps && late < gaps && !visit && !options.count_paths) {
      series.TakeTrial(search(Puzzle(stack.size(), std::exchange(late, late + kStep))));
    } else {
      series.Take(search(Puzzle(stack.size())));
      late = kFirst;
    }
  });
}

}  // namespace

ExploreResult CountLayers(int pancakes, const SearchOptions& options) {
  const Stack sorted = SortedStack(pancakes);
  const auto explore = [&](const auto& puzzle) {
    return Explore(puzzle, puzzle.StateOf(sorted), NamedFor(sorted, options));
  };
  return sorted.size() <= permutation::kMaxLength ? explore(internal::ShortStacks(sorted.size()))
                                                  : explore(internal::TallStacks(sorted.size()));
}

Solution Solve(const Stack& stack, const SearchOptions& options) {
  return ListSolutions(stack, {}, options);
}

Solution ListSolutions(const Stack& stack, const Visit& visit, const SearchOptions& options) {
  permutation::Require(stack, SortedStack(std::ssize(stack)).size(), 1);
  SearchOptions chosen = NamedFor(stack, options);
  if (options.algorithm == Algorithm::kAuto && options.use_bound && options.store == Store::kAuto &&
      !SavesLayers(options)) {
    chosen.algorithm = Algorithm::kIdaStar;
  }
  if (options.use_bound &&
      (chosen.algorithm == Algorithm::kIdaStar || chosen.algorithm == Algorithm::kAStar)) {
    // Much of a search's time goes to copying states, and far more once they pass 256 bytes.
    if (stack.size() < 64) return SolveFromBothEnds<64>(stack, chosen, visit);
    if (stack.size() < 112) return SolveFromBothEnds<112>(stack, chosen, visit);
    return SolveFromBothEnds<144>(stack, chosen, visit);
  }
  const auto solve = [&](const auto& puzzle) {
    return SolveAs(puzzle, stack, puzzle.StateOf(stack), chosen, visit);
  };
  return stack.size() <= permutation::kMaxLength ? solve(internal::ShortStacks(stack.size()))
                                                 : solve(internal::TallStacks(stack.size()));
}

}  // namespace fanout::pancake
