// Chooses which pieces each distance table keeps.
#pragma once

#include <cstddef>
#include <vector>

#include "twisty/encodings/position_ranker.h"
#include "twisty/guide/guide_table.h"

namespace fanout::twisty::internal {

struct PatternChoice {
  std::vector<Pattern> patterns{};
  bool tracks_every_piece = true;
};

// They track as many of the pieces as they can. None takes more work to tabulate than `most_work`.
PatternChoice ChoosePatterns(const Model& model, double most_work);

// Roughly in nanoseconds of one core.
double WorkToTabulate(const PositionRanker& ranker, size_t moves);

}  // namespace fanout::twisty::internal
