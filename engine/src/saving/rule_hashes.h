// Hashes of what decides a puzzle's rules: its data, and the program. They are stored, and so must
// not change between releases.
#pragma once

#include <cstdint>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

struct DataHash {
  uint64_t hash = 0;
  bool is_whole = true;  // It covers all of the puzzle's struct, or else every move.
};

// Of the options' checkpoint_data. Without that, of the puzzle's struct and of its first layers'
// moves and bounds, which also show what a small puzzle keeps elsewhere.
DataHash HashOfData(SearchContext& context, Run starts, const Bounding& bounding);

// Of the program's file, and of the shared library that has the puzzle's code, if one has.
uint64_t HashOfProgram(SearchContext& context);

}  // namespace fanout::internal
