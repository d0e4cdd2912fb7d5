// The two ways to make a level's moves on bits: a state at a time, or a block at a time.
#pragma once

#include <memory>

#include "stores/bits/rank_bits.h"

namespace fanout::internal {

// Different workers may call either at once, for different words.
class BitMoves {
 public:
  virtual ~BitMoves() = default;

  // Reaches the successors of the layer's states in these words.
  virtual void Push(Words words, size_t worker) = 0;

  // Reaches the unseen states in these words that have a predecessor in the layer.
  virtual void Pull(Words words, size_t worker) = 0;

  // Whether pulling is possible, and is less work now than pushing.
  virtual bool ShouldPull(uint64_t unseen_states) const = 0;
};

std::unique_ptr<BitMoves> NewStateMoves(SearchContext& context, RankBits& bits);

// These two throw std::logic_error for blocks that make no sense or differ from the states' moves.
size_t BlockSizeOf(const std::vector<Shuffle>& shuffles, uint64_t ranks);
std::unique_ptr<BitMoves> NewBlockMoves(SearchContext& context, RankBits& bits,
                                        std::unique_ptr<ErasedBlocks> blocks,
                                        const std::vector<Shuffle>& shuffles);

// Throws std::out_of_range.
[[noreturn]] void ThrowRankTooHigh();

// Fills `ranks` with those of a run's states, none of which may be too high.
void RankAll(const SearchContext& context, Run run, std::vector<uint64_t>& ranks);

}  // namespace fanout::internal
