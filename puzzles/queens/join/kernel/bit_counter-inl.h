// Counts the set bits of many vectors. Each place has a binary counter, with a vector for each of
// its digits, so only one vector of a batch goes through a population count (Harley and Seal's
// method). AVX-512's own population count would compete with shuffles, where there is one at all.
#pragma once

#include <array>

#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

// A full adder at every place. Returns the carries.
template <typename Vector>
HWY_INLINE Vector AddBits(Vector& sum, Vector one, Vector other) {
#if HWY_TARGET <= HWY_AVX3  // GCC does not find three-way logic by itself.
  if constexpr (sizeof(Vector) == 64) {
    const Vector carries{_mm512_ternarylogic_epi32(one.raw, other.raw, sum.raw, 0xE8)};
    sum = Vector{_mm512_ternarylogic_epi32(sum.raw, one.raw, other.raw, 0x96)};
    return carries;
  }
#endif
  const Vector odd = hn::Xor(one, other);
  const Vector carries = hn::OrAnd(hn::And(one, other), odd, sum);
  sum = hn::Xor(odd, sum);
  return carries;
}

template <typename Tag, int kDigits>
class BitCounter {
 public:
  using Vector = hn::Vec<Tag>;
  static constexpr size_t kBatch = size_t{1} << kDigits;

  HWY_INLINE BitCounter() : total_(hn::Zero(kWide)) {
    for (Vector& digit : digits_) digit = hn::Zero(Tag());
  }

  // Adds source(0) to source(kBatch - 1).
  HWY_INLINE void AddBatch(const auto& source) { Add<kDigits>(CarryOf<kDigits>(source, 0)); }

  template <int kDigit = 0>
  HWY_INLINE void Add(Vector bits) {
#if HWY_TARGET == HWY_SCALAR
    const auto wide = hn::Set(kWide, hn::GetLane(bits));
#else
    const auto wide = hn::BitCast(kWide, bits);
#endif
    total_ = hn::Add(total_, hn::ShiftLeft<kDigit>(hn::PopulationCount(wide)));
  }

  template <int kDigit = 0>
  HWY_INLINE uint64_t TakeTotal() {
    if constexpr (kDigit == kDigits) {
      return hn::GetLane(hn::SumOfLanes(kWide, total_));
    } else {
      Add<kDigit>(digits_[kDigit]);
      return TakeTotal<kDigit + 1>();
    }
  }

 private:
  using WideTag = hn::CappedTag<uint64_t, (hn::MaxLanes(Tag()) + 1) / 2>;
  static constexpr WideTag kWide{};

  // Adds 2^kDigit vectors to the lower digits, and returns what they carry into this one.
  template <size_t kDigit>
  HWY_INLINE Vector CarryOf(const auto& source, size_t first) {
    if constexpr (kDigit == 0) {
      return source(first);
    } else {
      const Vector one = CarryOf<kDigit - 1>(source, first);
      const Vector other = CarryOf<kDigit - 1>(source, first + (size_t{1} << (kDigit - 1)));
      return AddBits(digits_[kDigit - 1], one, other);
    }
  }

  std::array<Vector, kDigits> digits_;
  hn::Vec<WideTag> total_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
