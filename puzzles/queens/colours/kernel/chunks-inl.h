// Placements as bitsets. A chunk has as many placements as a vector has bits, and for each diagonal
// a vector of those that are on it.
#pragma once

#include <algorithm>
#include <array>

#include "queens/colours/kernel/lists-inl.h"
#include "queens/colours/kernel/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

#if HWY_TARGET != HWY_SCALAR
// Four words from each of every fourth list.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> FourOfEach(Tag tag, const Word* words, const Word* starts) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, words + *starts);
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, FourOfEach(kHalf, words, starts + hn::MaxLanes(kHalf)),
                       FourOfEach(kHalf, words, starts));
  }
}
#endif

// Writes 16 vectors: the first word of each of kWordLanes lists, then the second, and so on.
HWY_INLINE void Interleave(const Word* words, const Word* starts, Word* to) {
#if HWY_TARGET == HWY_SCALAR
  std::copy_n(words + *starts, kHalfBits, to);
#else
  constexpr hn::Repartition<uint64_t, WordTag> kTwos;
  for (size_t first = 0; first < kHalfBits; first += 4) {
    std::array<hn::Vec<decltype(kTwos)>, 4> twos;
    for (const size_t list : {0U, 2U}) {
      const Words one = FourOfEach(kWords, words + first, starts + list);
      const Words other = FourOfEach(kWords, words + first, starts + list + 1);
      twos[list] = hn::BitCast(kTwos, hn::InterleaveLower(kWords, one, other));
      twos[list + 1] = hn::BitCast(kTwos, hn::InterleaveUpper(kWords, one, other));
    }
    for (const size_t half : {0U, 1U}) {
      const auto lower = hn::InterleaveLower(kTwos, twos[half], twos[half + 2]);
      const auto upper = hn::InterleaveUpper(kTwos, twos[half], twos[half + 2]);
      hn::Store(hn::BitCast(kWords, lower), kWords, to);
      hn::Store(hn::BitCast(kWords, upper), kWords, to + kWordLanes);
      to += 2 * kWordLanes;
    }
  }
#endif
}

class Chunks {
 public:
  static constexpr size_t kMost = 4;  // More would push their pairs out of the nearest cache.
  static constexpr size_t kPlacements = kWordBits * kWordLanes;
  static constexpr size_t kStride = (2 * kPlacements) + kWordLanes;  // From a chunk to the next.

  // 16 placements of each list in a group, from its `first` on, in that list's bits.
  HWY_NOINLINE void LoadGroup(size_t chunk, Diagonals words, const Word* starts, Word first) {
    HWY_ALIGN std::array<Word, kGroupLists> begins;
    std::array<Words, 2> past_end;
    for (const size_t half : {0U, 1U}) {
      const Word* const own = starts + (half * kWordLanes);
      const Words end = hn::LoadU(kWords, own + 1);
      const Words begin = hn::Min(hn::LoadU(kWords, own) + hn::Set(kWords, first), end);
      hn::Store(begin, kWords, &begins[half * kWordLanes]);
      past_end[half] = hn::Set(kWords, kFullSum)
                       << hn::Min(end - begin, hn::Set(kWords, kHalfBits));
    }
    Word* to = &words_[chunk * kStride];
    for (const Word* diagonals : {words.rising, words.falling}) {
      for (const size_t half : {0U, 1U})
        Interleave(diagonals, &begins[half * kWordLanes], to + (half * kPlacements / 2));
      Transpose(kWords, to, to);
      to += kPlacements;
    }
    hn::Store(hn::Not(hn::Or(LowHalves(past_end[0]), hn::ShiftLeft<kHalfBits>(past_end[1]))),
              kWords, to);
  }

  // The first of so many placements, whatever their lists, in Transpose()'s order.
  HWY_INLINE void LoadRun(size_t chunk, Diagonals words, size_t count) {
    Word* const to = &words_[chunk * kStride];
    Transpose(kWords, words.rising, to);
    Transpose(kWords, words.falling, to + kPlacements);
    hn::Store(count < kPlacements ? FirstOfBitset(kWords, count) : hn::Set(kWords, ~Word{0}),
              kWords, to + (2 * kPlacements));
  }

  // These are the first chunk's vectors.
  const Word* OnRising(size_t diagonal) const { return &words_[diagonal * kWordLanes]; }
  const Word* OnFalling(size_t diagonal) const { return OnRising(diagonal) + kPlacements; }
  const Word* Loaded() const { return &words_[2 * kPlacements]; }  // The other bits are junk.

 private:
  HWY_ALIGN std::array<Word, kMost * kStride> words_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();
