// Ranks permutations so that a move takes a whole block of ranks to another block.
//
// Call the five least values small, and the others large. A permutation is where the small ones
// are, the order of the large ones, and the order of the small ones. The first two are its block,
// and the last is its place. A move that rearranges positions changes each order in a way that
// depends only on where the small ones are, so a few small tables hold all the moves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/permutation.h"
#include "fanout/puzzle.h"

namespace fanout::permutation {

// kChoose[n][k] is the number of sets of k things out of n.
inline constexpr auto kChoose = [] {
  std::array<std::array<uint32_t, 8>, 32> choose{};
  for (size_t n = 0; n < choose.size(); ++n) {
    choose[n][0] = 1;
    for (size_t k = 1; n > 0 && k < choose[n].size(); ++k)
      choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

// Whether the two greatest values are told apart. Where parity settles which is which, they need
// not be, and that halves the ranks.
enum class LastTwo { kDistinct, kAlike };

class BlockRanker {
 public:
  BlockRanker(size_t length, LastTwo last_two);

  uint64_t count() const { return layouts_ * large_orders_ * small_.count(); }
  uint64_t block_size() const { return small_.count(); }
  uint64_t Rank(uint64_t packed) const;
  uint64_t Unrank(uint64_t rank) const;

 private:
  friend class Blocks;

  struct Parts {
    uint64_t layout;  // The number of the set of positions that have small values.
    uint64_t large;   // Each order is packed, and counted from 0.
    uint64_t small;
  };

  Parts Split(uint64_t packed) const;
  uint64_t Join(Parts parts) const;
  uint64_t RankLarge(uint64_t order) const;
  uint64_t UnrankLarge(uint64_t rank) const;

  size_t length_;
  bool are_last_two_alike_;
  size_t small_count_;
  Ranker small_;
  Ranker large_;
  uint64_t large_orders_;
  uint64_t layouts_;
};

// For a puzzle's RankBlocks(). Its states are a permutation in one of several groups, such as the
// cells that a gap may be in, and a rank is `group * ranker.count() + ranker.Rank(permutation)`.
class Blocks {
 public:
  struct Move {
    size_t to_group;
    uint64_t sources;  // For each position, the one that its value comes from.
  };

  Blocks(const BlockRanker& ranker, const std::vector<std::vector<Move>>& moves_by_group);

  std::vector<Shuffle> Shuffles() const { return shuffles_; }

  void Moves(uint64_t block, auto&& visit) const {
    // Division by a reciprocal is exact here, since blocks times orders is below 2^63.
    const auto layout = static_cast<uint64_t>((absl::uint128(block) * reciprocal_) >> 63);
    const uint32_t* const images = large_images_.data() + (block - (layout * large_orders_));
    const LayoutMove* const end = moves_.data() + first_moves_[layout + 1];
    for (const LayoutMove* move = moves_.data() + first_moves_[layout]; move != end; ++move) {
      visit(move->first_block + images[move->large_table], move->shuffle);
    }
  }

 private:
  struct LayoutMove {
    uint64_t first_block;  // Of the layout that it leads to.
    uint32_t large_table;  // Where that starts in large_images_.
    uint32_t shuffle;
  };

  uint64_t large_orders_;
  uint64_t reciprocal_;
  std::vector<LayoutMove> moves_;
  std::vector<size_t> first_moves_{0};  // For each group's layouts in turn.
  std::vector<uint32_t> large_images_;
  std::vector<Shuffle> shuffles_;
};

}  // namespace fanout::permutation
