// It tries each move as the image of each generator. A symmetry keeps the lengths of the cycles of
// any product of moves, which rules out nearly all. The moves join all of an orbit's stickers, so
// for what is left, one sticker's image decides the others'.
#include "twisty/symmetry/symmetries.h"

#include <algorithm>
#include <bitset>
#include <initializer_list>
#include <map>
#include <numeric>
#include <optional>

#include <absl/container/flat_hash_map.h>

namespace fanout::twisty::internal {
namespace {

using TwoMaps = std::array<StickerMap, 2>;

StickerMap IdentityOn(const StickerOrbit& orbit) {
  StickerMap map(orbit.stickers());
  std::iota(map.begin(), map.end(), uint8_t{0});
  return map;
}

class SymmetryFinder {
 public:
  SymmetryFinder(const TwoOrbits& orbits, int64_t& steps) : orbits_(orbits), steps_(steps) {
    const TwoMaps identity{IdentityOn(orbits[0]), IdentityOn(orbits[1])};
    for (size_t move = 0; move < orbits[0].moves().size(); ++move) {
      if (move_by_maps_.emplace(MapsOf(move), move).second) distinct_moves_.push_back(move);
    }
    std::bitset<kMostMoves> is_power;
    for (const size_t move : distinct_moves_) {
      if (is_power[move]) continue;
      generators_.push_back(move);
      TwoMaps power = MapsOf(move);
      for (size_t turns = 0; turns < kMostMoves && power != identity; ++turns) {
        if (const auto known = move_by_maps_.find(power); known != move_by_maps_.end())
          is_power.set(known->second);
        for (size_t i = 0; i < 2; ++i) power[i] = Permuted(power[i], orbits[i].moves()[move]);
      }
    }
    found_.push_back(WithImages(identity).value());
  }

  std::vector<Symmetry> Find() {
    if (!TryNextGenerator()) found_.resize(1);
    return std::move(found_);
  }

 private:
  TwoMaps MapsOf(size_t move) const { return {orbits_[0].moves()[move], orbits_[1].moves()[move]}; }

  // Returns false to give up.
  bool TryNextGenerator() {
    if (images_.size() == generators_.size()) {
      if (images_ != generators_) AddIfSymmetry();
      return found_.size() <= Symmetries::kMost;
    }
    for (const size_t move : distinct_moves_) {
      images_.push_back(move);
      if (steps_ <= 0 || (LastImageFits() && !TryNextGenerator())) return false;
      images_.pop_back();
    }
    return true;
  }

  bool LastImageFits() {
    const auto fits = [&](auto... word) {
      return ShapeOf({generators_[word]...}) == ShapeOf({images_[word]...});
    };
    const size_t last = images_.size() - 1;
    if (!fits(last)) return false;
    for (size_t one = 0; one < last; ++one) {
      if (!fits(one, last)) return false;
    }
    for (size_t one = 0; one < last; ++one) {
      for (size_t other = 0; other < one; ++other) {
        if (!fits(other, one, last)) return false;
      }
    }
    return true;
  }

  // The same for products whose cycles have the same lengths. To confuse others costs only time.
  uint64_t ShapeOf(std::initializer_list<size_t> word) {
    --steps_;
    uint64_t shape = 0;
    for (const StickerOrbit& orbit : orbits_) {
      std::bitset<kMostStickers> is_seen;
      shape <<= 32;
      for (size_t first = 0; first < orbit.stickers(); ++first) {
        uint64_t length = 0;
        for (size_t sticker = first; !is_seen[sticker]; ++length) {
          is_seen.set(sticker);
          for (const size_t move : word) sticker = orbit.moves()[move][sticker];
        }
        shape += length * length * length;
      }
    }
    return shape;
  }

  void AddIfSymmetry() {
    TwoMaps images;
    for (size_t i = 0; i < 2; ++i) {
      for (size_t image = 0; image < orbits_[i].stickers() && images[i].empty(); ++image)
        images[i] = ImagesFrom(orbits_[i], static_cast<uint8_t>(image));
      if (images[i].empty()) return;
    }
    if (std::optional<Symmetry> symmetry = WithImages(images))
      found_.push_back(*std::move(symmetry));
  }

  // Of every sticker, given that of the first; or empty if the moves or the colours are in the way.
  StickerMap ImagesFrom(const StickerOrbit& orbit, uint8_t first_image) const {
    StickerMap images(orbit.stickers(), kMostStickers);
    images[0] = first_image;
    std::vector<uint8_t> reached{0};
    for (size_t next = 0; next < reached.size(); ++next) {
      for (size_t i = 0; i < generators_.size(); ++i) {
        const uint8_t sticker = orbit.moves()[generators_[i]][reached[next]];
        const uint8_t image = orbit.moves()[images_[i]][images[reached[next]]];
        if (images[sticker] == image) continue;
        if (images[sticker] != kMostStickers) return {};
        images[sticker] = image;
        reached.push_back(sticker);
      }
    }
    if (!std::ranges::is_permutation(images, IdentityOn(orbit))) return {};
    const Colouring colours = Permuted(orbit.colouring(), images);
    return ColouringBy({colours.begin(), colours.end()}) == orbit.colouring() ? images
                                                                              : StickerMap();
  }

  std::optional<Symmetry> WithImages(const TwoMaps& images) const {
    Symmetry symmetry{images, {}};
    for (size_t move = 0; move < orbits_[0].moves().size(); ++move) {
      TwoMaps renamed = images;
      for (size_t i = 0; i < 2; ++i) {
        for (size_t sticker = 0; sticker < images[i].size(); ++sticker)
          renamed[i][images[i][sticker]] = images[i][orbits_[i].moves()[move][sticker]];
      }
      const auto known = move_by_maps_.find(renamed);
      if (known == move_by_maps_.end()) return std::nullopt;
      symmetry.renamed.push_back(static_cast<uint16_t>(known->second));
    }
    return symmetry;
  }

  const TwoOrbits& orbits_;
  int64_t& steps_;
  absl::flat_hash_map<TwoMaps, size_t> move_by_maps_;
  std::vector<size_t> distinct_moves_;
  std::vector<size_t> generators_;  // Every other move is a power of one.
  std::vector<size_t> images_;      // Of the first few.
  std::vector<Symmetry> found_;
};

}  // namespace

// Two that rename the moves alike do the same to every position that can be reached.
Symmetries::Symmetries(const TwoOrbits& orbits, int64_t& steps)
    : all(SymmetryFinder(orbits, steps).Find()) {
  std::map<std::vector<uint16_t>, size_t> by_renaming;
  for (const Symmetry& symmetry : all) by_renaming.emplace(symmetry.renamed, by_renaming.size());
  for (const Symmetry& first : all) {
    for (const Symmetry& second : all) {
      std::vector<uint16_t> renamed = first.renamed;
      for (uint16_t& move : renamed) move = second.renamed[move];
      products.push_back(static_cast<uint8_t>(by_renaming.at(renamed)));
    }
  }
}

}  // namespace fanout::twisty::internal
