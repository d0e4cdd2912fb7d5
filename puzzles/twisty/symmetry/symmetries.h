// Finds the symmetries of two orbits from the moves alone, so that a file need not list them, and
// so that mirror images count too, which no move can make. A cube has 48.
//
// A *symmetry* permutes the stickers so that every move becomes a move, and identical stickers stay
// identical. It renames the moves of a solution, so it keeps the distance from the solved position.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "twisty/symmetry/stickers.h"

namespace fanout::twisty::internal {

using TwoOrbits = std::array<StickerOrbit, 2>;

struct Symmetry {
  std::array<StickerMap, 2> images;  // For each orbit, where it takes each sticker.
  std::vector<uint16_t> renamed;     // For each move. Of several that do the same here, the first.
};

struct Symmetries {
  static constexpr size_t kMost = 256;

  // It has only the identity if there are too many, or if it uses up its `steps`.
  Symmetries(const TwoOrbits& orbits, int64_t& steps);

  size_t Then(size_t first, size_t second) const { return products[(first * all.size()) + second]; }

  std::vector<Symmetry> all;  // The identity is the first.
  std::vector<uint8_t> products;
};

}  // namespace fanout::twisty::internal
