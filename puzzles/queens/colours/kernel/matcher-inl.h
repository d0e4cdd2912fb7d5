// Counts the placements of the lists that fit each tail. Each of a tail's two pairs has a bitset of
// the placements that it attacks, so one operation tests the tail against a whole chunk.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "queens/colours/kernel/chunks-inl.h"
#include "queens/colours/kernel/tails-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

// The tails on one set of rows, and where their fits are counted.
struct TailsAndSums {
  Tails tails;
  Sums sums;
};

class Matcher {
 public:
  // For AddOneByOne(), the most placements that a list may have on average.
  static constexpr size_t kShortList = kHalfBits;

  // Each list has its own bits of a vector, so a population count serves a whole group.
  void AddByGroups(const Lists& lists, std::span<const TailsAndSums> all) {
    const size_t groups = lists.count / kGroupLists;
    for (size_t group = 0; group < groups; ++group) {
      const Word* const starts = &lists.starts[group * kGroupLists];
      Word longest = 0;
      for (size_t list = 0; list < kGroupLists; ++list)
        longest = std::max(longest, starts[list + 1] - starts[list]);
      for (Word first = 0; first < longest;) {
        size_t chunks = 0;
        for (; chunks < Chunks::kMost && first < longest; first += kHalfBits)
          chunks_.LoadGroup(chunks++, lists.words, starts, first);
        WithConstant(chunks, [&]<size_t kChunks>() HWY_ATTR {
          for (const auto& [tails, sums] : all)
            AddToGroup<kChunks>(tails, sums.OfGroup(group), sums.OfGroup((group + 1) % groups));
        });
      }
    }
  }

  // Short lists would leave most of a group's bits idle. If a fit is rare too, it is quicker to
  // pack the lists into few chunks, and to take the fits one at a time.
  void AddOneByOne(const Lists& lists, std::span<const TailsAndSums> all) {
    for (size_t list = 0; list < lists.count; ++list) {
      // Later lists overwrite the excess. Most need one step, so the branch is well predicted.
      size_t placement = lists.starts[list];
      do {
        std::fill_n(&list_of_[placement], kShortList, static_cast<uint8_t>(list));
      } while ((placement += kShortList) < lists.starts[list + 1]);
    }
    for (size_t first = 0; first < lists.total();) {
      const uint8_t* const list_of = &list_of_[first];
      size_t chunks = 0;
      for (; chunks < Chunks::kMost && first < lists.total(); first += Chunks::kPlacements)
        chunks_.LoadRun(chunks++, lists.words.From(first), lists.total() - first);
      WithConstant(chunks, [&]<size_t kChunks>() HWY_ATTR {
        for (const auto& [tails, sums] : all) AddFits<kChunks>(tails, list_of, sums);
      });
    }
  }

 private:
  static constexpr size_t kBitsetStride =
      2 * kMostPairs * kWordLanes;  // From a chunk's to the next's.

  template <size_t kChunks = Chunks::kMost>
  HWY_INLINE static void WithConstant(size_t chunks, const auto& work) {
    if (chunks == kChunks) return work.template operator()<kChunks>();
    if constexpr (kChunks > 1) WithConstant<kChunks - 1>(chunks, work);
  }

  // Writes finish(the placements that a pair attacks, those that are loaded), for each pair and
  // chunk.
  template <size_t kChunks>
  HWY_INLINE void MakeBitsets(const Pairs& pairs, Word* to, const auto& finish) const {
    const auto [one, other] = pairs.rows();
    std::array<Words, kChunks> loaded;
    for (size_t chunk = 0; chunk < kChunks; ++chunk)
      loaded[chunk] = hn::Load(kWords, chunks_.Loaded() + (chunk * Chunks::kStride));
    for (size_t pair = 0, count = pairs.count(); pair < count; ++pair, to += kWordLanes) {
      const size_t first = pairs.ColumnsOf(pair).first() * kWordLanes;
      const size_t second = pairs.ColumnsOf(pair).second() * kWordLanes;
      for (size_t chunk = 0; chunk < kChunks; ++chunk) {
        const auto attacked_from = [&](HalfRow row, size_t offset) FANOUT_INLINE_LAMBDA {
          offset += chunk * Chunks::kStride;
          return hn::Or(hn::Load(kWords, chunks_.OnRising(row.first_rising) + offset),
                        hn::Load(kWords, chunks_.OnFalling(row.first_falling) + offset));
        };
        const Words attacked = hn::Or(attacked_from(one, first), attacked_from(other, second));
        hn::Store(finish(attacked, loaded[chunk]), kWords, to + (chunk * kBitsetStride));
      }
    }
  }

  // An inner pair's bitset is of the placements that it attacks, and an outer pair's of the others.
  template <size_t kChunks>
  HWY_INLINE void MakeBitsets(const Tails& tails) {
    MakeBitsets<kChunks>(tails.inners(), bitsets_.data(),
                         [](Words attacked, Words /*loaded*/)
                             FANOUT_INLINE_LAMBDA { return attacked; });
    MakeBitsets<kChunks>(tails.outers(), &bitsets_[tails.inners().count() * kWordLanes],
                         [](Words attacked, Words loaded)
                             FANOUT_INLINE_LAMBDA { return hn::AndNot(attacked, loaded); });
  }

  HWY_INLINE Words Fitting(TwoNumbers pairs, size_t chunk) const {
    const Word* const bitsets = &bitsets_[chunk * kBitsetStride];
    return hn::AndNot(hn::Load(kWords, bitsets + pairs.first()),
                      hn::Load(kWords, bitsets + pairs.second()));
  }

  template <size_t kChunks>
  HWY_NOINLINE void AddToGroup(const Tails& tails, Word* sums, const Word* next_sums) {
    MakeBitsets<kChunks>(tails);
    const size_t count = tails.count();
#pragma GCC unroll 2
    for (size_t tail = 0; tail < count; ++tail) {
      const TwoNumbers pairs = tails.PairsOf(tail);
      const size_t place = tails.PlaceOf(tail);
      const auto fitting = [&](size_t chunk) FANOUT_INLINE_LAMBDA { return Fitting(pairs, chunk); };
      __builtin_prefetch(next_sums + place, 1, 2);  // A large board's sums outgrow the cache.
      hn::Store(AddSetBits<kChunks>(hn::Load(kWords, sums + place), fitting), kWords, sums + place);
    }
  }

  template <size_t kChunks>
  HWY_NOINLINE void AddFits(const Tails& tails, const uint8_t* list_of, Sums sums) {
    MakeBitsets<kChunks>(tails);
    for (size_t tail = 0, count = tails.count(); tail < count; ++tail) {
      const TwoNumbers pairs = tails.PairsOf(tail);
      Words any = Fitting(pairs, 0);
      for (size_t chunk = 1; chunk < kChunks; ++chunk) any = hn::Or(any, Fitting(pairs, chunk));
      if (HWY_LIKELY(hn::AllTrue(kWords, IsZero(any)))) continue;
      for (size_t chunk = 0; chunk < kChunks; ++chunk)
        AddEach(Fitting(pairs, chunk), list_of + (chunk * Chunks::kPlacements), sums,
                tails.PlaceOf(tail));
    }
  }

  HWY_INLINE static void AddEach(Words fitting, const uint8_t* list_of, Sums sums, size_t place) {
    HWY_ALIGN std::array<Word, kWordLanes> words;
    hn::Store(fitting, kWords, words.data());
    for (const int lane : SetBits(BitsOf(hn::Not(IsZero(fitting))))) {
      for (const int bit : SetBits(words[static_cast<size_t>(lane)]))
        sums.AddOne(list_of[(bit * int{kWordLanes}) + lane], place);
    }
  }

  Chunks chunks_;
  HWY_ALIGN std::array<Word, Chunks::kMost * kBitsetStride> bitsets_;
  std::array<uint8_t, (kLargestBatch + 1) * kShortList> list_of_;  // For each placement.
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();
