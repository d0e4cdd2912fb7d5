// The options and results of backtracking counts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "fanout/choice_tree.h"
#include "fanout/outcome.h"

namespace fanout {

class Cluster;

// One of `count` parts of about equal work, numbered from 1.
struct Shard {
  uint32_t index = 1;
  uint32_t count = 1;

  bool operator==(const Shard&) const = default;
};

struct CountProgress {
  double fraction_done = 0;
  Seconds elapsed{};  // In this run.
  Seconds remaining = kNoTimeLimit;
};

struct CountOptions {
  int threads = 0;  // 0: the caller's TBB arena.
  Seconds time_limit = kNoTimeLimit;
  std::stop_token stop{};
  // Called a few times a second, from a thread of the engine's. In a cluster, on rank 0.
  std::function<void(const CountProgress&)> progress{};
  std::filesystem::path checkpoint{};  // Resumed if it exists, and saved twice a second.
  Shard shard{};
  const Cluster* cluster = nullptr;
};

struct CountResult {
  Outcome outcome = Outcome::kExhausted;
  std::optional<Count> count{};        // Only when all of the tree is done, so never for one shard.
  Count subtotal = 0;                  // Of the finished units, before the label's divisor.
  double fraction_done = 0;            // Of this shard. Approximate between 0 and 1.
  Seconds core_time{};                 // Summed over every resumed run.
  bool was_already_finished = false;   // The checkpoint held the whole result, so nothing was run.
  std::vector<std::string> methods{};  // The label's method in each of those runs, without repeats.
};

struct EstimateOptions {
  int threads = 0;
  Seconds time_limit = kNoTimeLimit;
  std::stop_token stop{};
  std::function<void(uint64_t samples)> progress{};  // Called often, from the calling thread.
};

// Each error is the half-width of a 95% confidence interval.
struct Estimate {
  Outcome outcome = Outcome::kExhausted;  // After any other, the figures mean nothing.
  double count = 0;
  double count_error = 0;
  double core_seconds = 0;
  double core_seconds_error = 0;
  uint64_t samples = 0;
  uint64_t hits = 0;  // Samples that met a solution. With few, the errors cannot be trusted.
};

struct MergedCount {
  std::string question{};
  Count count = 0;
  Seconds core_time{};
};

std::string ToDecimal(Count count);

}  // namespace fanout
