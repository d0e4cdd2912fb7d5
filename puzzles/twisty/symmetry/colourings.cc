#include "twisty/symmetry/colourings.h"

#include <algorithm>
#include <span>
#include <utility>

#include <absl/container/flat_hash_set.h>

namespace fanout::twisty::internal {
namespace {

// Returns whether they differed. The colours stay numbered in order of appearance.
bool MergeColours(Colouring& colouring, size_t sticker, size_t other) {
  const uint8_t kept = std::min(colouring[sticker], colouring[other]);
  const uint8_t dropped = std::max(colouring[sticker], colouring[other]);
  if (kept == dropped) return false;
  for (uint8_t& colour : colouring)
    colour = colour == dropped ? kept : static_cast<uint8_t>(colour - (colour > dropped ? 1 : 0));
  return true;
}

using StickerPairs = std::vector<std::pair<size_t, size_t>>;

// Merges the pair's colours, and all that the maps then require. Returns the pairs that it took.
StickerPairs MergeAndKeep(Colouring& colouring, size_t sticker, size_t other,
                          std::span<const StickerMap> maps) {
  StickerPairs merged;
  if (MergeColours(colouring, sticker, other)) merged.emplace_back(sticker, other);
  for (size_t next = 0; next < merged.size(); ++next) {
    const auto [first, second] = merged[next];
    for (const StickerMap& map : maps) {
      if (MergeColours(colouring, map[first], map[second]))
        merged.emplace_back(map[first], map[second]);
    }
  }
  return merged;
}

}  // namespace

// Each is what some single pairs require, all together.
std::vector<Colouring> CoarserColourings(const StickerOrbit& orbit, std::vector<StickerMap> maps,
                                         int64_t& steps) {
  maps.push_back(orbit.Twisting());
  absl::flat_hash_set<Colouring> known{orbit.colouring()};
  std::vector<Colouring> all{orbit.colouring()};
  std::vector<StickerPairs> merges;
  // Twisting takes any pair to one that begins with a place's first sticker.
  for (size_t sticker = 0; sticker < orbit.stickers() && steps > 0; sticker += orbit.twists()) {
    steps -= static_cast<int64_t>(orbit.stickers());
    for (size_t other = sticker + 1; other < orbit.stickers(); ++other) {
      Colouring colouring = orbit.colouring();
      StickerPairs merged = MergeAndKeep(colouring, sticker, other, maps);
      if (!known.insert(colouring).second) continue;
      all.push_back(std::move(colouring));
      merges.push_back(std::move(merged));
    }
  }
  for (size_t next = 1; next < all.size() && steps > 0; ++next) {
    steps -= std::ssize(merges);
    for (const StickerPairs& merge : merges) {
      Colouring colouring = all[next];
      for (const auto& [sticker, other] : merge) MergeColours(colouring, sticker, other);
      if (known.insert(colouring).second) all.push_back(std::move(colouring));
    }
  }
  return all;
}

Colouring JointColouring(const Colouring& one, const Colouring& other) {
  std::vector<size_t> names(one.size());
  for (size_t sticker = 0; sticker < names.size(); ++sticker)
    names[sticker] = (one[sticker] * kMostStickers) + other[sticker];
  return ColouringBy(names);
}

}  // namespace fanout::twisty::internal
