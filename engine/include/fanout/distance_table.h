// Every state's distance to the nearest goal, in a byte for each rank:
//
//   const auto built = fanout::BuildDistanceTable(Hanoi{}, goal);
//   if (built.table) std::cout << built.table->Distance(start).value();
//
// The puzzle needs ranks, and kReversible or Predecessors. With costs and no Predecessors, a move
// must cost the same both ways. The table of a simpler puzzle gives a harder one its GoalBound.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>

#include "fanout/internal/tables/distances.h"
#include "fanout/search.h"

namespace fanout {

namespace internal {
struct TableMaker;
}  // namespace internal

// It is cheap to copy, and many threads may read it at once.
template <typename P>
class DistanceTable {
 public:
  using State = typename P::State;

  // Nothing if no goal can be reached within the table's max_depth.
  std::optional<int> Distance(const State& state) const {
    const int bound = Bound(state);
    return bound < distances_.beyond() ? std::optional(bound) : std::nullopt;
  }

  // The distance. Failing that, one more than max_depth; or kUnreachable, if the table is whole.
  int Bound(const State& state) const {
    return BoundOfRank(static_cast<uint64_t>(puzzle_.Rank(internal::CanonicalOf(puzzle_, state))));
  }

  // For a caller that keeps a canonical state's rank up to date, move by move.
  int BoundOfRank(uint64_t rank) const { return distances_.Bound(rank); }

  // Begins to fetch a rank's entry: for a puzzle's PrefetchWithin.
  [[gnu::always_inline]] void PrefetchRank(uint64_t rank) const { distances_.Prefetch(rank); }

  // Replaces the file whole or not at all, and returns kExhausted or the limit that it met.
  // Loading takes the same `name`. Throws std::runtime_error, naming the file.
  Outcome Save(const std::filesystem::path& path, std::string_view name,
               const SearchOptions& options = {}) const {
    return internal::SaveDistances(internal::TowardsGoals(puzzle_), distances_, {path, name},
                                   options);
  }

 private:
  friend struct internal::TableMaker;

  DistanceTable(P puzzle, internal::Distances distances)
      : puzzle_(std::move(puzzle)), distances_(std::move(distances)) {}

  P puzzle_;
  internal::Distances distances_;
};

template <typename P>
struct TableResult {
  Outcome outcome = Outcome::kExhausted;
  std::optional<DistanceTable<P>> table{};  // For kExhausted and kDepthLimit.
  SearchCost cost{};
};

namespace internal {

struct TableMaker {
  template <typename P>
  static TableResult<P> Make(const P& puzzle, DistancesResult made) {
    if (!made.distances) return {made.outcome, std::nullopt, made.cost};
    return {made.outcome, DistanceTable<P>(puzzle, *std::move(made.distances)), made.cost};
  }
};

}  // namespace internal

// Searches back from the goals. In a cluster, each rank makes the whole table for itself.
//
// With `rules`, a whole table is kept in the options' cache, and taken from there the next time.
// They must tell it from the table of any other moves, ranks or goals.
template <typename P>
TableResult<P> BuildDistanceTable(const P& puzzle,
                                  const internal::OneOrMany<internal::StateOf<P>>& goals,
                                  const SearchOptions& options = {}, std::string_view rules = {}) {
  const auto from = internal::CanonicalStates(puzzle, goals.states());
  return internal::TableMaker::Make(
      puzzle, internal::BuildDistances(internal::TowardsGoals(puzzle),
                                       std::as_bytes(std::span(from)), options, rules));
}

// Throws std::invalid_argument for a file that is not a table, or was saved with another name,
// other goals or other moves; and std::runtime_error for one that is damaged or cannot be read.
template <typename P>
TableResult<P> LoadDistanceTable(const P& puzzle,
                                 const internal::OneOrMany<internal::StateOf<P>>& goals,
                                 const std::filesystem::path& path, std::string_view name,
                                 const SearchOptions& options = {}) {
  const auto from = internal::CanonicalStates(puzzle, goals.states());
  return internal::TableMaker::Make(
      puzzle, internal::LoadDistances(internal::TowardsGoals(puzzle),
                                      std::as_bytes(std::span(from)), {path, name}, options));
}

// kUnreachable if any of them is. The sum is a bound if no move is paid for in two of its parts.
inline int SumOfBounds(std::initializer_list<int> bounds) {
  int64_t sum = 0;
  for (const int bound : bounds) sum += bound;
  return static_cast<int>(std::min<int64_t>(sum, kUnreachable));
}

}  // namespace fanout
