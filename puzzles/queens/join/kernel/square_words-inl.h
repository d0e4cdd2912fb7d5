// Turns vectors of quarters into words about their squares.
#pragma once

#include <array>
#include <cstring>

#include "queens/join/kernel/quarters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

// Lists of quarters are short, so wider vectors would be mostly empty.
using NarrowTag = hn::CappedTag<Word, 8>;
using Narrow = hn::Vec<NarrowTag>;
inline constexpr NarrowTag kNarrow;
inline constexpr size_t kNarrowLanes = hn::MaxLanes(kNarrow);

// A word for each row of a quarter, in one column.
using ByRow = std::array<Word, 8>;

HWY_INLINE Narrow LookUp(const ByRow& table, Narrow rows) {
  if constexpr (kNarrowLanes == 8) {
    return hn::TableLookupLanes(hn::LoadU(kNarrow, table.data()),
                                hn::IndicesFromVec(kNarrow, rows));
  } else {
    return hn::GatherIndex(kNarrow, table.data(),
                           hn::BitCast(hn::RebindToSigned<NarrowTag>(), rows));
  }
}

HWY_INLINE uint64_t TwoWordsAt(const Word* words) {
  uint64_t both = 0;
  std::memcpy(&both, words, sizeof both);
  return both;
}

// Of words with one bit each. It is the exponent of the word as a float, less that of 1.
HWY_INLINE Narrow IndexOfBit(Narrow bits) {
  const auto number = hn::ConvertTo(hn::RebindToFloat<NarrowTag>(),
                                    hn::BitCast(hn::RebindToSigned<NarrowTag>(), bits));
  const Narrow exponent = hn::ShiftRight<23>(hn::BitCast(kNarrow, number));
  return hn::And(hn::Sub(exponent, hn::Set(kNarrow, 127)), hn::Set(kNarrow, kWordBits - 1));
}

// Some words about each square of a quarter's columns. A quarter's words are its pieces', ored.
template <size_t kCount>
struct SquareWords {
  HWY_INLINE std::array<Narrow, kCount> Of(Narrow quarters) const {
    std::array<Narrow, kCount> words;
    words.fill(hn::Zero(kNarrow));
    for (size_t column = 0; column < size; ++column) {
      const Narrow rows = hn::And(quarters, hn::Set(kNarrow, 7));
      quarters = hn::ShiftRight<4>(quarters);
      for (size_t i = 0; i < kCount; ++i)
        words[i] = hn::Or(words[i], LookUp(columns[column][i], rows));
    }
    return words;
  }

  alignas(32) std::array<std::array<ByRow, kCount>, kMaxQuarterRows> columns;
  size_t size = 0;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
