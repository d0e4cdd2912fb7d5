// Counts the placements of one colour for many combinations at once, without visiting them.
//
// Some of the colour's queens are on even columns and the rest on odd columns, and the two parts
// meet only along diagonals. The first part is listed. The second is searched: each of its first
// queens thins the lists, and its last four are matched with what is left. Sets of rows that begin
// alike share the thinning.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <stop_token>
#include <vector>

#include "queens/colours/kernel/lister-inl.h"
#include "queens/colours/kernel/matcher-inl.h"
#include "queens/kernel_parts/step_sampler.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

struct SearchedRows {
  HalfRows rows;
  Sums sums;
};

struct ColourJob {
  HalfRows listed_rows;
  std::span<const Mask> even_columns;      // A batch.
  std::span<const SearchedRows> searched;  // At most kTileRowSets, all as long.
  const OddColumnSets* odd_columns = nullptr;
  const std::stop_token* stop = nullptr;
  StepSampler* sampler = nullptr;  // If there is one, the sums mean nothing.
};

class ColourCounter {
 public:
  ColourCounter(int size, size_t list_bytes)
      : size_(static_cast<size_t>(size)),
        lister_(size),
        lists_(std::max(size_ / 2, kMostTailRows) - kMostTailRows + 1),
        // Each depth has two arrays, and Filter()'s notes take at most two more.
        array_words_(list_bytes / sizeof(Word) / (2 * (lists_.size() + 1)) / kWordLanes *
                     kWordLanes),
        words_(list_bytes / sizeof(Word)),
        notes_(words_.data()) {
    for (Lists& lists : lists_) {
      lists.words = {notes_, notes_ + array_words_};
      notes_ += 2 * array_words_;
    }
  }

  // Adds to the job's sums. Lists that outgrow their arrays are searched a part at a time.
  void AddPlacements(const ColourJob& job) {
    job_ = job;
    Lists& lists = lists_[0];
    lists.count = RoundUp(job.even_columns.size(), kGroupLists);
    lists.starts.fill(0);
    size_t begun = 0;
    size_t total = 0;
    const auto search = [&] {
      std::ranges::fill(std::span(lists.starts).subspan(begun), static_cast<Word>(total));
      Search(0, job.searched, {});
      lists.starts.fill(0);
      total = 0;
      return !job.stop->stop_requested();
    };
    const auto add = [&](Diagonals run, size_t count, const Queens& queens) FANOUT_INLINE_LAMBDA {
      total += Extend(run, count, queens, lists.words.From(total));
      return total + Lister::kLongestRun + kSlack <= array_words_ || search();
    };
    lister_.Start(job.listed_rows);
    for (const Mask columns : job.even_columns) {
      lists.starts[begun++] = static_cast<Word>(total);
      if (!lister_.List(columns, add)) return;
    }
    search();
  }

 private:
  static constexpr size_t kSampledDepth = 1;

  // The sets of rows all begin with the `depth` rows that the head is on.
  void Search(size_t depth, std::span<const SearchedRows> searched, const Queens& head) {
    if (lists_[depth].total() == 0 || job_.stop->stop_requested()) return;
    if (searched[0].rows.size() - depth <= kMostTailRows) return MatchTails(depth, searched, head);
    while (!searched.empty()) {
      const HalfRow row = searched[0].rows[depth];
      size_t alike = 1;
      while (alike < searched.size() && searched[alike].rows[depth] == row) ++alike;
      for (const int column : SetBits(row.OpenAmong(job_.odd_columns->in_any, head))) {
        const auto step = [&] {
          Filter(lists_[depth], row.QueenAt(column), notes_, lists_[depth + 1]);
          Search(depth + 1, searched.first(alike), head.With(row.QueenAt(column)));
        };
        const bool is_sampled = depth == kSampledDepth && job_.sampler != nullptr;
        is_sampled ? job_.sampler->Offer(step) : step();
      }
      searched = searched.subspan(alike);
    }
  }

  void MatchTails(size_t depth, std::span<const SearchedRows> searched, const Queens& head) {
    const std::span all(tails_.data(), searched.size());
    for (size_t set = 0; set < all.size(); ++set) {
      all[set].tails.Find(searched[set].rows.subspan(depth), head, *job_.odd_columns);
      all[set].sums = searched[set].sums;
    }
    // With 65% of the queens, a colour has less than one placement in a combination, on average.
    const bool fits_are_rare =
        100 * (job_.listed_rows.size() + searched[0].rows.size()) >= 65 * size_;
    const Lists& lists = lists_[depth];
    if (fits_are_rare && lists.total() <= Matcher::kShortList * lists.count) {
      matcher_.AddOneByOne(lists, all);
    } else {
      matcher_.AddByGroups(lists, all);
    }
  }

  size_t size_;
  Lister lister_;
  std::vector<Lists> lists_;  // For each depth.
  size_t array_words_;
  MappedWords words_;
  Word* notes_;
  ColourJob job_;
  std::array<TailsAndSums, kTileRowSets> tails_;
  Matcher matcher_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();
