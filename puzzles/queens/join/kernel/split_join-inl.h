// Counts the pairs of two long lists that share no diagonal, while looking at few of them.
//
// A half that crosses some diagonal fits only halves that are clear of it. So the pairs that fit
// are among (crossing x clear) and (clear x all), two smaller jobs in which that diagonal no longer
// matters. Each split rules out about a fifth of the pairs, and they multiply.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "queens/join/kernel/table_join-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

// Memory that lists are taken from, as from a stack. Passing it by value gives them back.
class Scratch {
 public:
  explicit Scratch(std::span<Word> words) : words_(words) {}

  static constexpr size_t WordsFor(size_t halves) { return 2 * RoundUp(halves + kSlack, 16); }
  size_t words() const { return words_.size(); }

  // An empty list, with room for this many halves.
  Halves Take(size_t halves) {
    const Halves list{{words_.data(), words_.data() + (WordsFor(halves) / 2)}};
    words_ = words_.subspan(WordsFor(halves));
    return list;
  }

 private:
  std::span<Word> words_;
};

// Each nibble of a sum counts one bit, so a sum can take 15 vectors.
inline constexpr size_t kSampledVectors = 15;
inline constexpr size_t kSamples = kSampledVectors * kWordLanes;

// In how many of a sample of the words each bit is set. Count i is that of bit i / 4 + i % 4 * 8.
HWY_INLINE std::array<uint8_t, kWordBits> SampleBits(const Word* words, size_t size) {
  const Words nibbles = hn::Set(kWords, 0x11111111);
  std::array<Words, 4> sums;
  sums.fill(hn::Zero(kWords));
  for (size_t turn = 0; turn < kSampledVectors; ++turn) {
    const Words some =
        hn::LoadU(kWords, words + (turn * ((size - kWordLanes) / (kSampledVectors - 1))));
    sums[0] = hn::Add(sums[0], hn::And(some, nibbles));
    sums[1] = hn::Add(sums[1], hn::And(hn::ShiftRight<1>(some), nibbles));
    sums[2] = hn::Add(sums[2], hn::And(hn::ShiftRight<2>(some), nibbles));
    sums[3] = hn::Add(sums[3], hn::And(hn::ShiftRight<3>(some), nibbles));
  }
  std::array<uint8_t, kWordBits> counts{};
#pragma GCC unroll 8
  for (size_t bit = 0; bit < 8; ++bit) {
    const Words sum = bit < 4 ? sums[bit] : hn::ShiftRight<4>(sums[bit - 4]);
    const Word bytes =
        hn::GetLane(hn::SumOfLanes(kWords, hn::And(sum, hn::Set(kWords, 0x0F0F0F0F))));
    for (size_t byte = 0; byte < 4; ++byte)
      counts[(4 * bit) + byte] = static_cast<uint8_t>(bytes >> (8 * byte));
  }
  return counts;
}

struct Split {
  size_t word = 0;
  Word bit = 0;
  size_t clear_in_one = 0;  // Roughly.
  size_t clear_in_other = 0;
};

// The diagonal that rules out the most pairs, going by a sample. Any choice gives the same count.
HWY_NOINLINE inline Split BestSplit(Halves one, Halves other) {
  Split split;
  Word most = 0;
  for (size_t word = 0; word < 2; ++word) {
    const std::array<uint8_t, kWordBits> in_one = SampleBits(one.words[word], one.size);
    const std::array<uint8_t, kWordBits> in_other = SampleBits(other.words[word], other.size);
    Word best = 0;
    for (Word i = 0; i < kWordBits; ++i)
      best = std::max(best, (Word{in_one[i]} * in_other[i] * 32) + i);
    if (best / 32 <= most) continue;
    most = best / 32;
    const Word i = best % 32;
    split = {word, Word{1} << ((i / 4) + (i % 4 * 8)), one.size * (kSamples - in_one[i]) / kSamples,
             other.size * (kSamples - in_other[i]) / kSamples};
  }
  return split;
}

class SplitJoin {
 public:
  // It overwrites both lists.
  uint64_t CountPairs(Halves one, Halves other, Scratch scratch) {
    uint64_t count = 0;
    while (IsWorthSplitting(one.size, other.size) &&
           scratch.words() >= Scratch::WordsFor(one.size) + Scratch::WordsFor(other.size)) {
      const Split split = BestSplit(one, other);
      if (split.bit == 0) break;
      if (split.word == 1) {  // The order of the words changes no count.
        std::swap(one.words[0], one.words[1]);
        std::swap(other.words[0], other.words[1]);
      }
      // The clear halves of `other` will be in both jobs, so let that be the list with fewer.
      if (split.clear_in_one < split.clear_in_other) std::swap(one, other);
      Scratch rest = scratch;
      const Halves crossing = MoveCrossing(one, split.bit, rest.Take(one.size));
      const Halves clear = CopyClear(other, split.bit, rest.Take(other.size));
      count += CountPairs(crossing, clear, rest);
    }
    return count + tables_.CountPairs(one, other);
  }

 private:
  // Below this, moving the halves costs more than testing the pairs that it would rule out.
  static bool IsWorthSplitting(size_t one, size_t other) {
    constexpr size_t kLeastPairs = size_t{1} << 19;
    return std::min(one, other) > TableJoin::kWidth * 3 / 4 && one * other >= kLeastPairs;
  }

  TableJoin tables_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
