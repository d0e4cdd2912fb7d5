// Pancakes as they are, for tables of layers and for breadth-first search. Both puzzles use the gap
// bound that both_ends.h explains.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "common/permutation_blocks.h"
#include "fanout/pancake.h"

namespace fanout::pancake::internal {

struct PlainFlips {
  using MoveLabel = int;  // How many are flipped.
  static constexpr bool kReversible = true;
};

// `from(i)` is the size at place i, and `places` says where each size is to go.
int GapsBetween(size_t count, auto from, const auto& places) {
  int gaps = 0;
  int below = static_cast<int>(count);
  for (size_t i = count; i-- > 0;) {
    const int place = places[from(i)];
    gaps += std::abs(place - below) == 1 ? 0 : 1;
    below = place;
  }
  return gaps;
}

inline uint64_t ReverseNibbles(uint64_t word) {
  constexpr uint64_t kLow = 0x0F0F0F0F0F0F0F0F;
  return __builtin_bswap64(((word & kLow) << 4) | ((word >> 4) & kLow));
}

// A nibble for each of up to 16 pancakes, so every flip is a shift of the reversed word.
class ShortStacks : public PlainFlips {
 public:
  using State = uint64_t;

  explicit ShortStacks(size_t count)
      : count_(count), ranker_(count, permutation::LastTwo::kDistinct) {}

  static State StateOf(const Stack& stack) { return permutation::Pack(stack, 1); }

  void Successors(State stack, auto&& visit) const {
    const uint64_t reversed = ReverseNibbles(stack);
    uint64_t unmoved = ~uint64_t{0xFF};
    for (size_t top = 2; top <= count_; ++top, unmoved <<= 4) {
      visit((stack & unmoved) | (reversed >> (64 - (4 * top))), static_cast<int>(top));
    }
  }

  int LowerBound(State from, State to) const {
    return GapsBetween(
        count_, [&](size_t i) { return permutation::At(from, i); },
        permutation::Places(to, count_));
  }

  uint64_t RankCount() const { return ranker_.count(); }
  uint64_t Rank(State stack) const { return ranker_.Rank(stack); }
  State Unrank(uint64_t rank) const { return ranker_.Unrank(rank); }

  permutation::Blocks RankBlocks() const {
    std::vector<permutation::Blocks::Move> flips;
    Successors(Unrank(0), [&](State flipped, int /*top*/) { flips.push_back({0, flipped}); });
    return {ranker_, {flips}};
  }

 private:
  size_t count_;
  permutation::BlockRanker ranker_;
};

// A byte for each.
class TallStacks : public PlainFlips {
 public:
  using State = std::array<uint8_t, kMaxPancakes>;

  explicit TallStacks(size_t count) : count_(count) {}

  static State StateOf(const Stack& stack) {
    State state{};
    std::ranges::transform(stack, state.begin(),
                           [](int size) { return static_cast<uint8_t>(size - 1); });
    return state;
  }

  void Successors(const State& stack, auto&& visit) const {
    State next = stack;
    for (size_t top = 2; top <= count_; ++top) {
      std::reverse_copy(stack.begin(), stack.begin() + top, next.begin());
      visit(next, static_cast<int>(top));
    }
  }

  int LowerBound(const State& from, const State& to) const {
    State places{};
    for (size_t i = 0; i < count_; ++i) places[to[i]] = static_cast<uint8_t>(i);
    return GapsBetween(count_, [&](size_t i) { return from[i]; }, places);
  }

 private:
  size_t count_;
};

}  // namespace fanout::pancake::internal
