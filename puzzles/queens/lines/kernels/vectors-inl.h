// Vectors that hold one row of many boards.
//
// The free columns are renumbered from 0, so a row fits a 16-bit lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "queens/lines/kernels/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Lane = uint16_t;
// Skylake's AVX-512 cannot pack 16-bit lanes, so it goes AVX2's way, with twice the registers.
using LaneTag = hn::CappedTag<Lane, HWY_TARGET == HWY_AVX3 ? 16 : 32>;
using Vector = hn::Vec<LaneTag>;
using LaneMask = hn::Mask<LaneTag>;

inline constexpr LaneTag kTag;
inline constexpr size_t kLanes = hn::MaxLanes(kTag);

HWY_INLINE Vector All(Lane value) { return hn::Set(kTag, value); }
HWY_INLINE LaneMask IsEmpty(Vector rows) { return hn::Eq(rows, hn::Zero(kTag)); }
HWY_INLINE Vector WithoutLowest(Vector rows) { return hn::And(rows, hn::Add(rows, All(0xFFFF))); }

// Multiplying a single bit by this de Bruijn sequence leaves a distinct "slot" in the top four
// bits.
inline constexpr Lane kDeBruijn = 0x09AF;
constexpr size_t SlotOf(size_t column) { return static_cast<Lane>(kDeBruijn << column) >> 12; }
HWY_INLINE Vector SlotsOf(Vector single_bits) {
  return hn::ShiftRight<12>(hn::Mul(single_bits, All(kDeBruijn)));
}

// A bit for each lane.
HWY_INLINE uint32_t BitsOf(LaneMask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<uint8_t*>(&bits));
  return static_cast<uint32_t>(bits);
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
