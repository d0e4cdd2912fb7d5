// What a move, or any sequence of moves, does to a puzzle's places.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "fanout/twisty.h"

namespace fanout::twisty::internal {

// How a piece comes to one place.
struct Arrival {
  uint16_t source;
  uint8_t twist;
  uint8_t orientations;  // That the twist is counted modulo.

  bool operator==(const Arrival&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Arrival arrival) {
    return Hash::combine(std::move(hash), arrival.source, arrival.twist);
  }
};

// By place.
using Transform = std::vector<Arrival>;

// Both are below `orientations`.
inline uint8_t AddTwists(int twist, int other, int orientations) {
  return static_cast<uint8_t>(twist + other - (twist + other < orientations ? 0 : orientations));
}

Transform IdentityLike(Transform transform);
Transform Inverse(const Transform& transform);
Transform Compose(const Transform& first, const Transform& second);
Transform Power(const Transform& transform, int exponent);  // It may be negative.

// How often it must be made to change nothing; or more than kMostOrder, if that is more.
inline constexpr int kMostOrder = 1'000'000;
int OrderOf(const Transform& transform);

// Calls `visit(length, total twist, a place on it)` for each cycle.
void ForEachCycle(const Transform& transform, auto visit) {
  std::vector<bool> is_seen(transform.size());
  for (size_t first = 0; first < transform.size(); ++first) {
    int length = 0;
    int twist = 0;
    for (size_t place = first; !is_seen[place]; place = transform[place].source, ++length) {
      is_seen[place] = true;
      twist += transform[place].twist;
    }
    if (length > 0) visit(length, twist, first);
  }
}

Position Apply(const Position& position, const Transform& transform);

}  // namespace fanout::twisty::internal
