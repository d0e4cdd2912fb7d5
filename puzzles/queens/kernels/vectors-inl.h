// Vectors that hold one row of many boards, and the two byte shuffles that the kernel is made of.
//
// The free columns are renumbered from 0, so a row fits a 16-bit lane.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "queens/kernels/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Lane = uint16_t;
using LaneTag = hn::CappedTag<Lane, 16>;
using Vector = hn::Vec<LaneTag>;
using LaneMask = hn::Mask<LaneTag>;

inline constexpr LaneTag kTag;
inline constexpr hn::Repartition<uint8_t, LaneTag> kByteTag;
inline constexpr size_t kLanes = hn::MaxLanes(kTag);

HWY_INLINE Vector All(Lane value) { return hn::Set(kTag, value); }
HWY_INLINE LaneMask IsEmpty(Vector rows) { return hn::Eq(rows, hn::Zero(kTag)); }
HWY_INLINE Vector WithoutLowest(Vector rows) { return hn::And(rows, hn::Add(rows, All(0xFFFF))); }

// Multiplying a single bit by this de Bruijn sequence leaves a distinct "slot" in the top four
// bits.
inline constexpr Lane kDeBruijn = 0x09AF;
constexpr size_t SlotOf(size_t column) { return static_cast<Lane>(kDeBruijn << column) >> 12; }

// What a piece in each slot attacks on a row at some distance. A shuffle looks up bytes, so the
// two halves of the lane stand apart.
struct alignas(32) AttackTable {
  std::array<uint8_t, 16> low;
  std::array<uint8_t, 16> high;
};

// One piece a lane, prepared for looking up its attacks.
class Pieces {
 public:
  HWY_INLINE explicit Pieces(Vector single_bits) {
    const Vector slot = hn::ShiftRight<12>(hn::Mul(single_bits, All(kDeBruijn)));
    // An index with its top bit set looks up zero.
    low_index_ = hn::Or(slot, All(0x8000));
    high_index_ = hn::Or(hn::ShiftLeft<8>(slot), All(0x0080));
  }

  HWY_INLINE Vector Attacks(const AttackTable& table) const {
    return hn::Or(LookUp(table.low, low_index_), LookUp(table.high, high_index_));
  }

 private:
  HWY_INLINE static Vector LookUp(const std::array<uint8_t, 16>& bytes, Vector index) {
    return hn::BitCast(kTag, hn::TableLookupBytesOr0(hn::LoadDup128(kByteTag, bytes.data()),
                                                     hn::BitCast(kByteTag, index)));
  }

  Vector low_index_;
  Vector high_index_;
};

// A bit for each lane.
HWY_INLINE uint32_t BitsOf(LaneMask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<uint8_t*>(&bits));
  return static_cast<uint32_t>(bits);
}

// For each set of eight lanes to keep, the shuffle that moves them to the front.
alignas(16) inline constexpr auto kPackOrders = [] {
  std::array<std::array<uint8_t, 16>, 256> orders{};
  for (size_t kept = 0; kept < orders.size(); ++kept) {
    size_t to = 0;
    for (uint8_t byte = 0; byte < 16; ++byte) {
      if (((kept >> (byte / 2)) & 1) != 0) orders[kept][to++] = byte;
    }
  }
  return orders;
}();

// Stores some lanes of each row side by side, without a branch. It may write up to a whole vector.
// Highway's own CompressStore works out its shuffle anew for every row, and is far slower.
class Packer {
 public:
  // Moves `to` past the lanes that are kept.
  HWY_INLINE Packer(uint32_t dropped, Lane*& to) : first_half_(to) {
    const uint32_t kept = dropped ^ ((1U << kLanes) - 1);
#if HWY_MAX_BYTES == 16
    order_ = hn::Load(kByteTag, kPackOrders[kept].data());
#else
    constexpr hn::Half<decltype(kByteTag)> kHalf;
    order_ = hn::Combine(kByteTag, hn::Load(kHalf, kPackOrders[kept >> 8].data()),
                         hn::Load(kHalf, kPackOrders[kept & 0xFF].data()));
    second_half_ = to + std::popcount(kept & 0xFF);
    asm("" : "+r"(second_half_));  // Or GCC works this address out again for every row.
#endif
    to += std::popcount(kept);
  }

  HWY_INLINE void Store(Vector rows, size_t offset) const {
    const Vector packed =
        hn::BitCast(kTag, hn::TableLookupBytes(hn::BitCast(kByteTag, rows), order_));
#if HWY_MAX_BYTES == 16
    hn::StoreU(packed, kTag, first_half_ + offset);
#else
    // A shuffle cannot cross the middle of the vector, so the halves meet in memory.
    constexpr hn::Half<LaneTag> kHalf;
    hn::StoreU(hn::LowerHalf(kHalf, packed), kHalf, first_half_ + offset);
    hn::StoreU(hn::UpperHalf(kHalf, packed), kHalf, second_half_ + offset);
#endif
  }

 private:
  hn::Vec<decltype(kByteTag)> order_;
  Lane* first_half_;
  [[maybe_unused]] Lane* second_half_ = nullptr;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
