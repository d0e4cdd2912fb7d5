// When a table that began in another store should begin again in bits.
#pragma once

#include <cstdint>
#include <span>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

// For a puzzle with ranks, given the layers so far, and how many states this run has expanded. It
// is the same in every process.
bool AreBitsFaster(SearchContext& context, std::span<const uint64_t> layers, uint64_t expanded);

}  // namespace fanout::internal
