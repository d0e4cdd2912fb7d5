// Shuffles a block's bits with AVX2: each place gathers the byte that its bit comes from, and tests
// that bit. A shuffle then takes 256 bytes, where its tables take up to 64 KiB, and the tables for
// one block's moves seldom fit a core's cache together.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#ifdef __x86_64__
#include <immintrin.h>
#define FANOUT_WITH_AVX2 gnu::target("avx2")
#else
#define FANOUT_WITH_AVX2
#endif

#include "fanout/internal/level/search_context.h"
#include "stores/bits/block_bits.h"

namespace fanout::internal {

// Not without AVX2, nor if a shuffle takes two places to one, which a place cannot gather.
inline bool CanGather([[maybe_unused]] const std::vector<Shuffle>& shuffles) {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") && std::ranges::all_of(shuffles, [](Shuffle shuffle) {
           std::erase(shuffle, kNoPlace);
           std::ranges::sort(shuffle);
           return std::ranges::adjacent_find(shuffle) == shuffle.end();
         });
#else
  return false;
#endif
}

// It does what ShuffleTables does.
template <size_t kWords>
class ShuffleGathers {
 public:
  using Bits = BlockBits<kWords>;

  ShuffleGathers(SearchContext& context, const std::vector<Shuffle>& shuffles, Direction direction)
      : slab_(context.memory(), shuffles.size() * sizeof(Gather)),
        gathers_(reinterpret_cast<Gather*>(slab_.data())) {
    for (size_t index = 0; index < shuffles.size(); ++index) {
      Gather& gather = *::new (gathers_ + index) Gather{};
      ForEachPlace(shuffles[index], direction, [&](size_t from, size_t to) {
        gather.bytes[to] = static_cast<uint8_t>(from / 8);
        gather.masks[to] = static_cast<uint8_t>(1U << (from % 8));
      });
    }
  }

  [[FANOUT_WITH_AVX2]] Bits Apply([[maybe_unused]] size_t shuffle,
                                  [[maybe_unused]] const Bits& bits) const {
    Bits moved{};
#ifdef __x86_64__
    const auto* const bytes = reinterpret_cast<const __m256i*>(gathers_[shuffle].bytes.data());
    const auto* const masks = reinterpret_cast<const __m256i*>(gathers_[shuffle].masks.data());
    const TwoWords both{bits.words[0], bits.words[kWords - 1]};
    const __m256i source = _mm256_broadcastsi128_si256(reinterpret_cast<__m128i>(both));
    for (size_t word = 0; word < kWords; ++word) {
      uint64_t clear = 0;
      for (size_t half = 0; half < 2; ++half) {
        const __m256i taken = _mm256_and_si256(
            _mm256_shuffle_epi8(source, _mm256_loadu_si256(bytes + (2 * word) + half)),
            _mm256_loadu_si256(masks + (2 * word) + half));
        const int is_clear = _mm256_movemask_epi8(_mm256_cmpeq_epi8(taken, _mm256_setzero_si256()));
        clear |= uint64_t{static_cast<uint32_t>(is_clear)} << (32 * half);
      }
      moved.words[word] = ~clear;
    }
#endif
    return moved;
  }

 private:
  // By place. One that nothing comes to has no bit in its mask.
  struct Gather {
    std::array<uint8_t, 64 * kWords> bytes;
    std::array<uint8_t, 64 * kWords> masks;
  };

  Slab slab_;
  Gather* gathers_;
};

}  // namespace fanout::internal
