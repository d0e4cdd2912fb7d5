// Searches with no bound, on positions that are packed into as few words as hold them.
#pragma once

#include <span>

#include "common/solutions.h"
#include "twisty/encodings/packing.h"

namespace fanout::twisty::internal {

ExploreResult ExplorePacked(const Model& model, const SearchOptions& options);

// With no start, the engine still checks the options.
MovePath SolvePacked(const Model& model, const Packing& packing, std::span<const Cells> starts,
                     const SearchOptions& options, const SolutionVisitor<MovePath>& visit);

}  // namespace fanout::twisty::internal
