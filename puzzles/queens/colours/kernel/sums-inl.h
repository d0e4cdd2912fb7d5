// The number of a colour's placements, for many combinations. A group of lists shares a vector,
// with 16 bits for each: the first lists have the low halves of its words, and the others the high
// halves.
//
// No sum overflows. One of 16 bits stops at kFullSum, and that value is never used as a number. So
// a product of two is below 2^32, and each of its halves below 2^16. Those are added up over at
// most C(15, 7) = 6,435 sets of odd columns, which stays below 2^29. All that follows is in 128
// bits, and the whole count is below 30! < 2^108.
#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

inline constexpr size_t kGroupLists = 2 * kWordLanes;
inline constexpr int kHalfBits = 16;
inline constexpr Word kFullSum = 0xFFFF;

HWY_INLINE Words LowHalves(Words words) { return hn::And(words, hn::Set(kWords, kFullSum)); }
HWY_INLINE Words HighHalves(Words words) { return hn::ShiftRight<kHalfBits>(words); }

// The sums for one choice of rows: for each group, a vector for each set of odd columns. A
// set's place is that of its vector, in words.
struct Sums {
  Word* OfGroup(size_t group) const { return words + (group * group_words); }

  Word At(size_t list, size_t place) const {
    return (WordOf(list, place) >> ShiftOf(list)) & kFullSum;
  }

  void AddOne(size_t list, size_t place) const {
    WordOf(list, place) += Word{At(list, place) != kFullSum} << ShiftOf(list);
  }

  Word& WordOf(size_t list, size_t place) const {
    return OfGroup(list / kGroupLists)[place + (list % kWordLanes)];
  }
  static size_t ShiftOf(size_t list) { return list % kGroupLists / kWordLanes * kHalfBits; }

  Word* words = nullptr;
  size_t group_words = 0;
};

// Adds to each list's sum the bits that are set for it in bits(0) to bits(kVectors - 1).
template <size_t kVectors>
HWY_INLINE Words AddSetBits(Words sums, const auto& bits) {
#if HWY_TARGET == HWY_SCALAR
  Words low = LowHalves(sums);
  Words high = HighHalves(sums);
  for (size_t index = 0; index < kVectors; ++index) {
    low += hn::PopulationCount(LowHalves(bits(index)));
    high += hn::PopulationCount(HighHalves(bits(index)));
  }
  const Words full = hn::Set(kWords, kFullSum);
  return hn::Or(hn::Min(low, full), hn::ShiftLeft<kHalfBits>(hn::Min(high, full)));
#else
  constexpr hn::Repartition<uint16_t, WordTag> kSums;
  // Only later AVX-512 counts the bits of more than a byte at once.
  constexpr bool kCountsBytes = HWY_TARGET != HWY_AVX3_DL;
  constexpr hn::Repartition<std::conditional_t<kCountsBytes, uint8_t, uint16_t>, WordTag> kCounts;
  static_assert(kVectors * kHalfBits < 256);
  auto counts = hn::PopulationCount(hn::BitCast(kCounts, bits(0)));
  for (size_t index = 1; index < kVectors; ++index)
    counts += hn::PopulationCount(hn::BitCast(kCounts, bits(index)));
  auto more = hn::BitCast(kSums, counts);
  if constexpr (kCountsBytes) more = hn::ShiftRight<8>(hn::Mul(more, hn::Set(kSums, 0x0101)));
  return hn::BitCast(kWords, hn::SaturatedAdd(hn::BitCast(kSums, sums), more));
#endif
}

using GroupProducts = std::array<uint64_t, kGroupLists>;

// For each list of a group, the dot product of the two colours' sums at some places. Every sum
// began at `zero`. Nothing, if one is full.
HWY_NOINLINE std::optional<GroupProducts> DotProducts(const Word* black, const Word* white,
                                                      size_t begin, size_t end, Word zero) {
  std::array<Words, 4> parts;  // The low halves of the products, and then their high halves.
  for (Words& part : parts) part = hn::Zero(kWords);
  Words largest = hn::Zero(kWords);
  for (size_t place = begin; place < end; place += kWordLanes) {
    for (const size_t half : {0U, 1U}) {
      const auto sums_of = [&](const Word* colour) FANOUT_INLINE_LAMBDA {
        const Words both = hn::Load(kWords, colour + place);
        const Words sums = half == 0 ? LowHalves(both) : HighHalves(both);
        largest = hn::Max(largest, sums);
        return sums - hn::Set(kWords, zero);
      };
      const Words product = sums_of(black) * sums_of(white);
      parts[half] += LowHalves(product);
      parts[2 + half] += HighHalves(product);
    }
  }
  if (!hn::AllFalse(kWords, largest == hn::Set(kWords, kFullSum))) return std::nullopt;
  HWY_ALIGN std::array<Word, 2 * kGroupLists> halves;
  for (size_t part = 0; part < parts.size(); ++part)
    hn::Store(parts[part], kWords, &halves[part * kWordLanes]);
  GroupProducts products;
  for (size_t list = 0; list < kGroupLists; ++list)
    products[list] = halves[list] + (uint64_t{halves[kGroupLists + list]} << kHalfBits);
  return products;
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();
