// Numbers a plan's positions up to symmetry, and makes moves on those numbers.
//
// A kept symmetry takes a position to one whose first part is the least of its class. That class is
// the *row*, and the other parts of the same image are the *column*. From then on the image stands
// for the position, and makes its moves under their new names.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "twisty/symmetry/columns.h"
#include "twisty/symmetry/plans.h"

namespace fanout::twisty::internal {

struct SymmetricRank {
  uint32_t row : 24;
  uint32_t symmetry : 8;  // That takes the position to its image.
  Column column;
};

class SymmetricRanks {
 public:
  static constexpr uint32_t kMostInPart = 1 << 24;

  // A row, and which of the kept symmetries leads there.
  struct RowStep {
    uint32_t row : 24;
    uint32_t kept : 8;
  };

  // Throws StoppedAtLimit.
  SymmetricRanks(const SymmetricPlan& plan, TableWork& work);

  const SymmetricPlan& plan() const { return plan_; }
  size_t moves() const { return moves_; }
  size_t rows() const { return steps_.size() / moves_; }
  const Columns& columns() const { return columns_; }

  // Nothing for a position that cannot be reached. The solved one has row 0 and column 0.
  std::optional<SymmetricRank> Find(const Cells& cells, size_t view) const;

  RowStep RowAfter(size_t row, size_t move) const { return steps_[(row * moves_) + move]; }

  [[gnu::always_inline]] void PrefetchRow(size_t row) const {
    __builtin_prefetch(&steps_[row * moves_]);
    __builtin_prefetch(&steps_[((row + 1) * moves_) - 1]);
  }

  SymmetricRank After(SymmetricRank rank, size_t move) const {
    const size_t renamed = renamed_[(rank.symmetry * moves_) + move];
    return ImageOf(RowAfter(rank.row, renamed), columns_.AfterMove(rank.column, renamed),
                   rank.symmetry);
  }

 private:
  SymmetricRank ImageOf(RowStep step, Column column, size_t symmetry) const {
    return {step.row, products_[(symmetry * kept_) + step.kept], columns_.Image(column, step.kept)};
  }

  void FindClasses(TableWork& work);

  SymmetricPlan plan_;
  size_t moves_;
  size_t kept_;
  std::vector<uint16_t> renamed_;  // By symmetry, then move.
  std::vector<uint8_t> products_;  // By symmetry, then kept symmetry.
  std::vector<Coordinate> parts_;
  Columns columns_;
  std::vector<RowStep> classes_;  // By the first part.
  std::vector<RowStep> steps_;    // By row, then move.
};

}  // namespace fanout::twisty::internal
