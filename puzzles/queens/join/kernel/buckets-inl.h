// Holds a side's halves in a fixed amount of memory, grouped by their two pieces nearest the
// middle.
#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <hwy/cache_control.h>

#include "queens/board.h"
#include "queens/join/kernel/planes-inl.h"
#include "queens/kernel_parts/mapped_words.h"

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

  // Empties the buckets, for halves with so many diagonals. From now on `when_full` is called, and
  // they are emptied, as they fill up.
  void Restart(int diagonals, std::function<void()> when_full) {
    diagonals_ = diagonals;
    when_full_ = std::move(when_full);
    Clear();
  }

  // `half_at(i)` gives a bucket, and a half for it.
  HWY_INLINE void Add(size_t count, const auto& half_at) {
    constexpr size_t kPrefetchWords = 32;
    Word* const words = words_.data();
    const auto add = [&](size_t i) FANOUT_INLINE_LAMBDA {
      const auto [bucket, half] = half_at(i);
      size_t next = next_[bucket];
      if (HWY_UNLIKELY(next % kPageWords == 0)) next = AddPage(bucket);
      std::memcpy(words + next, &half, sizeof half);
      hwy::Prefetch(words + next + kPrefetchWords);
      next_[bucket] = next + 2;
    };
    // Neighbours tend to share a bucket, and would each wait for the last one's place.
    const size_t part = count / 4;
    for (size_t i = 0; i < part; ++i) {
#pragma GCC unroll 4
      for (size_t j = 0; j < 4; ++j) add(i + (j * part));
    }
    for (size_t i = 4 * part; i < count; ++i) add(i);
  }

  // Makes the halves ready to be read. No more can be added after this.
  void Finish() {
    for (const Word bucket : used_) {
      Page& last = pages_of_[bucket].back();
      last.halves = (((next_[bucket] - 1) % kPageWords) + 1) / 2;
      Cut(last);
    }
  }

  std::span<const Page> PagesOf(Word bucket) const { return pages_of_[bucket]; }

 private:
  // While a page is being filled, each half's two words are side by side.
  static constexpr size_t kPageHalves = 1024;
  static constexpr size_t kPageWords = 2 * kPageHalves;

  HWY_NOINLINE void Cut(Page page) const { CutIntoPlanes(page.words, page.halves, diagonals_); }

  HWY_NOINLINE size_t AddPage(Word bucket) {
    if (words_used_ == words_.size()) {
      Finish();
      when_full_();
      Clear();
    }
    // A page is cut as soon as it is full, since it is then still in the cache.
    std::vector<Page>& pages = pages_of_[bucket];
    pages.empty() ? used_.push_back(bucket) : Cut(pages.back());
    pages.push_back({words_.data() + words_used_, kPageHalves});
    return std::exchange(words_used_, words_used_ + kPageWords);
  }

  void Clear() {
    for (const Word bucket : used_) {
      pages_of_[bucket].clear();
      next_[bucket] = 0;
    }
    used_.clear();
    words_used_ = 0;
  }

  std::array<size_t, kBuckets> next_{};  // Places in `words_`.
  std::array<std::vector<Page>, kBuckets> pages_of_;
  std::vector<Word> used_;
  MappedWords words_;
  int diagonals_ = 0;
  size_t words_used_ = 0;
  std::function<void()> when_full_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
