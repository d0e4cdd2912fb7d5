// A 3x3x3 cube as the letters of its 54 stickers, which are all that one has of a real cube. The
// faces are in the order U R F D L B, and each is read in rows, as in Kociemba's solver.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "twisty/rules/definition.h"

namespace fanout::twisty::internal {

// Two signs of stickers. The words of the first are too long to be moves that are run together.
bool AreLongWordsOfLetters(std::string_view text);
bool AreNineOfSixLetters(std::string_view text);

class CubeStickers {
 public:
  static constexpr size_t kCount = 54;

  // A place of the file, and one of its orientations.
  struct Spot {
    size_t place;
    int twist;

    bool operator==(const Spot&) const = default;
  };

  // Nothing unless the moves U, R, F, D, L and B turn a cube's corners and edges, and a search by
  // the file's moves changes no more. However the file numbers its pieces, those six say which is
  // where.
  static std::optional<CubeStickers> Of(const Definition& definition);

  // Any six letters will do, since the centres say which is which. Throws std::invalid_argument.
  Position Read(std::string_view text) const;

 private:
  explicit CubeStickers(const Definition& definition) : definition_(&definition) {}

  bool FindSpots(size_t sticker, const PieceSet& set);
  bool FindSpotsFrom(size_t sticker, Spot spot);
  Arrival ArrivalAt(size_t sticker, std::string_view faces) const;

  const Definition* definition_;
  std::array<Transform, 6> turns_;
  std::array<std::optional<Spot>, kCount> spots_;  // But for the centres.
};

}  // namespace fanout::twisty::internal
