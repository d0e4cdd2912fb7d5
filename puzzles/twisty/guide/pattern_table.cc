#include "twisty/guide/pattern_table.h"

#include <absl/strings/str_cat.h>

namespace fanout::twisty::internal {

// The version stands for the way in which PositionRanker numbers the positions.
std::string RulesOfTable(const Model& model, const Pattern& pattern) {
  std::string rules = "twisty, pattern, version 1\n" + TextOfRules(model);
  for (const auto& [orbit, is_tracked, has_all_twists] : pattern) {
    absl::StrAppend(&rules, "\norbit ", orbit, has_all_twists ? ", all twists" : "", ", kinds");
    for (size_t kind = 0; kind < is_tracked.size(); ++kind) {
      if (is_tracked[kind]) absl::StrAppend(&rules, " ", kind);
    }
  }
  return rules;
}

PatternTable::PatternTable(const Model& model, const Pattern& pattern, const std::string& rules,
                           const SearchOptions& limits, const Budget& budget)
    : ranker_(model, pattern),
      moves_(model, ranker_, budget),
      distances_(Build(model, rules, budget.Limit(limits))) {}

DistanceTable<PatternPuzzle> PatternTable::Build(const Model& model, const std::string& rules,
                                                 const SearchOptions& limits) const {
  const auto built = BuildDistanceTable(PatternPuzzle{&ranker_, &moves_},
                                        ranker_.Rank(model.solved.data()), limits, rules);
  if (!built.table) throw StoppedAtLimit(built.outcome);
  return *built.table;
}

Lookup PatternTable::Find(const Cells& cells) const {
  const uint64_t rank = ranker_.Rank(cells.data());
  return {rank, distances_.BoundOfRank(rank)};
}

void PatternTable::Locate(uint64_t rank, MoveList moves, uint64_t* next) const {
  moves_.NextRanks(rank, moves, next);
  for (const uint64_t own : std::span(next, moves.size())) distances_.PrefetchRank(own);
}

void PatternTable::Read(int /*distance*/, std::span<const uint64_t> ranks, int* distances) const {
  for (const uint64_t rank : ranks) *distances++ = distances_.BoundOfRank(rank);
}

}  // namespace fanout::twisty::internal
