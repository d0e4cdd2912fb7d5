// Lists solutions that are longer than they need be, one length at a time.
#include <algorithm>

#include "fanout/cluster.h"
#include "fanout/text.h"
#include "twisty/guide/fixed_length_puzzle.h"
#include "twisty/searches.h"

namespace fanout::twisty {
namespace internal {
namespace {

template <size_t kWords>
MovePath ListOfLength(const Searches& kept, const Followers& followers,
                      std::span<const Cells> starts, int length, SearchOptions options,
                      const SolutionVisitor<MovePath>& visit) {
  const GuidedPuzzle<kWords> guided{kept.packing, followers, kept.tables};
  const FixedLengthPuzzle<kWords> puzzle{guided, {guided.StateOf(kept.model.solved), 0}, length};
  options.max_depth = length;
  options.algorithm = Algorithm::kIdaStar;
  const auto states = StatesOf(starts, [&](const Cells& start) {
    return typename FixedLengthPuzzle<kWords>::State{guided.StateOf(start), length};
  });
  return FindMoves(puzzle, states, puzzle.goal, options, visit);
}

// A search from one start sees only its own orientation of the solved puzzle.
bool IsSolvedEarly(const Searches& kept, std::span<const Cells> starts,
                   std::span<const int> moves) {
  using Words = std::array<uint64_t, kMostWords>;
  if (starts.size() == 1) return false;
  Words solved{};
  kept.packing.Pack(kept.model.solved.data(), solved.data());
  return std::ranges::any_of(starts, [&](const Cells& start) {
    Words words{};
    kept.packing.Pack(start.data(), words.data());
    for (const int move : moves.first(moves.size() - 1)) {
      kept.packing.Move(static_cast<size_t>(move), Words(words).data(), words.data());
      if (words == solved) return true;
    }
    return false;
  });
}

// Adds its work to that of `shortest`. Throws StoppedAtLimit.
void ListUpTo(int longest, Searches& kept, std::span<const Cells> starts,
              const SearchOptions& options, const SolutionVisitor<MovePath>& visit,
              PathSummary& shortest) {
  const Budget budget = BudgetOf(options);
  const SearchSeries series(options, budget, visit);
  const MoveOrders& orders = kept.orders ? *kept.orders : kept.orders.emplace(kept.model, budget);
  MoveOrders::Seen seen;
  bool goes_on = true;
  const auto visit_new = [&](MovePath found) {
    found.paths.reset();
    if (IsSolvedEarly(kept, starts, found.labels) || !orders.IsNew(found.labels, seen, budget))
      return true;
    return goes_on = visit(found);
  };
  const auto list =
      kept.packing.words() <= kUsualWords ? ListOfLength<kUsualWords> : ListOfLength<kMostWords>;
  const double growth =
      CountSequences(orders.followers(), 2) / CountSequences(orders.followers(), 1);
  double work = 0;
  for (int length = shortest.moves_at_least; length <= longest && goes_on; ++length) {
    kept.tables.Grow(work * growth, series);
    const MovePath last =
        list(kept, orders.followers(), starts, length, series.Limits(), visit_new);
    work = kept.WorkOfVisits(WorkInVisits(last));
    kept.tables.NoteWork(work);
    shortest.states_in_all_passes += last.states_in_all_passes;
    shortest.cost += last.cost;
    const bool is_whole = last.outcome == Outcome::kFound || last.outcome == Outcome::kExhausted ||
                          last.outcome == Outcome::kDepthLimit;
    if (!is_whole) throw StoppedAtLimit(last.outcome);
  }
}

}  // namespace
}  // namespace internal

Solution Solver::ListSolutionsWithin(const Position& start, int slack,
                                     const SolutionVisitor<Solution>& visit,
                                     const SearchOptions& options) {
  text::RequireRange("the slack", slack, 0, kMostSlack);
  const Budget budget = BudgetOf(options);
  SearchOptions for_one = options;
  for_one.count_paths = false;
  Solution shortest = Solve(start, for_one);
  if (!shortest.moves || !visit) return shortest;
  // Any longer solution of the solved position has been through it.
  if (*shortest.moves == 0) {
    visit(shortest);
    return shortest;
  }
  const Position& checked = shortest.path.front();
  const auto solution_of = [&](const MovePath& found) {
    return searches_->SolutionOf(checked, found);
  };
  const auto list = [&] {
    internal::ListUpTo(std::min(*shortest.moves + slack, options.max_depth), *searches_,
                       searches_->StartsFor(checked, budget), budget.Limit(for_one),
                       Converting<MovePath>(visit, solution_of), shortest);
  };
  shortest.outcome = RunUntilLimit(options.cluster, list).value_or(Outcome::kFound);
  return shortest;
}

}  // namespace fanout::twisty
