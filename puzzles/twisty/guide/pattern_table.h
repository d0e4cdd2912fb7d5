// The distance of each of a pattern's positions from the solved one, in a byte each.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "fanout/distance_table.h"
#include "twisty/guide/guide_table.h"

namespace fanout::twisty::internal {

// Its states are ranks.
struct PatternPuzzle {
  using State = uint64_t;
  static constexpr bool kReversible = true;

  void Successors(State rank, auto&& visit) const {
    std::array<uint64_t, kMostMoves> next;  // NOLINT(*-member-init)
    moves->NextRanks(rank, moves->all_moves(), next.data());
    for (const State state : std::span(next).first(moves->all_moves().size())) visit(state);
  }

  uint64_t RankCount() const { return ranker->count(); }
  static uint64_t Rank(State rank) { return rank; }
  static State Unrank(uint64_t rank) { return rank; }
  bool UsesRankBlocks() const { return ranker->HasLargeBlocks(); }
  const MoveTables& RankBlocks() const { return *moves; }

  const PositionRanker* ranker;
  const MoveTables* moves;
};

// For the cache.
std::string RulesOfTable(const Model& model, const Pattern& pattern);

class PatternTable final : public GuideTable {
 public:
  // With `rules`, it uses the cache. Throws StoppedAtLimit.
  PatternTable(const Model& model, const Pattern& pattern, const std::string& rules,
               const SearchOptions& limits)
      : PatternTable(model, pattern, rules, limits, BudgetOf(limits)) {}
  PatternTable(const PatternTable&) = delete;
  PatternTable& operator=(const PatternTable&) = delete;

  uint64_t ranks() const { return ranker_.count(); }

  Lookup Find(const Cells& cells) const override;
  void Locate(uint64_t rank, MoveList moves, uint64_t* next) const override;
  void Read(int distance, std::span<const uint64_t> ranks, int* distances) const override;

 private:
  PatternTable(const Model& model, const Pattern& pattern, const std::string& rules,
               const SearchOptions& limits, const Budget& budget);

  DistanceTable<PatternPuzzle> Build(const Model& model, const std::string& rules,
                                     const SearchOptions& limits) const;

  PositionRanker ranker_;
  MoveTables moves_;
  DistanceTable<PatternPuzzle> distances_;
};

}  // namespace fanout::twisty::internal
