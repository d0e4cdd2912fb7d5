// An orbit as stickers, one for each twist of each place. A move then only permutes, and to take
// pieces to be alike, or to ignore their twists, is to give stickers the same colour.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "twisty/model/model.h"

namespace fanout::twisty::internal {

inline constexpr size_t kMostStickers = 255;

// For each sticker, the one that comes to its spot.
using StickerMap = std::vector<uint8_t>;

// For each sticker of the solved position, its colour. They are numbered in order of appearance.
using Colouring = std::vector<uint8_t>;

// `map` applied to `stickers`, which may be a map too.
std::vector<uint8_t> Permuted(const std::vector<uint8_t>& stickers, const StickerMap& map);

// Stickers have the same colour if they have the same name.
Colouring ColouringBy(const std::vector<size_t>& names);

class StickerOrbit {
 public:
  // It must have no more than kMostStickers.
  StickerOrbit(const Model& model, const Orbit& orbit);

  size_t places() const { return orbit_->size; }
  size_t twists() const { return static_cast<size_t>(orbit_->twists); }
  size_t stickers() const { return places() * twists(); }
  const std::vector<StickerMap>& moves() const { return moves_; }

  // The puzzle's own.
  const Colouring& colouring() const { return colouring_; }

  // It twists every piece in its place.
  StickerMap Twisting() const;

  // What takes the solved position to this one. Of identical stickers, it names the first.
  StickerMap MapOf(const Cells& cells) const;

  // No fewer than the moves can reach. The colouring must be one that Twisting() keeps.
  double Arrangements(const Colouring& colouring) const;

 private:
  std::vector<size_t> NamesIn(const Cells& cells) const;

  const Orbit* orbit_;
  std::vector<size_t> solved_names_;
  Colouring colouring_;
  std::vector<StickerMap> moves_;
};

}  // namespace fanout::twisty::internal
