// Holds a side's halves in a fixed amount of memory, grouped by their two pieces nearest the
// middle.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "queens/board.h"
#include "queens/join/kernel/halves-inl.h"
#include "queens/join/kernel/mapped_words.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

// A bucket's number is the sum of three parts. The first and the second piece are those on the
// first and the second row from the middle, and each is named by its place among the half's
// columns.
inline constexpr Word kPlaces = 16;
constexpr Word BucketPartOfFirst(Word place) { return place * kPlaces; }
constexpr Word BucketPartOfSecond(Word place) { return place; }
// The third part is how the half's zigzag compares with the unit's limit.
inline constexpr Word kBelowLimit = 0;
inline constexpr Word kAtLimit = kPlaces * kPlaces;
inline constexpr Word kOverLimit = 2 * kAtLimit;  // A bucket by itself, which is never read.
inline constexpr Word kBuckets = kOverLimit + 1;

class Buckets {
 public:
  explicit Buckets(size_t bytes) : words_(RoundUp(bytes / sizeof(Word), kPageWords)) {}

  size_t capacity() const { return words_.size() / 2; }

  // Empties the buckets. From now on `when_full` is called, and they are emptied, as they fill up.
  void Restart(std::function<void()> when_full) {
    when_full_ = std::move(when_full);
    Clear();
  }

  // `half_at(i)` gives a bucket, and the two words of a half for it as one.
  HWY_INLINE void Add(size_t count, const auto& half_at) {
    Word* const words = words_.data();
#pragma GCC unroll 2
    for (size_t i = 0; i < count; ++i) {
      const auto [bucket, both_words] = half_at(i);
      size_t next = next_[bucket];
      if (HWY_UNLIKELY(next % kPageWords == 0)) next = AddPage(bucket);
      std::memcpy(words + next, &both_words, sizeof both_words);
      hwy::Prefetch(words + next + (kPrefetchWords / 2));
      next_[bucket] = next + 2;
    }
  }

  size_t Size(Word bucket) const {
    const size_t words = next_[bucket] % kPageWords;
    const size_t whole_pages = pages_of_[bucket].size() - (words != 0 ? 1 : 0);
    return (whole_pages * kPageHalves) + (words / 2);
  }

  // Appends a bucket's halves that cross none of the diagonals.
  HWY_INLINE void AppendClear(Word bucket, Diagonals diagonals, Halves& to) const {
    Halves kept = to;  // A copy, which the stores cannot alias.
    const auto append = [&](const Word* from, hn::Mask<WordTag> is_real) FANOUT_INLINE_LAMBDA {
      Words rising;
      Words falling;
      hn::LoadInterleaved2(kWords, from, rising, falling);
      const Words shared = hn::OrAnd(hn::And(rising, hn::Set(kWords, diagonals[0])), falling,
                                     hn::Set(kWords, diagonals[1]));
      const Chosen is_clear(kWords, hn::And(IsZero(shared), is_real));
      is_clear.Store(rising, kept.words[0] + kept.size);
      is_clear.Store(falling, kept.words[1] + kept.size);
      for (Word* const to_words : kept.words) hwy::Prefetch(to_words + kept.size + kPrefetchWords);
      kept.size += is_clear.count();
    };
    size_t left = Size(bucket);
    for (const size_t page : pages_of_[bucket]) {
      const size_t count = std::min(left, kPageHalves);
      const Word* from = words_.data() + page;
#pragma GCC unroll 2
      for (const Word* const end = from + (count / kWordLanes * 2 * kWordLanes); from < end;
           from += 2 * kWordLanes) {
        append(from, IsZero(hn::Zero(kWords)));
      }
      if (count % kWordLanes != 0) append(from, hn::FirstN(kWords, count % kWordLanes));
      left -= count;
    }
    to.size = kept.size;
  }

 private:
  // In a page, a half's two words are side by side.
  static constexpr size_t kPageHalves = 1024;
  static constexpr size_t kPageWords = 2 * kPageHalves;

  HWY_NOINLINE size_t AddPage(Word bucket) {
    if (words_used_ == words_.size()) {
      when_full_();
      Clear();
    }
    if (pages_of_[bucket].empty()) used_.push_back(bucket);
    return pages_of_[bucket].emplace_back(std::exchange(words_used_, words_used_ + kPageWords));
  }

  void Clear() {
    for (const Word bucket : used_) {
      pages_of_[bucket].clear();
      next_[bucket] = 0;
    }
    used_.clear();
    words_used_ = 0;
  }

  std::array<size_t, kBuckets> next_{};  // Places in `words_`, as are the pages.
  std::array<std::vector<size_t>, kBuckets> pages_of_;
  std::vector<Word> used_;
  MappedWords words_;
  size_t words_used_ = 0;
  std::function<void()> when_full_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
