// The tails of a search: the ways to put its last four or fewer queens on odd columns. A tail is an
// inner pair of queens and an outer pair, and each pair is in many tails.
#pragma once

#include <array>
#include <vector>

#include "queens/colours/kernel/rows.h"
#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

inline constexpr size_t kMostTailRows = 4;
inline constexpr size_t kMostPairs = kMostLinesOfParity * (kMostLinesOfParity - 1);

// The sets of odd columns that a colour may have.
struct OddColumnSets {
  static constexpr Word kNowhere = ~Word{0};

  std::vector<Word> places;  // Among the Sums, by columns.
  Mask in_any = 0;
};

// Two numbers of 16 bits.
struct TwoNumbers {
  HWY_INLINE size_t first() const { return word & 0xFFFF; }
  HWY_INLINE size_t second() const { return word >> 16; }

  Word word;
};

// The ways to put a queen on each of two or fewer rows.
class Pairs {
 public:
  HWY_INLINE void Find(HalfRows rows, Mask columns, const Queens& head) {
    for (size_t row = 0; row < rows_.size(); ++row)
      rows_[row] = row < rows.size() ? rows[row] : kNoRow;
    const auto open = [&](size_t row, const Queens& others) FANOUT_INLINE_LAMBDA {
      return row < rows.size() ? rows[row].OpenAmong(columns, others) : Bit(kNoColumn);
    };
    size_t count = 0;
    for (const int first : SetBits(open(0, head))) {
      const Words seconds = hn::Set(kWords, open(1, head.With(rows_[0].QueenAt(first))));
      for (Word lane = 0; lane <= kNoColumn; lane += kWordLanes) {
        const Words second = hn::Iota(kWords, lane);
        const Chosen chosen(kWords, hn::TestBit(seconds, hn::Set(kWords, 1) << second));
        chosen.Store(hn::Or(hn::Set(kWords, static_cast<Word>(first)), hn::ShiftLeft<16>(second)),
                     &columns_[count]);
        count += chosen.count();
      }
    }
    count_ = count;
  }

  size_t count() const { return count_; }
  const std::array<HalfRow, 2>& rows() const { return rows_; }
  TwoNumbers ColumnsOf(size_t pair) const { return {columns_[pair]}; }

  // The rising diagonals, the falling ones and the columns, of a vector of pairs.
  HWY_INLINE std::array<Words, 3> LinesFrom(size_t pair) const {
    const Words both = hn::LoadU(kWords, &columns_[pair]);
    const auto bit_of = [](Words column) FANOUT_INLINE_LAMBDA {
      return hn::And(hn::Set(kWords, 1) << column, hn::Set(kWords, LowBits(kNoColumn)));
    };
    const Words one = bit_of(hn::And(both, hn::Set(kWords, 0xFFFF)));
    const Words other = bit_of(hn::ShiftRight<16>(both));
    const auto shifted = [&](uint8_t HalfRow::* by) FANOUT_INLINE_LAMBDA {
      return hn::Or(hn::ShiftLeftSame(one, rows_[0].*by), hn::ShiftLeftSame(other, rows_[1].*by));
    };
    return {shifted(&HalfRow::first_rising), shifted(&HalfRow::first_falling), hn::Or(one, other)};
  }

 private:
  // Where a row is missing, its queen is on a column and on diagonals that no board has.
  static constexpr int kNoColumn = kMostLinesOfParity;
  static constexpr HalfRow kNoRow{kWordBits - 1 - kNoColumn, kWordBits - 1 - kNoColumn};

  std::array<HalfRow, 2> rows_;
  size_t count_ = 0;
  std::array<Word, kMostPairs + kWordLanes> columns_{};
};

class Tails {
 public:
  // Those that the head, the queens before them, does not attack, and that make one of the sets.
  HWY_NOINLINE void Find(HalfRows rows, const Queens& head, const OddColumnSets& sets) {
    inners_.Find(rows.first(rows.size() / 2), sets.in_any, head);
    outers_.Find(rows.subspan(rows.size() / 2), sets.in_any, head);
    const size_t found = CombinePairs();
    const Word* const place_of = sets.places.data() + head.columns;
    size_t count = 0;
    for (size_t tail = 0; tail < found; ++tail) {
      const Word place = place_of[places_[tail]];
      pairs_[count] = pairs_[tail];
      places_[count] = place;
      count += place != OddColumnSets::kNowhere ? 1 : 0;
    }
    count_ = count;
  }

  const Pairs& inners() const { return inners_; }
  const Pairs& outers() const { return outers_; }
  size_t count() const { return count_; }
  // The numbers of its pairs, times kWordLanes. The outer pairs come after the inner ones.
  TwoNumbers PairsOf(size_t tail) const { return {pairs_[tail]}; }
  size_t PlaceOf(size_t tail) const { return places_[tail]; }

 private:
  static constexpr size_t kMostTails =
      kMostPairs * (kMostLinesOfParity - 2) * (kMostLinesOfParity - 3);

  // Returns the number of tails, and leaves their columns in places_.
  HWY_INLINE size_t CombinePairs() {
    const size_t inners = inners_.count();
    HWY_ALIGN std::array<std::array<Word, RoundUp(kMostPairs, kWordLanes)>, 3> inner_lines;
    for (size_t first = 0; first < inners; first += kWordLanes) {
      const auto lines = inners_.LinesFrom(first);
      for (size_t kind = 0; kind < lines.size(); ++kind)
        hn::Store(lines[kind], kWords, &inner_lines[kind][first]);
    }
    size_t found = 0;
    for (size_t first = 0; first < outers_.count(); first += kWordLanes) {
      const auto [rising, falling, columns] = outers_.LinesFrom(first);
      const Words junk =
          hn::VecFromMask(kWords, hn::Not(hn::FirstN(kWords, outers_.count() - first)));
      Words pairs =
          hn::Iota(kWords, static_cast<Word>(inners + first)) * hn::Set(kWords, kWordLanes << 16);
      for (size_t inner = 0; inner < inners; ++inner) {
        const Words inner_columns = hn::Set(kWords, inner_lines[2][inner]);
        Words shared = hn::OrAnd(junk, rising, hn::Set(kWords, inner_lines[0][inner]));
        shared = hn::OrAnd(shared, falling, hn::Set(kWords, inner_lines[1][inner]));
        const Chosen chosen(kWords, IsZero(hn::OrAnd(shared, columns, inner_columns)));
        chosen.Store(pairs, &pairs_[found]);
        chosen.Store(hn::Or(columns, inner_columns), &places_[found]);
        found += chosen.count();
        pairs += hn::Set(kWords, kWordLanes);
      }
    }
    return found;
  }

  Pairs inners_;
  Pairs outers_;
  size_t count_ = 0;
  std::array<Word, kMostTails + kWordLanes> pairs_;
  std::array<Word, kMostTails + kWordLanes> places_;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();
