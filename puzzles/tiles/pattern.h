// A *pattern* is a few of the tiles, with the others made alike and free to move. Then the gap gets
// for nothing to any cell of the region that the pattern's tiles leave around it, so all that
// matters is that region (Clausecker and Reinefeld, "Zero-aware pattern databases", SoCS 2019).
//
// A state is a *placement*, which is the pattern's cells and the gap's region, and an *order*,
// which is that of the tiles in those cells. A move changes the placement, and turns part of the
// order round in a way that depends on the placement alone. So a move is two lookups, and one
// lookup moves a whole block of orders.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/permutation_blocks.h"
#include "fanout/puzzle.h"
#include "fanout/table_work.h"
#include "tiles/frame.h"

namespace fanout::tiles::internal {

inline constexpr size_t kMostPatternTiles = 6;

struct PatternState {
  uint32_t placement : 22;
  uint32_t order : 10;
};
inline constexpr uint32_t kPlacementMask = (1U << 22) - 1;
inline constexpr uint32_t kOrderMask = (1U << 10) - 1;

// The moves of any pattern of so many tiles.
class PatternMoves {
 public:
  PatternMoves(const Frame& frame, size_t tiles);

  // About how many states such a pattern has, and how much memory its moves take.
  static uint64_t StatesToExpect(const Frame& frame, size_t tiles);
  static size_t BytesToExpect(const Frame& frame, size_t tiles);

  // `cells` has the cell of each of the pattern's tiles.
  PatternState StateOf(std::span<const uint8_t> cells, size_t gap) const;

  const Frame& frame() const { return frame_; }
  // A bit for each.
  uint64_t UsableEdges(PatternState state) const { return usable_edges_[state.placement]; }

  uint32_t RankCount() const { return static_cast<uint32_t>(regions_.size()) * orders_; }

  // All that a move needs. A search keeps a copy at hand, and so follows no pointers to get it.
  class Mover;

 private:
  friend class PatternPuzzle;

  struct Move {
    uint32_t placement : 22;
    uint32_t turn : 10;
  };

  void ListPlacements();
  void ListMovesFrom(size_t placement, CellSet cells);
  uint32_t PlacementOf(CellSet cells, size_t gap) const;
  size_t TurnOf(size_t from_slot, size_t to_slot) const;

  const Frame& frame_;
  size_t tiles_;
  size_t edges_;
  permutation::BlockRanker ranker_;
  uint32_t orders_;
  std::vector<uint32_t> first_placements_;  // For each set of cells, in ascending order.
  std::vector<CellSet> regions_;            // By placement, as are the next two.
  std::vector<uint64_t> usable_edges_;
  TableArray<Move> moves_;        // And then by edge.
  std::vector<uint16_t> turned_;  // By turn, and then by order.
};

class PatternMoves::Mover {
 public:
  Mover() = default;
  explicit Mover(const PatternMoves& moves)
      : moves_(moves.moves_.all().data()),
        turned_(moves.turned_.data()),
        edges_(static_cast<uint32_t>(moves.edges_)),
        orders_(moves.orders_) {}

  // For an edge with one of the tiles at one end, and the gap's region at the other.
  PatternState After(PatternState state, uint32_t edge) const {
    const Move move = moves_[(state.placement * edges_) + edge];
    return {move.placement, turned_[(move.turn * orders_) + state.order] & kOrderMask};
  }

  uint32_t Rank(PatternState state) const { return (state.placement * orders_) + state.order; }

 private:
  const Move* moves_ = nullptr;
  const uint16_t* turned_ = nullptr;
  uint32_t edges_ = 0;
  uint32_t orders_ = 0;
};

// For the engine, which finds every state's distance. A state is its own rank.
class PatternPuzzle {
 public:
  using State = uint32_t;
  static constexpr bool kReversible = true;

  class Blocks {
   public:
    explicit Blocks(const PatternMoves& moves);

    std::vector<Shuffle> Shuffles() const { return shuffles_; }

    void Moves(uint64_t block, auto&& visit) const {
      const uint32_t placement = static_cast<uint32_t>(block) / blocks_each_;
      const Turned* const turned = &turned_[static_cast<uint32_t>(block) % blocks_each_];
      ForEachMove(moves_, placement, [&](PatternMoves::Move move) {
        const auto [next, shuffle] = turned[size_t{move.turn} * blocks_each_];
        visit((move.placement * blocks_each_) + next, shuffle);
      });
    }

   private:
    struct Turned {
      uint32_t block;
      uint32_t shuffle;
    };

    const PatternMoves& moves_;
    uint32_t blocks_each_;        // For each placement.
    std::vector<Turned> turned_;  // By turn, and then by block.
    std::vector<Shuffle> shuffles_;
  };

  explicit PatternPuzzle(const PatternMoves& moves) : moves_(&moves) {}

  void Successors(State rank, auto&& visit) const {
    const uint32_t orders = moves_->orders_;
    const uint16_t* const turned = &moves_->turned_[rank % orders];
    ForEachMove(*moves_, rank / orders, [&](PatternMoves::Move move) {
      visit((move.placement * orders) + turned[size_t{move.turn} * orders]);
    });
  }

  uint64_t RankCount() const { return moves_->RankCount(); }
  static uint64_t Rank(State rank) { return rank; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
  Blocks RankBlocks() const { return Blocks(*moves_); }

 private:
  static void ForEachMove(const PatternMoves& moves, size_t placement, auto visit) {
    const PatternMoves::Move* const own = &moves.moves_[placement * moves.edges_];
    for (uint64_t edges = moves.usable_edges_[placement]; edges != 0; edges &= edges - 1) {
      visit(own[std::countr_zero(edges)]);
    }
  }

  const PatternMoves* moves_;
};

}  // namespace fanout::tiles::internal
