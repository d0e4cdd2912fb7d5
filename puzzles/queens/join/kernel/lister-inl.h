// Lists the halves that use a set of columns, without backtracking.
//
// A half is an inner quarter, next to the middle, and an outer one. For each way to deal the
// columns between the two, both lists of quarters come from a table. The outer list is turned into
// a bitset for each inner square, so that an inner quarter finds all its partners in a few steps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <stop_token>
#include <vector>

#include "queens/join/kernel/buckets-inl.h"
#include "queens/join/kernel/square_words-inl.h"
#include "queens/join/unit.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

// The board's row that is so far from the middle, in the top half (side 0) or the bottom one.
constexpr int RowOf(int size, size_t side, int from_middle) {
  return side == 0 ? (size / 2) - 1 - from_middle : ((size + 1) / 2) + from_middle;
}

// A square's diagonals, if they have squares in both halves.
constexpr Diagonals DiagonalsOf(int size, Square square) {
  const auto bit = [&](int column) {
    const int index = square.row + column - ((size + 1) / 2);
    return index >= 0 && index < (size / 2 * 2) - 1 ? Bit(index) : 0;
  };
  return {bit(square.column), bit(size - 1 - square.column)};
}

// The inner quarter has the first two rows, which name a half's bucket.
constexpr int InnerRows(int size) { return std::max(size / 4, std::min(size / 2, 2)); }
constexpr int OuterRows(int size) { return (size / 2) - InnerRows(size); }

class Lister {
 public:
  Lister(const Rules& rules, const QuarterTable& table, size_t side, Buckets& buckets)
      : rules_(rules),
        table_(table),
        side_(side),
        buckets_(buckets),
        inner_rows_(InnerRows(rules.size())) {
    for (int across = 1 - rules.size(); across < rules.size(); ++across) {
      for (int outer = 0; outer < OuterRows(rules.size()); ++outer) {
        for (int inner = 0; inner < inner_rows_; ++inner) {
          const bool is_hit = Has(rules.Attacks(0, inner_rows_ + outer - inner), std::abs(across));
          attacked_rows_[PlaceOf(across)][static_cast<size_t>(outer)] |= is_hit ? Bit(inner) : 0;
        }
      }
    }
  }

  // Adds the halves whose zigzag is within the unit's limit to the buckets.
  void List(const JoinUnit& unit, const std::stop_token& stop) {
    DescribeSquares(unit);
    const Mask columns = unit.columns[side_];
    deals_.clear();
    Deal(columns, inner_rows_, 0);
    for (size_t i = 0; i < deals_.size() && !stop.stop_requested(); ++i) {
      if (i + 1 < deals_.size()) {
        table_.Prefetch(deals_[i + 1]);
        table_.Prefetch(columns ^ deals_[i + 1]);
      }
      JoinQuarters(deals_[i], columns ^ deals_[i]);
    }
  }

 private:
  static constexpr Word kAtLimitSoFar = Bit(31);              // In an inner quarter.
  static constexpr size_t kBlock = kWordBits * kNarrowLanes;  // Outer quarters to a bitset.

  struct Column {
    ByRow rising, falling, sides, bucket;
    Mask closed_rows;
  };
  using QuarterColumns = std::array<Column, kRows>;

  // In `attacked_rows_`.
  static size_t PlaceOf(int across) { return static_cast<size_t>(ptrdiff_t{across} + kMaxSize); }

  void DescribeSquares(const JoinUnit& unit) {
    const int size = rules_.size();
    zigzag_limit_ = unit.zigzag_limit;
    inner_columns_ = outer_columns_ = {};
    Word place = 0;
    for (const int column : SetBits(unit.columns[side_])) {
      for (int from_middle = 0; from_middle < size / 2; ++from_middle) {
        const bool is_inner = from_middle < inner_rows_;
        Column& words = (is_inner ? inner_columns_ : outer_columns_)[static_cast<size_t>(column)];
        const auto row = static_cast<size_t>(is_inner ? from_middle : from_middle - inner_rows_);
        const Square square{RowOf(size, side_, from_middle), column};
        const bool is_open = Has(unit.open[static_cast<size_t>(square.row)], column);
        words.closed_rows |= is_open ? 0 : Word{1} << row;
        words.rising[row] = DiagonalsOf(size, square)[0];
        words.falling[row] = DiagonalsOf(size, square)[1];
        words.sides[row] = SideBit(from_middle, 2 * column >= size);
        words.bucket[row] = from_middle == 0                    ? BucketPartOfFirst(place)
                            : from_middle == 1 && size % 2 == 0 ? BucketPartOfSecond(place)
                                                                : 0;
      }
      ++place;
    }
  }

  // Notes every way to give the inner quarter `wanted` more of the `undealt` columns.
  void Deal(Mask undealt, int wanted, Mask inner) {
    if (wanted == 0) return deals_.push_back(inner);
    for (; std::popcount(undealt) >= wanted; undealt &= undealt - 1) {
      Deal(undealt & (undealt - 1), wanted - 1, inner | (undealt & -undealt));
    }
  }

  void JoinQuarters(Mask inner_columns, Mask outer_columns) {
    const size_t inner_count = DescribeInner(inner_columns);
    if (inner_count == 0) return;
    const std::span<const Word> outer = OpenQuarters(outer_columns, outer_columns_, outer_buffer_);
    const SquareWords<5> outer_words = OuterWords(inner_columns, outer_columns);
    for (size_t first = 0; first < outer.size(); first += kBlock) {
      const std::span<const Word> block =
          outer.subspan(first, std::min(kBlock, outer.size() - first));
      TabulateOuter(block, outer_words);
      AddHalves(FindPartners(inner_count));
    }
  }

  // The quarters that have no piece on a closed square.
  HWY_NOINLINE std::span<const Word> OpenQuarters(Mask columns, const QuarterColumns& words,
                                                  QuarterBuffer& buffer) const {
    std::array<std::pair<Word, Word>, kMaxQuarterRows> tests;  // A nibble's place, and closed rows.
    size_t test_count = 0;
    Word shift = 0;
    for (const int column : SetBits(columns)) {
      const Mask closed = words[static_cast<size_t>(column)].closed_rows;
      tests[test_count] = {std::exchange(shift, shift + 4), closed};
      test_count += closed != 0 ? 1 : 0;
    }
    const std::span<const Word> all = table_.QuartersOf(columns, buffer);
    if (test_count == 0) return all;
    size_t count = 0;
    for (size_t i = 0; i < all.size(); i += kWordLanes) {
      const Words quarters = hn::LoadU(kWords, all.data() + i);
      Words closed = hn::Zero(kWords);
      for (const auto& [place, rows] : std::span(tests.data(), test_count)) {
        closed |=
            hn::Set(kWords, rows) >> ((quarters >> hn::Set(kWords, place)) & hn::Set(kWords, 7));
      }
      const Chosen is_open(
          kWords, hn::And(hn::FirstN(kWords, all.size() - i), IsZero(closed & hn::Set(kWords, 1))));
      is_open.Store(quarters, &buffer[count]);
      count += is_open.count();
    }
    return {buffer.data(), count};
  }

  // The inner rows are a zigzag's highest bits, so they nearly always settle how it compares.
  HWY_INLINE std::span<const Word> WithinLimit(std::span<const Word> all, Mask columns) {
    SquareWords<1> sides_of;
    for (const int column : SetBits(columns))
      sides_of.columns[sides_of.size++] = {inner_columns_[static_cast<size_t>(column)].sides};
    const Narrow limit =
        hn::Set(kNarrow, zigzag_limit_ & ~LowBits(kFirstSideBit + 2 - inner_rows_));
    size_t count = 0;
    for (size_t i = 0; i < all.size(); i += kNarrowLanes) {
      const Narrow quarters = hn::LoadU(kNarrow, all.data() + i);
      const Narrow sides = sides_of.Of(quarters)[0];
      const Narrow left = hn::And(sides, hn::Set(kNarrow, LowBits(16)));
      const Narrow right = hn::ShiftRight<16>(sides);
      const Narrow zigzag = (left & hn::ShiftLeft<1>(right)) | (right & hn::ShiftLeft<1>(left));
      const Chosen is_kept(kNarrow, hn::And(hn::FirstN(kNarrow, all.size() - i),
                                            hn::Eq(hn::Min(zigzag, limit), zigzag)));
      const Narrow flag =
          hn::IfThenElseZero(hn::Eq(zigzag, limit), hn::Set(kNarrow, kAtLimitSoFar));
      is_kept.Store(hn::Or(quarters, flag), &inner_.kept[count]);
      count += is_kept.count();
    }
    return {inner_.kept.data(), count};
  }

  HWY_NOINLINE size_t DescribeInner(Mask columns) {
    std::span<const Word> kept = OpenQuarters(columns, inner_columns_, inner_.kept);
    if (zigzag_limit_ != kAnyZigzag) kept = WithinLimit(kept, columns);
    const size_t count = kept.size();
    inner_.quarters = kept.data();
    SquareWords<4> words_of;
    for (const int column : SetBits(columns)) {
      const Column& words = inner_columns_[static_cast<size_t>(column)];
      words_of.columns[words_of.size++] = {words.rising, words.falling, words.sides, words.bucket};
    }
    for (size_t i = 0; i < count; i += kNarrowLanes) {
      const Narrow quarters = hn::LoadU(kNarrow, kept.data() + i);
      const auto [rising, falling, sides, bucket] = words_of.Of(quarters);
      hn::StoreU(sides, kNarrow, &inner_.sides[i]);
      hn::StoreInterleaved2(rising, falling, kNarrow, &inner_.diagonals[2 * i]);
      hn::StoreU(hn::OrAnd(bucket, quarters, hn::Set(kNarrow, kAtLimitSoFar)), kNarrow,
                 &inner_.bucket[i]);
    }
    return count;
  }

  // An outer square's diagonals, its side, and the inner squares that it attacks: a byte for each
  // column.
  HWY_NOINLINE SquareWords<5> OuterWords(Mask inner_columns, Mask outer_columns) const {
    SquareWords<5> words_of;
    for (const int column : SetBits(outer_columns)) {
      auto& [rising, falling, sides, low, high] = words_of.columns[words_of.size++];
      sides = outer_columns_[static_cast<size_t>(column)].sides;
      rising = outer_columns_[static_cast<size_t>(column)].rising;
      falling = outer_columns_[static_cast<size_t>(column)].falling;
      for (size_t i = 0; i < 8; i += kNarrowLanes) {
        Narrow low_bytes = hn::Zero(kNarrow);
        Narrow high_bytes = hn::Zero(kNarrow);
        Mask rest = inner_columns;
#pragma GCC unroll 8
        for (int byte = 0; byte < kMaxQuarterRows; ++byte, rest &= rest - 1) {
          if (rest == 0) break;
          const ByRow& rows = attacked_rows_[PlaceOf(std::countr_zero(rest) - column)];
          Narrow& bytes = byte < 4 ? low_bytes : high_bytes;
          bytes = hn::Or(bytes, hn::ShiftLeftSame(hn::LoadU(kNarrow, &rows[i]), byte % 4 * 8));
        }
        hn::StoreU(low_bytes, kNarrow, &low[i]);
        hn::StoreU(high_bytes, kNarrow, &high[i]);
      }
    }
    return words_of;
  }

  HWY_NOINLINE void TabulateOuter(std::span<const Word> block, const SquareWords<5>& words_of) {
    for (size_t i = 0; i < block.size(); i += kNarrowLanes) {
      const auto [rising, falling, sides, low, high] =
          words_of.Of(hn::LoadU(kNarrow, block.data() + i));
      hn::Store(sides, kNarrow, &outer_.sides[i]);
      hn::StoreInterleaved2(rising, falling, kNarrow, &outer_.diagonals[2 * i]);
      hn::Store(low, kNarrow, &outer_.attacking[i]);
      hn::Store(high, kNarrow, &outer_.attacking[kBlock + i]);
    }
    Transpose(kNarrow, outer_.attacking.data(), outer_.attacking.data());
    Transpose(kNarrow, &outer_.attacking[kBlock], &outer_.attacking[kBlock]);
    hn::Store(FirstOfBitset(kNarrow, block.size()), kNarrow, outer_.real.data());
  }

  // Queues the lanes of each inner quarter's bitset of partners that are not empty.
  template <int kInnerRows = 0>
  HWY_NOINLINE size_t FindPartners(size_t inner_count) {
    if constexpr (kInnerRows < kMaxQuarterRows) {
      if (inner_rows_ > kInnerRows) return FindPartners<kInnerRows + 1>(inner_count);
    }
    const Narrow real = hn::Load(kNarrow, outer_.real.data());
    Narrow owners = hn::Iota(kNarrow, 0);
    size_t queued = 0;
    for (size_t i = 0; i < inner_count; ++i) {
      const Word quarter = inner_.quarters[i];
      Narrow partners = real;
#pragma GCC unroll 8
      for (int column = 0; column < kInnerRows; ++column) {
        const size_t square = (8 * static_cast<size_t>(column)) + ((quarter >> (4 * column)) & 7);
        partners =
            hn::AndNot(hn::Load(kNarrow, &outer_.attacking[square * kNarrowLanes]), partners);
      }
      const Chosen has_any(kNarrow, hn::Not(IsZero(partners)));
      has_any.Store(partners, &queue_.partners[queued]);
      has_any.Store(owners, &queue_.owners[queued]);
      queued += has_any.count();
      owners = hn::Add(owners, hn::Set(kNarrow, kNarrowLanes));
    }
    return queued;
  }

  // Each round takes one partner from every word. A loop over a word's bits would be mispredicted.
  HWY_NOINLINE void AddHalves(size_t queued) {
    while (queued > 0) {
      const size_t count = queued;
      queued = TakeOnePartnerEach(count);
      buckets_.Add(count, [&](size_t i) FANOUT_INLINE_LAMBDA {
        const size_t inner = pairs_.inner[i];
        const size_t outer = pairs_.outer[i];
        Word bucket = inner_.bucket[inner];
        if (HWY_UNLIKELY(bucket >= kAtLimitSoFar)) {
          const uint32_t zigzag = ZigzagOf(inner_.sides[inner] | outer_.sides[outer]);
          bucket = zigzag > zigzag_limit_ ? kOverLimit
                                          : bucket ^ kAtLimitSoFar ^
                                                (zigzag == zigzag_limit_ ? kAtLimit : kBelowLimit);
        }
        return std::pair(bucket, TwoWordsAt(&inner_.diagonals[2 * inner]) |
                                     TwoWordsAt(&outer_.diagonals[2 * outer]));
      });
    }
  }

  // Returns how many words are still queued.
  HWY_INLINE size_t TakeOnePartnerEach(size_t queued) {
    constexpr int kLaneBits = std::countr_zero(kNarrowLanes);
    hn::StoreU(hn::Zero(kNarrow), kNarrow, &queue_.partners[queued]);
    size_t left = 0;
    for (size_t i = 0; i < queued; i += kNarrowLanes) {
      const Narrow partners = hn::LoadU(kNarrow, &queue_.partners[i]);
      const Narrow owners = hn::LoadU(kNarrow, &queue_.owners[i]);
      const Narrow rest = hn::And(partners, hn::Sub(partners, hn::Set(kNarrow, 1)));
      const Narrow bit = IndexOfBit(hn::Xor(partners, rest));
      hn::StoreU(hn::ShiftRight<kLaneBits>(owners), kNarrow, &pairs_.inner[i]);
      hn::StoreU(
          hn::OrAnd(hn::ShiftLeft<kLaneBits>(bit), owners, hn::Set(kNarrow, kNarrowLanes - 1)),
          kNarrow, &pairs_.outer[i]);
      const Chosen has_more(kNarrow, hn::Not(IsZero(rest)));
      has_more.Store(rest, &queue_.partners[left]);
      has_more.Store(owners, &queue_.owners[left]);
      left += has_more.count();
    }
    return left;
  }

  const Rules& rules_;
  const QuarterTable& table_;
  size_t side_;
  Buckets& buckets_;
  int inner_rows_;
  // The inner rows that an outer piece attacks, in a column that is so far from its own.
  std::array<ByRow, 2 * kRows> attacked_rows_{};

  std::vector<Mask> deals_;  // The columns of each inner quarter.
  uint32_t zigzag_limit_ = kAnyZigzag;
  QuarterColumns inner_columns_{};
  QuarterColumns outer_columns_{};

  struct {
    const Word* quarters;
    QuarterBuffer kept, sides, bucket;
    std::array<Word, 2 * (kMaxQuarters + kSlack)> diagonals;  // Two words for each quarter.
  } inner_{};
  QuarterBuffer outer_buffer_{};
  struct alignas(64) {
    std::array<Word, kBlock> sides;
    std::array<Word, 2 * kBlock> diagonals;
    std::array<Word, 2 * kBlock> attacking;  // A bitset for each inner square.
    std::array<Word, kNarrowLanes> real;
  } outer_{};
  struct {
    std::array<Word, (kMaxQuarters + 1) * kNarrowLanes> partners, owners;
  } queue_{};
  struct {
    std::array<Word, (kMaxQuarters + 1) * kNarrowLanes> inner, outer;
  } pairs_{};
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
