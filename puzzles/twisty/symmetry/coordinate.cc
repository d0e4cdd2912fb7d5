#include "twisty/symmetry/coordinate.h"

#include <algorithm>
#include <cmath>

namespace fanout::twisty::internal {
namespace {

// A place's first sticker tells the colours of its others, since twisting keeps the colouring.
uint64_t KeyOfColours(size_t stickers, size_t twists, uint64_t colours, auto colour_at) {
  uint64_t key = 0;
  for (size_t sticker = 0; sticker < stickers; sticker += twists)
    key = (key * colours) + colour_at(sticker);
  return key;
}

}  // namespace

bool Coordinate::CanNumber(const StickerOrbit& orbit, const Colouring& colouring) {
  return std::pow(std::ranges::max(colouring) + 1, orbit.places()) < 0x1p63;
}

double Coordinate::BytesForEach(const StickerOrbit& orbit, size_t symmetries) {
  constexpr size_t kBytesInMap = 40;
  return static_cast<double>(orbit.stickers() + kBytesInMap +
                             (sizeof(uint32_t) * (orbit.moves().size() + symmetries)));
}

Coordinate::Coordinate(const StickerOrbit& orbit, const Colouring& colouring,
                       std::span<const Symmetry* const> symmetries, TableWork& work)
    : moves_(orbit.moves().size()),
      symmetries_(symmetries.size()),
      twists_(orbit.twists()),
      colours_(std::ranges::max(colouring) + 1U) {
  constexpr size_t kNumbersPerPoll = 4096;
  const auto most = static_cast<size_t>(std::llround(orbit.Arrangements(colouring)));
  const size_t stickers = orbit.stickers();
  numbers_.reserve(most);
  after_ = TableArray<uint32_t>(most * moves_);
  const TableArray<uint8_t> arrangements(most * stickers);
  std::ranges::copy(colouring, &arrangements[0]);
  numbers_.emplace(
      KeyOfColours(stickers, twists_, colours_, [&](size_t at) { return colouring[at]; }), 0);
  std::vector<uint64_t> keys(moves_);
  for (size_t number = 0; number < size(); ++number) {
    if (number % kNumbersPerPoll == 0) work.Poll();
    const uint8_t* const own = &arrangements[number * stickers];
    for (size_t move = 0; move < moves_; ++move) {
      const uint8_t* const map = orbit.moves()[move].data();
      keys[move] =
          KeyOfColours(stickers, twists_, colours_, [&](size_t at) { return own[map[at]]; });
      numbers_.prefetch(keys[move]);
    }
    for (size_t move = 0; move < moves_; ++move) {
      const auto [entry, is_new] = numbers_.try_emplace(keys[move], size());
      after_[(number * moves_) + move] = entry->second;
      if (!is_new) continue;
      std::ranges::transform(orbit.moves()[move], &arrangements[entry->second * stickers],
                             [own](uint8_t source) { return own[source]; });
    }
  }

  // The image of where a move leads is where the renamed move leads from the image.
  images_ = TableArray<uint32_t>(size() * symmetries_);
  std::fill_n(&images_[0], symmetries_, 0);
  for (size_t number = 0, next = 1; next < size(); ++number) {
    if (number % kNumbersPerPoll == 0) work.Poll();
    for (size_t move = 0; move < moves_; ++move) {
      if (AfterMove(number, move) != next) continue;
      for (size_t i = 0; i < symmetries_; ++i)
        images_[(next * symmetries_) + i] =
            AfterMove(Image(number, i), symmetries[i]->renamed[move]);
      ++next;
    }
  }
}

std::optional<uint32_t> Coordinate::Find(const std::vector<uint8_t>& colours) const {
  const auto entry = numbers_.find(
      KeyOfColours(colours.size(), twists_, colours_, [&](size_t at) { return colours[at]; }));
  return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace fanout::twisty::internal
