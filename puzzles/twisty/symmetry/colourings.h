// The ways to colour an orbit more coarsely that some symmetries keep. Each is a simpler puzzle
// that has those symmetries too. On a cube, the twists of the corners about one axis are one of
// them.
#pragma once

#include <vector>

#include "twisty/symmetry/stickers.h"

namespace fanout::twisty::internal {

// A map *keeps* a colouring if it takes stickers of one colour to stickers of one colour. These are
// kept by the maps, and by twisting. It ends early if it has used up its `steps`.
std::vector<Colouring> CoarserColourings(const StickerOrbit& orbit, std::vector<StickerMap> maps,
                                         int64_t& steps);

// All that either of them tells apart.
Colouring JointColouring(const Colouring& one, const Colouring& other);

}  // namespace fanout::twisty::internal
