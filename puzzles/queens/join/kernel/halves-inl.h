// Lists of half-boards. All that the join knows of a half is the diagonals on which it attacks the
// other half, a bit for each: a word of the rising ones, and a word of the falling ones.
#pragma once

#include <array>
#include <bit>
#include <utility>

#include <hwy/cache_control.h>

#include "queens/join/kernel/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

using Diagonals = std::array<Word, 2>;

// Processors fetch ahead of loads by themselves, but not all do so for stores.
inline constexpr ptrdiff_t kPrefetchWords = 64;

constexpr size_t CountOf(Diagonals diagonals) {
  return static_cast<size_t>(std::popcount((uint64_t{diagonals[0]} << kWordBits) | diagonals[1]));
}

// Each word has an array of its own, so that a vector holds as many halves as it can.
struct Halves {
  // Fills the last vector with halves that cross no diagonal. Returns how many that takes.
  HWY_INLINE size_t Pad() const {
    for (size_t w = 0; w < 2; ++w) hn::StoreU(hn::Zero(kWords), kWords, words[w] + size);
    return RoundUp(size, kWordLanes) - size;
  }

  std::array<Word*, 2> words{};
  size_t size = 0;
};

// The diagonals that any of the halves cross.
HWY_INLINE Diagonals CrossedByAny(Halves halves) {
  halves.Pad();
  std::array<Words, 2> crossed{hn::Zero(kWords), hn::Zero(kWords)};
#pragma GCC unroll 4
  for (size_t i = 0; i < halves.size; i += kWordLanes) {
    for (size_t w = 0; w < 2; ++w)
      crossed[w] = hn::Or(crossed[w], hn::LoadU(kWords, halves.words[w] + i));
  }
  Diagonals diagonals{};
  for (size_t w = 0; w < 2; ++w) {
    std::array<Word, kWordLanes> lanes;
    hn::StoreU(crossed[w], kWords, lanes.data());
    for (const Word lane : lanes) diagonals[w] |= lane;
  }
  return diagonals;
}

// Copies the halves whose first word lacks `bit` to `room`, and returns them.
HWY_INLINE Halves CopyClear(Halves from, Word bit, Halves room) {
  const size_t padding = from.Pad();
  size_t clear = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < from.size; i += kWordLanes) {
    const Chosen is_clear(
        kWords, IsZero(hn::And(hn::LoadU(kWords, from.words[0] + i), hn::Set(kWords, bit))));
    std::array<Words, 2> words;
    for (size_t w = 0; w < 2; ++w) words[w] = hn::LoadU(kWords, from.words[w] + i);
    for (size_t w = 0; w < 2; ++w) is_clear.Store(words[w], room.words[w] + clear);
    for (size_t w = 0; w < 2; ++w) hwy::Prefetch(room.words[w] + clear + kPrefetchWords);
    clear += is_clear.count();
  }
  return {room.words, clear - padding};  // The padding is clear, and came last.
}

// Takes the halves whose first word has `bit` out of `from`, and returns them, somewhere in `room`.
HWY_INLINE Halves MoveCrossing(Halves& from, Word bit, Halves room) {
  const Halves all = from;  // A copy, which the stores cannot alias.
  const size_t padding = all.Pad();
  // Where the other lanes follow the chosen ones, one vector serves both lists, if the second is
  // filled from its end.
  constexpr bool kFromEnd = Chosen<WordTag>::kKeepsOthers;
  const size_t end = all.size + padding;
  size_t clear = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < all.size; i += kWordLanes) {
    std::array<Words, 2> words;
    for (size_t w = 0; w < 2; ++w) words[w] = hn::LoadU(kWords, all.words[w] + i);
    const Chosen is_clear(kWords, IsZero(hn::And(words[0], hn::Set(kWords, bit))));
    const Chosen moved = kFromEnd ? is_clear : is_clear.Others();
    const size_t place = kFromEnd ? end - kWordLanes - (i - clear) : i - clear;
    for (size_t w = 0; w < 2; ++w) {
      is_clear.Store(words[w], all.words[w] + clear);
      moved.Store(words[w], room.words[w] + place);
      hwy::Prefetch(room.words[w] + place + (kFromEnd ? -kPrefetchWords : kPrefetchWords));
    }
    clear += is_clear.count();
  }
  from.size = clear - padding;
  const size_t first = kFromEnd ? clear : 0;
  return {{room.words[0] + first, room.words[1] + first}, end - clear};
}

// The pairs that share no diagonal, by trying them all: for when one list is a handful.
HWY_NOINLINE inline uint64_t CountPairsPlainly(Halves many, Halves few) {
  if (many.size < few.size) std::swap(many, few);
  many.Pad();
  uint64_t count = uint64_t{many.size} * few.size;
  for (size_t half = 0; half < few.size; ++half) {
    Words clashes = hn::Zero(kWords);
#pragma GCC unroll 4
    for (size_t i = 0; i < many.size; i += kWordLanes) {
      Words shared =
          hn::And(hn::Set(kWords, few.words[0][half]), hn::LoadU(kWords, many.words[0] + i));
      shared = hn::OrAnd(shared, hn::Set(kWords, few.words[1][half]),
                         hn::LoadU(kWords, many.words[1] + i));
      clashes = hn::Add(clashes, hn::Min(shared, hn::Set(kWords, 1)));
    }
    count -= hn::GetLane(hn::SumOfLanes(kWords, clashes));
  }
  return count;
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
