// An unsigned integer of several words, with just what packed fields need.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <absl/numeric/int128.h>

namespace fanout::rtg::internal {

template <size_t kWords>
struct WideWord {
  friend WideWord operator+(WideWord a, const WideWord& b) {
    absl::uint128 carry = 0;
    for (size_t i = 0; i < kWords; ++i, carry >>= 64) {
      carry += absl::uint128(a.words[i]) + b.words[i];
      a.words[i] = absl::Uint128Low64(carry);
    }
    return a;
  }

  friend WideWord operator-(const WideWord& a, WideWord b) {
    for (uint64_t& word : b.words) word = ~word;
    return a + b + WideWord{{1}};
  }

  auto operator<=>(const WideWord&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const WideWord& wide) {
    return Hash::combine(std::move(hash), wide.words);
  }

  std::array<uint64_t, kWords> words;
};

template <size_t kWords>
bool Overlap(const WideWord<kWords>& a, const WideWord<kWords>& b) {
  uint64_t shared = 0;
  for (size_t i = 0; i < kWords; ++i) shared |= a.words[i] & b.words[i];
  return shared != 0;
}

template <typename Word>
bool Overlap(Word a, Word b) {
  return (a & b) != 0;
}

// The 64 bits from `shift` up.
template <size_t kWords>
uint64_t BitsFrom(const WideWord<kWords>& wide, int shift) {
  const auto index = static_cast<size_t>(shift / 64);
  const uint64_t above = index + 1 < kWords ? wide.words[index + 1] : 0;
  return absl::Uint128Low64(absl::MakeUint128(above, wide.words[index]) >> (shift % 64));
}

template <typename Word>
uint64_t BitsFrom(Word word, int shift) {
  return static_cast<uint64_t>(word >> shift);
}

template <typename Word>
Word Shifted(uint64_t value, int shift) {
  if constexpr (requires { Word::words; }) {
    Word wide{};
    const auto index = static_cast<size_t>(shift / 64);
    const absl::uint128 both = absl::uint128(value) << (shift % 64);
    wide.words[index] = absl::Uint128Low64(both);
    if (index + 1 < wide.words.size()) wide.words[index + 1] = absl::Uint128High64(both);
    return wide;
  } else {
    return Word{value} << shift;
  }
}

}  // namespace fanout::rtg::internal
