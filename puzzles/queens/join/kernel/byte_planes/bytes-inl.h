// Vectors of 64 bytes, for the AVX-512 of Ice Lake, Zen 4 and later. Highway 1.0 has no names for
// its byte shuffles or its bit matrices.
#pragma once

#include <array>
#include <cstdint>

#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

using ByteTag = hn::ScalableTag<uint8_t>;
using Bytes = hn::Vec<ByteTag>;
inline constexpr ByteTag kBytes;
inline constexpr size_t kByteLanes = 64;
inline constexpr hn::ScalableTag<uint64_t> kEights;  // Of bytes.

using ByteTable = std::array<uint8_t, kByteLanes>;

constexpr ByteTable TableOf(auto entry) {
  ByteTable table{};
  for (size_t i = 0; i < table.size(); ++i) table[i] = static_cast<uint8_t>(entry(i));
  return table;
}

HWY_INLINE Bytes Load(const ByteTable& table) { return hn::LoadU(kBytes, table.data()); }
HWY_INLINE Bytes Repeated(uint64_t eight) { return hn::BitCast(kBytes, hn::Set(kEights, eight)); }

HWY_INLINE hn::Mask<ByteTag> FirstLanes(size_t count) {
  return {_bzhi_u64(~uint64_t{0}, static_cast<uint32_t>(count))};
}

// By the low six bits of each index.
HWY_INLINE Bytes LookUp(Bytes table, Bytes indices) {
  return Bytes{_mm512_maskz_permutexvar_epi8(~uint64_t{0}, indices.raw, table.raw)};
}

// The chosen lanes, side by side, and then the remaining lanes of `rest`.
HWY_INLINE Bytes Packed(Bytes bytes, uint64_t chosen, Bytes rest) {
  return Bytes{_mm512_mask_compress_epi8(rest.raw, chosen, bytes.raw)};
}

// Each eight bytes of `matrices` are a matrix for the eight `bytes` beside them: bit 7 - i of a
// product is the parity of the bits that the byte shares with the matrix's byte i.
HWY_INLINE Bytes Multiply(Bytes matrices, Bytes bytes) {
  Bytes products;  // The intrinsic needs a target that Highway 1.0 does not give our functions.
  asm("vgf2p8affineqb $0, %2, %1, %0" : "=v"(products.raw) : "v"(bytes.raw), "v"(matrices.raw));
  return products;
}

// In each eight bytes, byte i gets bit i of them all.
HWY_INLINE Bytes TransposeBits(Bytes bytes) {
  return Multiply(bytes, Repeated(0x8040201008040201));
}

// The i-th eight bytes get byte i of every eight.
HWY_INLINE Bytes TransposeBytes(Bytes bytes) {
  static constexpr ByteTable kOrder = TableOf([](size_t i) { return (i % 8 * 8) + (i / 8); });
  return LookUp(bytes, Load(kOrder));
}

// The even eights of bytes from two vectors, and the odd ones. Three rounds of that transpose.
HWY_INLINE std::array<Bytes, 2> Unzip(Bytes first, Bytes second) {
  const auto low = hn::BitCast(kEights, first);
  const auto high = hn::BitCast(kEights, second);
  return {hn::BitCast(kBytes, hn::ConcatEven(kEights, high, low)),
          hn::BitCast(kBytes, hn::ConcatOdd(kEights, high, low))};
}

// The i-th eight bytes get all the eights of vector(i), combined. Past kCount they are zero.
template <size_t kCount, size_t kFirst = 0, size_t kWidth = 8>
HWY_INLINE Bytes FoldEach(const auto& vector, const auto& combine) {
  if constexpr (kFirst >= kCount) {
    return hn::Zero(kBytes);
  } else if constexpr (kWidth == 1) {
    return vector(kFirst);
  } else {
    const auto [even, odd] =
        Unzip(FoldEach<kCount, kFirst, kWidth / 2>(vector, combine),
              FoldEach<kCount, kFirst + (kWidth / 2), kWidth / 2>(vector, combine));
    return combine(even, odd, kWidth);
  }
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
