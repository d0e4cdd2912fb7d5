// A quarter is k pieces on k neighbouring rows, in k given columns, with none attacking another.
// It is one word: a nibble for each of the columns, from the left, with the row of its piece.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <span>
#include <vector>

#include <hwy/cache_control.h>

#include "queens/board.h"
#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

inline constexpr int kMaxQuarterRows = 7;
inline constexpr size_t kMaxQuarters = 5040;  // 7!

using QuarterBuffer = std::array<Word, kMaxQuarters + kSlack>;

// The quarters of a set of columns depend only on the gaps between them. And on six rows, no piece
// attacks six columns away, so all wider gaps are alike. That leaves few enough sets to tabulate.
class QuarterTable {
 public:
  // For quarters of up to so many rows.
  QuarterTable(const Rules& rules, int rows) {
    for (int row = 0; row < kMaxQuarterRows; ++row) {
      for (int across = 0; across < rules.size(); ++across) {
        const auto row_above = [&](int up) {
          return static_cast<uint64_t>(up <= row ? row - up : kNoRow);
        };
        const bool by_knight = rules.has_knight_moves() && across <= 2;
        attacked_rows_[static_cast<size_t>(row)][static_cast<size_t>(across)] =
            row_above(across) | (row_above(by_knight ? 3 - across : kMaxSize) << kWordBits);
      }
    }
    Append(0, std::array{Word{0}});  // The one quarter of no columns, and that of any one column.
    std::vector<Mask> sets{1};
    QuarterBuffer buffer;
    for (size_t next = 0; next < sets.size(); ++next) {
      if (std::popcount(sets[next]) >= std::min(rows, kTabulatedRows)) break;
      const int last = static_cast<int>(std::bit_width(sets[next])) - 1;
      for (int column = last + 1; column <= last + kTabulatedRows && column < rules.size();
           ++column) {
        const Mask columns = sets.emplace_back(sets[next] | Bit(column));
        Append(columns, AddLastRow(columns, columns, buffer));
      }
    }
  }

  // Seven rows are worked out, in `buffer`.
  std::span<const Word> QuartersOf(Mask columns, QuarterBuffer& buffer) const {
    return std::popcount(columns) <= kTabulatedRows ? Find(columns)
                                                    : AddLastRow(columns, columns, buffer);
  }

  // The quarters whose last row has its piece in one of the `last` columns. The other pieces are a
  // quarter that it spares.
  HWY_NOINLINE std::span<const Word> AddLastRow(Mask columns, Mask last,
                                                QuarterBuffer& buffer) const {
    const int row = std::popcount(columns) - 1;
    size_t size = 0;
    for (const int column : SetBits(last)) {
      uint64_t attacked = (uint64_t{kNoRows} << kWordBits) | kNoRows;
      int shift = 0;
      for (const int other : SetBits(columns ^ Bit(column))) {
        const uint64_t rows =
            attacked_rows_[static_cast<size_t>(row)][static_cast<size_t>(std::abs(other - column))];
        attacked ^= (rows ^ 0x700000007) << std::exchange(shift, shift + 4);
      }
      const int own_shift = 4 * std::popcount(columns & (Bit(column) - 1));
      const Words before = hn::Set(kWords, LowBits(own_shift));
      const Words piece = hn::Set(kWords, static_cast<Word>(row) << own_shift);
      const std::span<const Word> others = Find(columns ^ Bit(column));
      for (size_t i = 0; i < others.size(); i += kWordLanes) {
        const Words quarters = hn::LoadU(kWords, others.data() + i);
        const Chosen is_spared(kWords,
                               DiffersInEveryNibble(quarters, static_cast<Word>(attacked),
                                                    static_cast<Word>(attacked >> kWordBits)));
        const Words after = hn::ShiftLeft<4>(hn::AndNot(before, quarters));
        is_spared.Store(hn::OrAnd(hn::Or(after, piece), before, quarters), &buffer[size]);
        size += is_spared.count();
      }
    }
    return {buffer.data(), size};
  }

  // The table is too large for the nearer caches.
  HWY_INLINE void Prefetch(Mask columns) const {
    if (std::popcount(columns) > kTabulatedRows) return;
    const std::span<const Word> quarters = Find(columns);
    for (size_t i = 0; i < quarters.size(); i += 16) hwy::Prefetch(&quarters[i]);
  }

 private:
  static constexpr int kTabulatedRows = 6;
  static constexpr size_t kSets = 1 + 6 + 36 + 216 + 1296 + 7776;

  static constexpr int kNoRow = 7;
  static constexpr Word kNoRows = 0x77777777;

  struct List {
    uint32_t first = 0;
    uint32_t size = 0;
  };

  // The gaps, as digits from 1 to 6.
  static size_t IndexOf(Mask columns) {
    size_t index = 0;
    int last = std::countr_zero(columns);
    for (const int column : SetBits(columns & (columns - 1))) {
      index =
          (index * kTabulatedRows) + static_cast<size_t>(std::min(column - last, kTabulatedRows));
      last = column;
    }
    return index;
  }

  void Append(Mask columns, std::span<const Word> quarters) {
    lists_[IndexOf(columns)] = {static_cast<uint32_t>(words_.size()),
                                static_cast<uint32_t>(quarters.size())};
    words_.insert(words_.end(), quarters.begin(), quarters.end());
    words_.insert(words_.end(), kWordLanes, kNoRows);  // AddLastRow() takes these as attacked.
  }

  std::span<const Word> Find(Mask columns) const {
    const List list = lists_[IndexOf(columns)];
    return {&words_[list.first], list.size};
  }

  // Nibbles are below 8, so adding 7 to a difference sets its top bit unless it is zero.
  HWY_INLINE static hn::Mask<WordTag> DiffersInEveryNibble(Words quarters, Word one, Word other) {
    const Words sevens = hn::Set(kWords, 0x77777777);
    const Words tops = hn::And(hn::Add(hn::Xor(quarters, hn::Set(kWords, one)), sevens),
                               hn::Add(hn::Xor(quarters, hn::Set(kWords, other)), sevens));
    return IsZero(hn::AndNot(tops, hn::Set(kWords, 0x88888888)));
  }

  // The rows that a piece on the last row attacks in a column so far away: the low word has the
  // one on its diagonal, and the high word the one that is a knight's move away.
  std::array<std::array<uint64_t, kRows>, kMaxQuarterRows> attacked_rows_{};
  std::vector<Word> words_;
  std::array<List, kSets> lists_{};
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
