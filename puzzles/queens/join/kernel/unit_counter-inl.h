// Counts a unit by joining half-boards.
//
// The two halves of a unit use different rows and different columns, so they can attack each other
// only along diagonals, or by a knight's move over the middle. Each such move starts or ends at a
// half's first piece, the one nearest the middle; on an odd board, at both. So it fixes the first
// pieces, or on an odd board one of them, takes the halves that they spare, and counts the pairs of
// those that share no diagonal. A split on a diagonal does better than fixing a piece would.
//
// EvgenyKluev/N-Queens-Count-Sol also counts queens by joining halves with bitsets.
#pragma once

#include <array>
#include <stop_token>
#include <vector>

#include "queens/join/kernel/lister/lister-inl.h"
#include "queens/join/kernel/split_join-inl.h"
#include "queens/kernel_parts/step_sampler.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

// One thread's memory and work.
class UnitCounter {
 public:
  // The scratch space can hold a copy of all that is in both sides' buckets.
  UnitCounter(const Rules& rules, const QuarterTable& table, size_t bytes)
      : rules_(rules),
        size_(rules.size()),
        buckets_{Buckets(bytes / 4), Buckets(bytes / 4)},
        listers_{Lister(rules, table, kTop, buckets_[0]),
                 Lister(rules, table, kBottom, buckets_[1])},
        scratch_(2 * (Halves::WordsFor(buckets_[0].capacity()) + Halves::WordsFor(64))) {}

  // With a sampler, the count means nothing.
  UnitCount Count(const JoinUnit& unit, const std::stop_token& stop, StepSampler* sampler) {
    diagonals_ = SharedDiagonals(size_, unit);
    stop_ = stop;
    sampler_ = sampler;
    count_ = {};
    size_ % 2 == 0 ? CountEven(unit) : CountOdd(unit);
    return count_;
  }

 private:
  static constexpr size_t kTop = 0;
  static constexpr size_t kBottom = 1;

  void CountEven(const JoinUnit& unit) {
    const Mask bottom = LowBits(size_) ^ unit.top;
    ForEachPart(kTop, {unit.top, unit.open, unit.zigzag_limit}, [&] {
      ForEachPart(kBottom, {bottom, unit.open, unit.zigzag_limit}, [&] {
        for (const int top_first : SetBits(unit.top & OpenIn(unit.open, kTop))) {
          for (const int bottom_first : SetBits(bottom & ~rules_.Attacks(top_first, 1)))
            TakeStep(
                [&] { JoinFirsts(unit, First(kTop, top_first), First(kBottom, bottom_first)); });
        }
      });
    });
  }

  // Both sides are listed once for all the middle pieces, if they fit in memory. Otherwise each
  // piece is better off with lists of the halves that it spares.
  void CountOdd(const JoinUnit& unit) {
    const Mask others = LowBits(size_) ^ unit.top;
    const bool are_listed = std::popcount(unit.middles) > 1 && InnerRows(size_) < kMaxQuarterRows &&
                            ListWhole(kTop, {unit.top, unit.open}) &&
                            ListWhole(kBottom, {others, unit.open, kAnyZigzag, unit.middles});
    for (const int column : SetBits(unit.middles)) {
      const Square middle{size_ / 2, column};
      const Rows open = OpenAround(middle, unit.open);
      const auto join = [&] {
        for (const int top_first : SetBits(unit.top & OpenIn(open, kTop)))
          TakeStep([&] { JoinTopFirst(First(kTop, top_first), middle); });
      };
      if (are_listed) {
        join();
      } else {
        ForEachPart(kTop, {unit.top, open},
                    [&] { ForEachPart(kBottom, {others ^ Bit(column), open}, join); });
      }
    }
  }

  // The squares that a middle piece spares, less those of the middle column that are over the
  // limit.
  Rows OpenAround(Square middle, Rows open) const {
    const int centre = size_ / 2;
    for (int row = 0; row < size_; ++row) {
      const bool is_too_near = std::abs(row - centre) <= std::abs(middle.column - centre);
      open[static_cast<size_t>(row)] &=
          ~rules_.Attacks(middle.column, row - centre) & ~(is_too_near ? Bit(centre) : 0);
    }
    return open;
  }

  // Lists a side's halves, and calls `join`: once, or for each part of them that fills the memory.
  void ForEachPart(size_t side, const WantedHalves& wanted, const std::function<void()>& join) {
    columns_[side] = wanted.columns;
    listers_[side].List(wanted, diagonals_, join, [&] { return stop_.stop_requested(); });
    join();
  }

  // Gives up, and returns false, if a side's halves fill the memory.
  bool ListWhole(size_t side, const WantedHalves& wanted) {
    bool fits = true;
    columns_[side] = wanted.columns;
    listers_[side].List(
        wanted, diagonals_, [&] { fits = false; }, [&] { return !fits || stop_.stop_requested(); });
    return fits;
  }

  void TakeStep(auto step) {
    if (!stop_.stop_requested()) sampler_ != nullptr ? sampler_->Offer(step) : step();
  }

  Square First(size_t side, int column) const { return {RowOf(size_, side, 0), column}; }
  Mask OpenIn(const Rows& open, size_t side) const {
    return open[static_cast<size_t>(RowOf(size_, side, 0))];
  }

  // Two pieces that have been fixed: the one that attacks a side's halves, and the one that attacks
  // the other side's.
  Filter SparedBy(Square attacker, Square other_attacker) const {
    return {diagonals_.count(), diagonals_.Of(attacker),
            diagonals_.Of(attacker) | diagonals_.Of(other_attacker)};
  }

  // The columns where a side's second piece is safe from a piece beyond its first.
  Mask SecondsSparedBy(Square attacker, size_t side) const {
    const int distance = RowOf(size_, side, 1) - attacker.row;
    return columns_[side] & ~(size_ > 3 ? rules_.Attacks(attacker.column, distance) : 0);
  }

  void JoinTopFirst(Square top, Square middle) {
    Scratch scratch({scratch_.data(), scratch_.size()});
    // The bottom's buckets go by the middle piece, if that was listed with them.
    const Mask bottom = columns_[kBottom];
    const Mask middles = Has(bottom, middle.column) ? Bit(middle.column) : bottom & -bottom;
    const Halves below = Select(kBottom, {kBelowLimit}, bottom & ~rules_.Attacks(top.column, 2),
                                middles, SparedBy(top, middle), scratch);
    if (below.size == 0) return;
    const Halves above = Select(kTop, {kBelowLimit}, Bit(top.column), SecondsSparedBy(middle, kTop),
                                SparedBy(middle, top), scratch);
    (middle.column == size_ / 2 ? count_.at_limit : count_.below_limit) +=
        CountPairs(above, below, scratch, join_);
  }

  void JoinFirsts(const JoinUnit& unit, Square top, Square bottom) {
    Scratch scratch({scratch_.data(), scratch_.size()});
    const auto select = [&](std::initializer_list<Word> kinds) {
      return std::pair{Select(kTop, kinds, Bit(top.column), SecondsSparedBy(bottom, kTop),
                              SparedBy(bottom, top), scratch),
                       Select(kBottom, kinds, Bit(bottom.column), SecondsSparedBy(top, kBottom),
                              SparedBy(top, bottom), scratch)};
    };
    const bool middle_zigzags = (2 * top.column < size_) != (2 * bottom.column < size_);
    const bool is_middle_below = !middle_zigzags && unit.middle_zigzags;
    const auto [above, below] =
        is_middle_below ? select({kBelowLimit, kAtLimit}) : select({kBelowLimit});
    if (middle_zigzags == unit.middle_zigzags) {  // Few halves are at the limit.
      const auto [above_at_limit, below_at_limit] = select({kAtLimit});
      count_.at_limit += join_.CountPairsWithFew(above_at_limit, below) +
                         join_.CountPairsWithFew(above, below_at_limit) +
                         join_.CountPairsWithFew(above_at_limit, below_at_limit);
    }
    count_.below_limit += CountPairs(above, below, scratch, join_);
  }

  // Makes a list in the scratch space, from the buckets of these kinds and these columns.
  HWY_NOINLINE Halves Select(size_t side, std::initializer_list<Word> kinds, Mask firsts,
                             Mask seconds, const Filter& filter, Scratch& scratch) {
    const auto place = [&](int column) {
      return static_cast<Word>(std::popcount(columns_[side] & LowBits(column)));
    };
    chosen_.clear();
    size_t most = 0;
    for (const Word kind : kinds) {
      for (const int first : SetBits(firsts)) {
        for (const int second : SetBits(seconds)) {
          const Word bucket =
              kind + BucketPartOfFirst(place(first)) + BucketPartOfSecond(place(second));
          for (const Page page : buckets_[side].PagesOf(bucket))
            most += chosen_.emplace_back(page).halves;
        }
      }
    }
    return SelectClear(chosen_, filter, scratch.Take(most));
  }

  const Rules& rules_;
  int size_;
  std::array<Buckets, 2> buckets_;
  std::array<Lister, 2> listers_;
  std::array<Mask, 2> columns_{};  // Of the halves in the buckets.
  std::vector<Page> chosen_;
  ShortJoin join_;
  MappedWords scratch_;

  // Of the unit in hand.
  SharedDiagonals diagonals_;
  std::stop_token stop_;
  StepSampler* sampler_ = nullptr;
  UnitCount count_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
