// Lists of half-boards as two planes of words.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "queens/join/kernel/list_types.h"
#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

using TwoWords = std::array<Word, 2>;

constexpr size_t CountOf(TwoWords diagonals) {
  return static_cast<size_t>(std::popcount((uint64_t{diagonals[0]} << kWordBits) | diagonals[1]));
}

struct Halves {
  static constexpr size_t WordsFor(size_t halves) { return 2 * RoundUp(halves + kSlack, 16); }

  // An empty list in WordsFor() some halves.
  static Halves In(std::span<Word> room) {
    return {{room.data(), room.data() + (room.size() / 2)}};
  }

  // Fills the last vector with halves that cross no diagonal. Returns how many that takes.
  HWY_INLINE size_t Pad() const {
    for (size_t w = 0; w < 2; ++w) hn::StoreU(hn::Zero(kWords), kWords, words[w] + size);
    return RoundUp(size, kWordLanes) - size;
  }

  std::array<Word*, 2> words{};
  size_t size = 0;
};

// The diagonals that any of the halves cross.
HWY_INLINE TwoWords CrossedByAny(Halves halves) {
  halves.Pad();
  std::array<Words, 2> crossed{hn::Zero(kWords), hn::Zero(kWords)};
#pragma GCC unroll 4
  for (size_t i = 0; i < halves.size; i += kWordLanes) {
    for (size_t w = 0; w < 2; ++w)
      crossed[w] = hn::Or(crossed[w], hn::LoadU(kWords, halves.words[w] + i));
  }
  TwoWords diagonals{};
  for (size_t w = 0; w < 2; ++w) {
    std::array<Word, kWordLanes> lanes;
    hn::StoreU(crossed[w], kWords, lanes.data());
    for (const Word lane : lanes) diagonals[w] |= lane;
  }
  return diagonals;
}

// Turns halves of eight bytes each into a vector of each word in turn.
HWY_INLINE void CutIntoPlanes(Word* page, size_t halves, int /*diagonals*/) {
  for (Word* block = page; block < page + (2 * halves); block += 2 * kWordLanes) {
    Words low;
    Words high;
    hn::LoadInterleaved2(kWords, block, low, high);
    hn::Store(low, kWords, block);
    hn::Store(high, kWords, block + kWordLanes);
  }
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
