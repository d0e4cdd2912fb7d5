// The two mirrors map a unit onto other units, so only one of those is counted.
//
// The transpose does not, since it turns the top half's columns into the left half's rows. So each
// board is given a grade, which no mirror changes, and which for the transposed board can be read
// off the unit alone. Of a board and its transpose, the one with the lower grade is counted twice;
// if they tie, each is counted once. Both grades below filter each half's list by itself.
//   - On an odd board, the grade is how near the middle column's piece is to the centre. That of
//     the transpose is the same for the middle row's piece. Only the centre square ties, since two
//     pieces equally far from it would share a diagonal.
//   - On an even board, the grade is how the pieces zigzag between left and right, as unit.h says.
//     That of the transpose is how the columns zigzag between the top half and the bottom half.
#include "queens/join/numbering.h"

#include <algorithm>
#include <cmath>

namespace fanout::queens::internal {
namespace {

// Each step can be undone, so this is a permutation. Checkpoints depend on it.
uint64_t Shuffled(uint64_t number, int bits) {
  const uint64_t mask = (uint64_t{1} << bits) - 1;
  for (int round = 0; round < 3; ++round) {
    number = ((number + 1) * 0x9E3779B97F4A7C15) & mask;
    number ^= number >> ((bits / 2) + 1);
  }
  return number;
}

}  // namespace

JoinNumbering::JoinNumbering(const Rules& rules, Middles middles)
    : rules_(rules),
      size_(rules.size()),
      half_(size_ / 2),
      column_bits_(size_ - 1),
      middle_bits_(size_ % 2 == 1 && middles == Middles::kOne
                       ? static_cast<int>(std::bit_width(static_cast<Mask>(half_)))
                       : 0),
      centre_(size_ % 2 == 1 ? Bit(half_) : 0) {}

std::optional<JoinNumbering::Columns> JoinNumbering::ColumnsOf(uint64_t number) const {
  const uint64_t choices = Shuffled(number, number_bits());
  const auto from_centre = static_cast<int>(choices >> column_bits_);
  const Mask others = static_cast<Mask>(choices) & LowBits(column_bits_);
  if (std::popcount(others) != half_ || from_centre > half_) return std::nullopt;

  // One mirror keeps a central column out of the top half. The other keeps the middle row's piece
  // on the left, if there is one off the centre.
  const Mask top = (others & LowBits(half_)) | ((others & ~LowBits(half_)) << 1);
  if (centre_ == 0) return MirrorWeight(top) > 0 ? std::optional(Columns{top, 0}) : std::nullopt;
  Mask middles = (LowBits(half_) & ~top) | (MirrorWeight(top) > 0 ? centre_ : 0);
  if (middle_bits_ > 0) middles &= centre_ >> from_centre;
  return middles != 0 ? std::optional(Columns{top, middles}) : std::nullopt;
}

// For boards with no middle piece, or with one on the centre: how many sets of columns the mirrors
// make of the top half's, if that is the first of them; otherwise 0.
uint64_t JoinNumbering::MirrorWeight(Mask top) const {
  const Mask bottom = LowBits(size_) ^ top ^ centre_;
  const std::array<Mask, 4> images{top, bottom, Mirrored(top, size_), Mirrored(bottom, size_)};
  const auto comes_before = [&](Mask image) { return image < top && !Has(image, half_); };
  if (std::ranges::any_of(images, comes_before)) return 0;
  return static_cast<uint64_t>(std::ssize(images) / std::ranges::count(images, top));
}

WeightedUnit JoinNumbering::At(uint64_t number) const {
  const auto [top, middles] = ColumnsOf(number).value();
  const Rows open = rules_.EmptyBoard().open;
  const uint64_t mirrors = MirrorWeight(top);
  if (centre_ != 0) return {{open, top, middles}, {kTransforms, mirrors}};
  const bool middle_zigzags = Has(top, half_ - 1) != Has(top, half_);
  return {{open, top, 0, ZigzagOfColumns(top), middle_zigzags}, {2 * mirrors, mirrors}};
}

double JoinNumbering::Cost(uint64_t number) const {
  const auto [top, middles] = ColumnsOf(number).value();
  const Mask others = LowBits(size_) ^ top;
  if (centre_ == 0) {
    const double share_of_zigzags = (ZigzagOfColumns(top) + 1.0) / Bit(kFirstSideBit + 1);
    return CostOfHalves(top, others, share_of_zigzags * share_of_zigzags);
  }
  double cost = 0;
  for (const int middle : SetBits(middles))
    cost += CostOfHalves(top, others ^ Bit(middle), 1 - ((half_ - middle) / (half_ + 1.0)));
  return cost;
}

// The closer together a half's columns are, the more of its pieces attack each other. The form
// was fitted to timings, which it tells to within about a third.
double JoinNumbering::CostOfHalves(Mask top, Mask bottom, double share_kept) const {
  int attacks = 0;
  for (int across = 1; across < half_; ++across) {
    const int pairs =
        std::popcount(top & (top >> across)) + std::popcount(bottom & (bottom >> across));
    const bool by_knight = rules_.has_knight_moves() && across <= 2;
    attacks += pairs * ((half_ - across) + (by_knight ? half_ - 3 + across : 0));
  }
  const double chance_of_attack = 2.0 / std::max(half_ * (half_ - 1), 1);
  return std::exp(-attacks * chance_of_attack) * std::sqrt(share_kept + 0.1);
}

uint32_t JoinNumbering::ZigzagOfColumns(Mask top) const {
  Sides left = 0;
  Sides right = 0;
  for (int from_middle = 0; from_middle < half_; ++from_middle) {
    left |= SideBit(from_middle, !Has(top, half_ - 1 - from_middle));
    right |= SideBit(from_middle, !Has(top, size_ - half_ + from_middle));
  }
  return std::max(ZigzagOf(left), ZigzagOf(right));
}

}  // namespace fanout::queens::internal
