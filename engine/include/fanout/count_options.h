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
  // A new checkpoint starts with the work in this one, which is of a shard that contains its own.
  std::filesystem::path cut_from{};
};

struct CountResult {
  Outcome outcome = Outcome::kExhausted;
  std::optional<Count> count{};        // Only when all of the tree is done, so never for one shard.
  Count subtotal = 0;                  // Of the finished units, before the label's divisor.
  double fraction_done = 0;            // Of this shard. Approximate between 0 and 1.
  Seconds core_time{};                 // Summed over every resumed run.
  bool was_already_finished = false;   // The checkpoint held the whole result, so nothing was run.
  std::vector<std::string> methods{};  // The label's method in each of those runs, without repeats.
  int threads = 0;                     // That took part in this run, in this process.
};

struct EstimateOptions {
  int threads = 0;
  Seconds time_limit = kNoTimeLimit;
  std::stop_token stop{};
  std::function<void(uint64_t samples)> progress{};  // Called often, from the calling thread.
  Seconds duration{4};  // It samples for about this long, or until the count's error is 1%.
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

// What one machine did for a count, with one release and one method.
struct Contribution {
  std::string host{};  // "-" if the checkpoint does not say.
  std::string version{};
  std::string method{};
  std::vector<Shard> shards{};  // Those that it worked on.
  Seconds core_time{};
};

struct MergedCount {
  std::string question{};
  Count count = 0;
  Seconds core_time{};
  std::string split{};
  std::vector<Contribution> contributions{};
  std::vector<std::string> left_out{};  // In a few lines, the files neither used nor compared.
};

std::string ToDecimal(Count count);

}  // namespace fanout
