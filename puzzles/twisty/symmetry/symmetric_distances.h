// Each entry's distance from the solved one, modulo 3, in two bits. A move changes a distance by at
// most one, so that is enough to follow it from move to move (Cooperman and Finkelstein, 1992).
//
// The search ends once it has reached half of the entries. The rest are marked as *further*: nearly
// all of them are just one move further, and that last layer would cost as much as any.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "twisty/symmetry/symmetric_ranks.h"

namespace fanout::twisty::internal {

class SymmetricDistances {
 public:
  static constexpr size_t kWordsInLine = 4;
  static constexpr size_t kColumnsInLine = 64 * kWordsInLine;
  static constexpr unsigned kFurther = 3;
  static constexpr size_t kEntriesPerListed = 96;  // Only so thin a layer is kept as a list.
  static constexpr double kBytesToBuildEntry = 0.25 + (4.0 / kEntriesPerListed);

  // A cache line. Neighbouring columns are in neighbouring words.
  struct Line {
    unsigned At(size_t column) const {
      const size_t word = column % kWordsInLine;
      const size_t bit = column / kWordsInLine % 64;
      return static_cast<unsigned>(((low[word] >> bit) & 1) | (((high[word] >> bit) & 1) << 1));
    }

    // For the entries of a word that are further.
    void Set(size_t word, uint64_t entries, unsigned residue) {
      low[word] &= residue == 1 ? ~uint64_t{0} : ~entries;
      high[word] &= residue == 2 ? ~uint64_t{0} : ~entries;
    }

    std::array<uint64_t, kWordsInLine> low;
    std::array<uint64_t, kWordsInLine> high;
  };

  // With `rules`, it uses the cache. Throws StoppedAtLimit.
  SymmetricDistances(const SymmetricRanks& ranks, const std::string& rules, TableWork& work);

  // It is a line's number times kColumnsInLine, and the column's place in the line.
  size_t EntryOf(SymmetricRank rank) const {
    return (rank.row * lines_in_row_ * kColumnsInLine) + columns_.IndexOf(rank.column);
  }
  const Line& LineOf(size_t entry) const { return lines_[entry / kColumnsInLine]; }
  unsigned ResidueOf(SymmetricRank rank) const {
    const size_t entry = EntryOf(rank);
    return LineOf(entry).At(entry);
  }

  // The least distance of an entry that is further. A line after the last row holds it.
  int further() const { return static_cast<int>(lines_.all().back().low[0]); }

 private:
  class Builder;

  const Columns& columns_;
  size_t lines_in_row_;
  TableArray<Line> lines_;
};

}  // namespace fanout::twisty::internal
