// Parallel backtracking: counts the solutions in a tree of choices. See docs/library/counting.md.
#pragma once

#include <filesystem>
#include <vector>

#include "fanout/any_tree.h"
#include "fanout/choice_tree.h"
#include "fanout/count_options.h"

namespace fanout {

// Throws std::invalid_argument for bad options and for a file that is not this count's checkpoint;
// std::runtime_error for a checkpoint that is damaged, in use, or cannot be written.
CountResult CountSolutions(const AnyTree& tree, const CountOptions& options = {});

template <ChoiceTree Tree>
CountResult CountSolutions(const Tree& tree, const CountOptions& options = {}) {
  return CountSolutions(static_cast<const AnyTree&>(TreeAdapter<const Tree&>(tree)), options);
}

// Estimates the count and its cost from random descents, in a few seconds.
Estimate EstimateSolutions(const AnyTree& tree, const EstimateOptions& options = {});

template <ChoiceTree Tree>
Estimate EstimateSolutions(const Tree& tree, const EstimateOptions& options = {}) {
  return EstimateSolutions(static_cast<const AnyTree&>(TreeAdapter<const Tree&>(tree)), options);
}

// Adds up the checkpoints of one count's shards, which may be of different sizes. Throws
// std::runtime_error, naming the shards, if some are missing, unfinished or in conflict.
MergedCount MergeCheckpoints(const std::vector<std::filesystem::path>& files);

}  // namespace fanout
