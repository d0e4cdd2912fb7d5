// The bits of one block of ranks, and where a shuffle takes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "fanout/internal/level/erased_puzzle.h"

namespace fanout::internal {

// As vectors, so that two words take one instruction.
using OneWord = uint64_t __attribute__((vector_size(8)));
using TwoWords = uint64_t __attribute__((vector_size(16)));

template <size_t kWords>
struct BlockBits {
  static BlockBits At(const uint64_t* words) {
    BlockBits bits;
    std::memcpy(&bits, words, sizeof bits);
    return bits;
  }

  bool IsEmpty() const { return (words[0] | words[kWords - 1]) == 0; }
  bool IsFull() const { return ~(words[0] & words[kWords - 1]) == 0; }
  void operator|=(const BlockBits& other) { words |= other.words; }

  std::conditional_t<kWords == 1, OneWord, TwoWords> words;
};

// Calls `visit(from, to)` for each place that the shuffle takes somewhere. Backward, they swap.
void ForEachPlace(const Shuffle& shuffle, Direction direction, auto visit) {
  for (size_t place = 0; place < shuffle.size(); ++place) {
    if (shuffle[place] == kNoPlace) continue;
    const auto image = static_cast<size_t>(shuffle[place]);
    direction == Direction::kForward ? visit(place, image) : visit(image, place);
  }
}

}  // namespace fanout::internal
