// Permutations of up to 16 things, packed a nibble each with the first in the lowest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <absl/numeric/int128.h>

namespace fanout::permutation {

inline constexpr size_t kMaxLength = 16;
inline constexpr uint64_t kIdentity = 0xFEDCBA9876543210;
inline constexpr uint64_t kOnes = 0x1111111111111111;

constexpr size_t At(uint64_t packed, size_t index) { return (packed >> (4 * index)) & 15; }

// All the bits of the first `count` nibbles, for a count below 16.
constexpr uint64_t FirstNibbles(size_t count) { return (uint64_t{1} << (4 * count)) - 1; }

// Drops one nibble, and moves the later ones down.
constexpr uint64_t Without(uint64_t packed, size_t index) {
  return (packed & FirstNibbles(index)) | ((packed >> 4) & ~FirstNibbles(index));
}

// Puts one nibble in, and moves the later ones up.
constexpr uint64_t With(uint64_t packed, size_t index, uint64_t value) {
  return (packed & FirstNibbles(index)) | (value << (4 * index)) |
         ((packed & ~FirstNibbles(index)) << 4);
}

// Where each value stands.
inline std::array<uint8_t, kMaxLength> Places(uint64_t packed, size_t length) {
  std::array<uint8_t, kMaxLength> places{};
  for (size_t i = 0; i < length; ++i, packed >>= 4) places[packed & 15] = static_cast<uint8_t>(i);
  return places;
}

// Numbers the permutations by their Lehmer codes: digit i says how many later values are smaller
// than value i. The first digit weighs least, so changes near the front stay near in rank.
class Ranker {
 public:
  explicit Ranker(size_t length) : length_(length) {
    for (size_t i = 0; i < length; ++i) {
      weights_[i] = count_;
      count_ *= length - i;
      reciprocals_[i] = (~uint64_t{0} / (length - i)) + 1;
    }
  }

  uint64_t count() const { return count_; }

  uint64_t Rank(uint64_t packed) const {
    // For each value, how many smaller ones are yet to come. A byte of `packed` at a time updates
    // it.
    uint64_t smaller = kIdentity;
    uint64_t rank = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < kMaxLength; i += 2, packed >>= 8) {
      if (i + 1 >= length_) break;
      const TwoValues& two = kTwoValues[packed & 0xFF];
      rank += ((smaller >> two.first_shift) & 15) * weights_[i];
      smaller -= two.passed;
      rank += ((smaller >> two.second_shift) & 15) * weights_[i + 1];
    }
    return rank;
  }

  uint64_t Unrank(uint64_t rank) const {
    uint64_t unused = kIdentity;
    uint64_t packed = 0;
    for (size_t i = 0; i < length_; ++i) {
      // Division by a reciprocal is exact here, since ranks are below 2^45.
      const uint64_t rest = absl::Uint128High64(absl::uint128(rank) * reciprocals_[i]);
      const uint64_t digit = rank - (rest * (length_ - i));
      packed |= uint64_t{At(unused, digit)} << (4 * i);
      unused = Without(unused, digit);
      rank = rest;
    }
    return packed;
  }

 private:
  struct TwoValues {
    uint64_t passed;  // For each value, how many of the two are smaller.
    uint32_t first_shift;
    uint32_t second_shift;
  };

  static constexpr auto kTwoValues = [] {
    std::array<TwoValues, 256> table{};
    for (uint32_t byte = 0; byte < table.size(); ++byte) {
      const uint32_t first = 4 * (byte % 16);
      const uint32_t second = 4 * (byte / 16);
      table[byte] = {((kOnes << 4) << first) + ((kOnes << 4) << second), first, second};
    }
    return table;
  }();

  size_t length_;
  uint64_t count_ = 1;
  std::array<uint64_t, kMaxLength> weights_{};
  std::array<uint64_t, kMaxLength> reciprocals_{};
};

// What is repeated, missing or out of range, unless the values are those from `first` on.
std::optional<std::string> FindFault(const std::vector<int>& values, size_t length, int first);

// Once each, from 0 or from 1.
bool HasEveryNumber(std::vector<int> values);

// Throws std::invalid_argument for a fault.
void Require(const std::vector<int>& values, size_t length, int first);

// These two are for values with no fault. IsOdd() takes any number of them, from 0.
uint64_t Pack(const std::vector<int>& values, int first);
bool IsOdd(std::vector<int> values);

}  // namespace fanout::permutation
