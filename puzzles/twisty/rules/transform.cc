#include "twisty/rules/transform.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace fanout::twisty::internal {

Transform IdentityLike(Transform transform) {
  for (size_t place = 0; place < transform.size(); ++place)
    transform[place] = {static_cast<uint16_t>(place), 0, transform[place].orientations};
  return transform;
}

Transform Inverse(const Transform& transform) {
  Transform inverse(transform.size());
  for (size_t place = 0; place < transform.size(); ++place) {
    const auto [source, twist, orientations] = transform[place];
    inverse[source] = {static_cast<uint16_t>(place),
                       static_cast<uint8_t>(twist == 0 ? 0 : orientations - twist), orientations};
  }
  return inverse;
}

Transform Compose(const Transform& first, const Transform& second) {
  Transform both = second;
  for (Arrival& arrival : both) {
    const Arrival earlier = first[arrival.source];
    arrival.source = earlier.source;
    arrival.twist = AddTwists(earlier.twist, arrival.twist, arrival.orientations);
  }
  return both;
}

Transform Power(const Transform& transform, int exponent) {
  Transform power = IdentityLike(transform);
  Transform square = exponent < 0 ? Inverse(transform) : transform;
  for (int left = std::abs(exponent); left > 0; left /= 2) {
    if (left % 2 == 1) power = Compose(power, square);
    if (left > 1) square = Compose(square, square);
  }
  return power;
}

int OrderOf(const Transform& transform) {
  int64_t order = 1;
  ForEachCycle(transform, [&](int length, int twist, size_t place) {
    const int orientations = transform[place].orientations;
    const int rounds = orientations / std::gcd(orientations, twist);
    if (order <= kMostOrder) order = std::lcm(order, int64_t{length} * rounds);
  });
  return static_cast<int>(std::min<int64_t>(order, kMostOrder + 1));
}

Position Apply(const Position& position, const Transform& transform) {
  Position moved(position.size());
  for (size_t place = 0; place < moved.size(); ++place) {
    const auto [source, twist, orientations] = transform[place];
    Piece& piece = moved[place] = position[source];
    if (piece.orientation != kAnyOrientation)
      piece.orientation = AddTwists(piece.orientation, twist, orientations);
  }
  return moved;
}

}  // namespace fanout::twisty::internal
