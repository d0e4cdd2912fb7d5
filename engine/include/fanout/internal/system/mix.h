// Bit mixers that give the same values in every process and release. Checkpoints and clusters rely
// on that, which rules out absl::Hash.
#pragma once

#include <cstdint>

#include <absl/numeric/int128.h>

namespace fanout::internal {

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

// One wide multiplication, folded: every bit of the result depends on many bits of the word.
inline uint64_t Mix(uint64_t word) {
  const absl::uint128 product = absl::uint128(word ^ 0xD6E8FEB86659FD93) * kGoldenRatio;
  return absl::Uint128High64(product) ^ absl::Uint128Low64(product);
}

// Repeatable random numbers, cheap enough to seed afresh for every sample.
class Random {
 public:
  explicit Random(uint64_t seed) : counter_(Mix(Mix(seed))) {}

  uint64_t Next() { return Mix(Mix(counter_ += kGoldenRatio)); }
  uint64_t Below(uint64_t bound) { return absl::Uint128High64(absl::uint128(Next()) * bound); }
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

 private:
  uint64_t counter_;
};

}  // namespace fanout::internal
