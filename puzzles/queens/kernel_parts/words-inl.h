// Vectors of 32-bit words, and the few tricks that the kernels do with them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

// GCC leaves a lambda that is called many times out of line, and without the instruction set.
#define FANOUT_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Word = uint32_t;
inline constexpr size_t kWordBits = 32;

using WordTag = hn::ScalableTag<Word>;
using Words = hn::Vec<WordTag>;
inline constexpr WordTag kWords;
inline constexpr size_t kWordLanes = hn::MaxLanes(kWords);

// Loops run over whole vectors and bitsets, so every array has this much room after its last word.
inline constexpr size_t kSlack = 512;

constexpr size_t RoundUp(size_t count, size_t step) { return (count + step - 1) / step * step; }

HWY_INLINE uint64_t EightBytesAt(const void* bytes) {
  uint64_t all = 0;
  std::memcpy(&all, bytes, sizeof all);
  return all;
}

template <typename Vector>
HWY_INLINE auto IsZero(Vector words) {
  return hn::Eq(words, hn::Zero(hn::DFromV<Vector>()));
}

// A bit for each lane.
HWY_INLINE Word BitsOf(hn::Mask<WordTag> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(kWords, mask, reinterpret_cast<uint8_t*>(&bits));
  return static_cast<Word>(bits);
}

// For each set of eight lanes, the order that puts them first and the others last.
inline constexpr auto kChosenFirst = [] {
  std::array<std::array<uint8_t, 8>, 256> orders{};
  for (size_t chosen = 0; chosen < orders.size(); ++chosen) {
    size_t next = 0;
    for (const size_t wanted : {1U, 0U}) {
      for (uint8_t lane = 0; lane < 8; ++lane) {
        if (((chosen >> lane) & 1) == wanted) orders[chosen][next++] = lane;
      }
    }
  }
  return orders;
}();

// Some lanes of a vector, to be stored side by side. Highway's own ways are slow: GCC copies
// Compress()'s table at every call, and AMD's processors microcode CompressStore()'s instruction.
template <typename Tag>
class Chosen {
 public:
  static constexpr size_t kLanes = hn::MaxLanes(Tag());
  // If so, Store() puts the other lanes after the chosen ones. If not, it puts junk there.
  static constexpr bool kKeepsOthers = kLanes > 1 && HWY_TARGET > HWY_AVX3;

  HWY_INLINE Chosen(Tag tag, hn::Mask<Tag> mask)
      : mask_(mask), order_(hn::Zero(tag)), count_(hn::CountTrue(tag, mask)) {
    if constexpr (kKeepsOthers) {
      std::array<uint8_t, 8> bits;
      hn::StoreMaskBits(tag, mask, bits.data());
      order_ =
          hn::PromoteTo(tag, hn::LoadU(hn::Rebind<uint8_t, Tag>(), kChosenFirst[bits[0]].data()));
    }
  }

  HWY_INLINE size_t count() const { return count_; }
  HWY_INLINE Chosen Others() const { return {Tag(), hn::Not(mask_)}; }

  HWY_INLINE void Store(hn::Vec<Tag> words, Word* to) const {
    if constexpr (kKeepsOthers) {
      words = hn::TableLookupLanes(words, hn::IndicesFromVec(Tag(), order_));
    } else if constexpr (kLanes > 1) {
      words = hn::Compress(words, mask_);
    }
    hn::StoreU(words, Tag(), to);
  }

 private:
  hn::Mask<Tag> mask_;
  hn::Vec<Tag> order_;
  size_t count_;
};

// Swaps the blocks of `kSize` bits that lie off the diagonal of two rows of a bit matrix.
template <int kSize, typename Vector>
HWY_INLINE void SwapBlocks(Vector& upper, Vector& lower) {
  const Vector low_blocks = hn::Set(hn::DFromV<Vector>(), ~Word{0} / ((Word{1} << kSize) + 1));
#if HWY_TARGET <= HWY_AVX3  // A choice by bits is one instruction.
  const Vector raised = hn::ShiftLeft<kSize>(lower);
  lower = hn::IfVecThenElse(low_blocks, hn::ShiftRight<kSize>(upper), lower);
  upper = hn::IfVecThenElse(low_blocks, upper, raised);
#else
  const Vector change = hn::And(hn::Xor(hn::ShiftRight<kSize>(upper), lower), low_blocks);
  lower = hn::Xor(lower, change);
  upper = hn::Xor(upper, hn::ShiftLeft<kSize>(change));
#endif
}

// Turns 32 vectors of words into 32 bitsets: bitset b has bit b of every word. Word w is
// at bit w / lanes of lane w % lanes. It takes two passes, so that each fits the registers.
template <typename Tag>
HWY_NOINLINE void Transpose(Tag tag, const Word* words, Word* bitsets) {
  constexpr size_t kLanes = hn::MaxLanes(Tag());
  for (size_t first = 0; first < 8 * kLanes; first += kLanes) {
    std::array<hn::Vec<Tag>, 4> rows;
    for (size_t row = 0; row < 4; ++row)
      rows[row] = hn::LoadU(tag, words + first + (row * 8 * kLanes));
    for (const size_t row : {0U, 1U}) SwapBlocks<16>(rows[row], rows[row + 2]);
    for (const size_t row : {0U, 2U}) SwapBlocks<8>(rows[row], rows[row + 1]);
    for (size_t row = 0; row < 4; ++row)
      hn::StoreU(rows[row], tag, bitsets + first + (row * 8 * kLanes));
  }
  for (Word* first = bitsets; first < bitsets + (kWordBits * kLanes); first += 8 * kLanes) {
    std::array<hn::Vec<Tag>, 8> rows;
    for (size_t row = 0; row < 8; ++row) rows[row] = hn::LoadU(tag, first + (row * kLanes));
    for (const size_t row : {0U, 1U, 2U, 3U}) SwapBlocks<4>(rows[row], rows[row + 4]);
    for (const size_t row : {0U, 1U, 4U, 5U}) SwapBlocks<2>(rows[row], rows[row + 2]);
    for (const size_t row : {0U, 2U, 4U, 6U}) SwapBlocks<1>(rows[row], rows[row + 1]);
    for (size_t row = 0; row < 8; ++row) hn::StoreU(rows[row], tag, first + (row * kLanes));
  }
}

// The bitset, in Transpose()'s order, of the first `count` words.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> FirstOfBitset(Tag tag, size_t count) {
  constexpr size_t kLanes = hn::MaxLanes(Tag());
  const auto low_bits = [&](size_t bits) HWY_ATTR {
    return hn::Set(tag, static_cast<Word>((uint64_t{1} << bits) - 1));
  };
  return hn::IfThenElse(hn::FirstN(tag, count % kLanes), low_bits((count / kLanes) + 1),
                        low_bits(count / kLanes));
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
