// Merges sorted runs into a layer.
#pragma once

#include <span>
#include <vector>

#include "saving/layer_writer.h"

namespace fanout::internal {

// A sorted file of the states that are in one of the runs and in none of the known layers. The
// runs' space is given back as it goes.
SavedLayer MergeRuns(LayerFolder& folder, std::vector<SavedLayer> runs,
                     std::span<const SavedLayer> known, Lifetime lifetime, size_t block_bytes);

}  // namespace fanout::internal
