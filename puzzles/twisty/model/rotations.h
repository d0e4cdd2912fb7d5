// The ways in which the whole puzzle can be held, by the rotations that its file has.
#pragma once

#include <string>
#include <vector>

#include "twisty/rules/definition.h"

namespace fanout::twisty::internal {

struct Rotation {
  std::string name;  // Such as "x y2".
  Transform transform;
};

// Those of the fewest moves come first, from the one that does nothing on.
std::vector<Rotation> RotationsOf(const Definition& definition);

// With each piece renamed as the one whose home the rotation takes it to. The moves that solve this
// take the position itself to the solved one, turned by the rotation.
Position RenamedBy(const Definition& definition, const Transform& rotation,
                   const Position& position);

}  // namespace fanout::twisty::internal
