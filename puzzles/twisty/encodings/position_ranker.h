// Numbers the positions of a puzzle, or of a pattern, in digits that moves change by small tables.
//
// An orbit's pieces are put in groups of five or six. Its *layout* is which group each place has.
// A *factor* is the order of one group's pieces, or the twists of all that have one, read in the
// order of their places. So what a move does to a factor depends only on the layout.
//
// One small factor is a rank's place within its block, and all the other digits make the block.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "twisty/encodings/arrangements.h"
#include "twisty/model/model.h"

namespace fanout::twisty::internal {

// What a pattern keeps of one orbit. The pieces of the kinds that it does not track are alike.
struct OrbitView {
  size_t orbit;
  std::bitset<kMostInSet> is_tracked;
  bool has_all_twists;  // If not, only those of the tracked pieces.
};

// A simpler puzzle, in which no position is further from solved.
using Pattern = std::vector<OrbitView>;

Pattern WholePattern(const Model& model);

using SlotValues = std::array<uint8_t, kMostInSet>;

struct Factor {
  // Each has a value for each slot: a piece's symbol, or its twist.
  uint64_t Rank(const uint8_t* values) const;
  void Unrank(uint64_t rank, uint8_t* values) const;

  std::bitset<kMostInSet> has_group;
  size_t slots = 0;
  int twists = 1;  // More than one in a factor of twists.
  std::optional<int> twist_sum{};
  Arrangements orders{};

  uint64_t size = 1;
  uint64_t most_actions = 0;  // In how many ways the moves can act on it.
  uint64_t weight = 0;        // In a block's number. It is 0 for the place in a block.
};

struct NumberedOrbit {
  struct Seat {
    uint8_t group;
    uint8_t symbol;
  };

  size_t first = 0;
  std::vector<Seat> seat_of_kind{};
  std::vector<std::vector<uint8_t>> kind_in_seat{};
  Arrangements layouts{};
  uint64_t layout_weight = 0;
  std::vector<Factor> factors{};
};

class PositionRanker {
 public:
  PositionRanker(const Model& model, const Pattern& pattern);

  // Each is kTooMany if it is more.
  uint64_t count() const { return CappedProduct(blocks_, block_size_); }
  uint64_t blocks() const { return blocks_; }
  uint64_t most_table_entries() const { return most_table_entries_; }

  uint64_t block_size() const { return block_size_; }
  const std::vector<NumberedOrbit>& orbits() const { return orbits_; }

  // Whether the blocks are large enough to be worth moving whole.
  bool HasLargeBlocks() const {
    constexpr size_t kLeastSize = 12;
    return block_size_ >= kLeastSize;
  }

  // Where the moves keep the sum of some twists, the position must have the solved one's.
  uint64_t Rank(const Cell* cells) const;
  // For a whole pattern.
  void Unrank(uint64_t rank, Cell* cells) const;

 private:
  void WeighDigits();

  std::vector<NumberedOrbit> orbits_;
  uint64_t blocks_ = 1;
  uint64_t block_size_ = 1;
  uint64_t most_table_entries_ = 0;
};

}  // namespace fanout::twisty::internal
