// The columns of a symmetric table, as pairs of two small coordinates, such as which corners are in
// the top layer and how all are twisted. The tables of one large coordinate would miss the cache
// twice for every lookup in the table itself.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "twisty/symmetry/coordinate.h"

namespace fanout::twisty::internal {

using Column = std::array<uint16_t, 2>;

class Columns {
 public:
  static constexpr size_t kMostInFactor = size_t{1} << 16;

  Columns() = default;
  Columns(const Coordinate& first, const Coordinate& second)
      : factors_{Factor(first), Factor(second)},
        moves_(first.moves()),
        symmetries_(first.symmetries()),
        second_size_(second.size()),
        size_(first.size() * second.size()) {}

  uint32_t size() const { return size_; }
  uint32_t IndexOf(Column column) const { return (column[0] * second_size_) + column[1]; }

  Column AfterMove(Column column, size_t move) const {
    return {factors_[0].after[(column[0] * moves_) + move],
            factors_[1].after[(column[1] * moves_) + move]};
  }
  Column Image(Column column, size_t symmetry) const {
    return {factors_[0].images[(column[0] * symmetries_) + symmetry],
            factors_[1].images[(column[1] * symmetries_) + symmetry]};
  }

  // For each column in turn, the index of the image of where the move takes it.
  void ListImagesAfter(size_t move, size_t symmetry, uint32_t* __restrict indices) const {
    for (size_t second = 0; second < second_size_; ++second)
      indices[second] = Image(AfterMove({0, static_cast<uint16_t>(second)}, move), symmetry)[1];
    for (size_t first = size_ / second_size_; first-- > 0;) {
      const uint32_t start =
          Image(AfterMove({static_cast<uint16_t>(first), 0}, move), symmetry)[0] * second_size_;
      for (size_t second = 0; second < second_size_; ++second)
        indices[(first * second_size_) + second] = start + indices[second];
    }
  }

 private:
  struct Factor {
    Factor() = default;
    explicit Factor(const Coordinate& coordinate) {
      for (size_t number = 0; number < coordinate.size(); ++number) {
        for (size_t move = 0; move < coordinate.moves(); ++move)
          after.push_back(static_cast<uint16_t>(coordinate.AfterMove(number, move)));
        for (size_t i = 0; i < coordinate.symmetries(); ++i)
          images.push_back(static_cast<uint16_t>(coordinate.Image(number, i)));
      }
    }

    std::vector<uint16_t> after;
    std::vector<uint16_t> images;
  };

  std::array<Factor, 2> factors_;
  size_t moves_ = 0;
  size_t symmetries_ = 0;
  uint32_t second_size_ = 0;
  uint32_t size_ = 0;
};

}  // namespace fanout::twisty::internal
