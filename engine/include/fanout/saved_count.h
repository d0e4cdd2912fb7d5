// Looking into the checkpoints of a count, even while it runs. Everything here throws
// std::invalid_argument for a file that is no checkpoint, and std::runtime_error for a damaged one.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "fanout/any_tree.h"
#include "fanout/count_options.h"

namespace fanout {

// Makes the tree that a checkpoint's label stands for; or null, if it does not know it.
using TreeOfLabel = std::function<std::unique_ptr<AnyTree>(const TreeLabel&)>;

struct CountStatus {
  std::string question{};
  std::optional<Count> count{};  // Once it is finished.
  Count subtotal = 0;            // Before the label's divisor.
  double fraction_done = 0;      // Of the whole count.
  Seconds core_time{};
  std::optional<Seconds> remaining_core_time{};  // Once some work is done.
  std::vector<std::string> lacking{};  // In a few lines, what MergeCheckpoints() would miss.
};

struct VerifyOptions {
  double sample = 0.01;  // The share to count again: at least one range of each shard.
  int threads = 0;
  Seconds time_limit = kNoTimeLimit;
  std::stop_token stop{};
  std::function<void(const CountProgress&)> progress{};  // Its fraction is of the sample.
};

struct Verification {
  Outcome outcome = Outcome::kExhausted;
  double fraction_checked = 0;  // Of the finished work. Approximate between 0 and 1.
  uint64_t ranges_checked = 0;
  std::vector<std::string> methods{};  // That counted them again.
};

// The label of the tree that wrote it, without a method.
TreeLabel LabelOfCheckpoint(const std::filesystem::path& file);

// How far a count is, by those of the files that exist. The tree is needed only to measure files
// of format version 1. Throws std::runtime_error if the files contradict each other.
CountStatus StatusOfCheckpoints(const std::vector<std::filesystem::path>& files,
                                const TreeOfLabel& tree_of = {});

// Counts a random sample of the finished work again. A label's method names those that did the
// work, joined by '+', so that the tree can use another. Throws std::runtime_error, naming the
// files and the units, if any subtotal differs.
Verification VerifyCheckpoints(const std::vector<std::filesystem::path>& files,
                               const TreeOfLabel& tree_of, const VerifyOptions& options = {});

}  // namespace fanout
