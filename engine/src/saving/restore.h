// Takes a saved layer back into a store in memory.
#pragma once

#include "level/level_step.h"
#include "saving/layer_file.h"

namespace fanout::internal {

// As StepLevel(), for the file's states and on all threads.
inline void StepFromFile(SearchContext& context, const LayerFile& file, Staging& staging,
                         RoundSize round_size, InsertPartition insert) {
  const auto read = [&](size_t block, size_t /*worker*/, VisitRun take) {
    file.VisitStates(block, take);
  };
  StageInRounds(context, Threads::kAll, file.blocks(), read, staging, round_size, insert);
}

}  // namespace fanout::internal
