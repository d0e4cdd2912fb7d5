// The distance of each of a pattern's positions from the solved one. A solution of the whole puzzle
// solves the pattern too, so that is a lower bound.
#pragma once

#include <array>
#include <cstdint>

#include "fanout/distance_table.h"
#include "twisty/encodings/move_tables.h"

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

class PatternTable {
 public:
  // Throws StoppedAtLimit.
  PatternTable(const Model& model, const Pattern& pattern, const Budget& budget,
               const SearchOptions& options);
  PatternTable(const PatternTable&) = delete;
  PatternTable& operator=(const PatternTable&) = delete;

  const Pattern& pattern() const { return pattern_; }
  const PositionRanker& ranker() const { return ranker_; }
  const MoveTables& moves() const { return moves_; }
  int Bound(uint64_t rank) const { return distances_.BoundOfRank(rank); }

 private:
  DistanceTable<PatternPuzzle> Build(const Model& model, const SearchOptions& limits) const;

  Pattern pattern_;
  PositionRanker ranker_;
  MoveTables moves_;
  DistanceTable<PatternPuzzle> distances_;
};

}  // namespace fanout::twisty::internal
