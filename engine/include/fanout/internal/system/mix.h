// A bit mixer that gives the same values in every process and release. Checkpoints and clusters
// rely on that, which rules out absl::Hash.
#pragma once

#include <cstdint>
#include <string_view>

#include <absl/numeric/int128.h>

namespace fanout::internal {

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

// One wide multiplication, folded: every bit of the result depends on many bits of the word.
inline uint64_t Mix(uint64_t word) {
  const absl::uint128 product = absl::uint128(word ^ 0xD6E8FEB86659FD93) * kGoldenRatio;
  return absl::Uint128High64(product) ^ absl::Uint128Low64(product);
}

inline uint64_t HashOfName(std::string_view name) {
  uint64_t hash = 0;
  for (const char byte : name) hash = Mix(hash ^ static_cast<unsigned char>(byte));
  return hash;
}

}  // namespace fanout::internal
