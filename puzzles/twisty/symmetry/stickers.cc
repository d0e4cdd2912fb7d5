#include "twisty/symmetry/stickers.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace fanout::twisty::internal {

std::vector<uint8_t> Permuted(const std::vector<uint8_t>& stickers, const StickerMap& map) {
  std::vector<uint8_t> moved(map.size());
  std::ranges::transform(map, moved.begin(), [&](uint8_t source) { return stickers[source]; });
  return moved;
}

Colouring ColouringBy(const std::vector<size_t>& names) {
  Colouring colouring(names.size());
  uint8_t colours = 0;
  for (size_t sticker = 0; sticker < names.size(); ++sticker) {
    const auto first =
        static_cast<size_t>(std::ranges::find(names, names[sticker]) - names.begin());
    colouring[sticker] = first == sticker ? colours++ : colouring[first];
  }
  return colouring;
}

StickerOrbit::StickerOrbit(const Model& model, const Orbit& orbit)
    : orbit_(&orbit), solved_names_(NamesIn(model.solved)), colouring_(ColouringBy(solved_names_)) {
  for (const Transform& move : model.moves) {
    StickerMap& map = moves_.emplace_back();
    for (const Arrival arrival : orbit.In(move)) {
      const size_t first = (arrival.source - orbit.first) * twists();
      for (size_t twist = 0; twist < twists(); ++twist)
        map.push_back(static_cast<uint8_t>(first + ((twist + arrival.twist) % twists())));
    }
  }
}

std::vector<size_t> StickerOrbit::NamesIn(const Cells& cells) const {
  std::vector<size_t> names;
  for (const Cell cell : orbit_->In(cells)) {
    const size_t told_apart = cell.kind < orbit_->twisted_kinds ? twists() : 1;
    for (size_t twist = 0; twist < twists(); ++twist)
      names.push_back((cell.kind * twists()) + ((cell.twist + twist) % told_apart));
  }
  return names;
}

StickerMap StickerOrbit::Twisting() const {
  StickerMap map;
  for (size_t sticker = 0; sticker < stickers(); ++sticker)
    map.push_back(
        static_cast<uint8_t>(sticker - (sticker % twists()) + ((sticker + 1) % twists())));
  return map;
}

StickerMap StickerOrbit::MapOf(const Cells& cells) const {
  StickerMap map;
  for (const size_t name : NamesIn(cells))
    map.push_back(
        static_cast<uint8_t>(std::ranges::find(solved_names_, name) - solved_names_.begin()));
  return map;
}

// The orders of the pieces, times the twists of each that can be told apart. If the moves keep the
// sum of the twists, they keep it modulo whatever divides all those numbers too.
double StickerOrbit::Arrangements(const Colouring& colouring) const {
  std::array<int, kMostStickers> alike_so_far{};
  double arrangements = 1;
  int sums = orbit_->keeps_twist_sum ? orbit_->twists : 1;
  for (size_t place = 0; place < places(); ++place) {
    const auto own = std::span(colouring).subspan(place * twists(), twists());
    const auto told_apart = static_cast<int>(std::ssize(own) / std::ranges::count(own, own[0]));
    arrangements *=
        static_cast<double>(place + 1) * told_apart / ++alike_so_far[std::ranges::min(own)];
    sums = std::gcd(sums, told_apart);
  }
  return arrangements / sums;
}

}  // namespace fanout::twisty::internal
