// What every part of one search shares: its threads, its ranks, its limits and its progress.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>

#include <absl/functional/function_ref.h>

#include "fanout/internal/memory.h"
#include "fanout/internal/network.h"
#include "fanout/internal/watch.h"
#include "fanout/internal/workers.h"
#include "fanout/search_options.h"

namespace fanout::internal {

// None of these changes any result. Tests lower them to force the parallel paths on tiny puzzles.
struct Tuning {
  // Up to here a search takes less time than starting threads, and its one table fits the cache.
  uint64_t states_to_spread = uint64_t{1} << 16;
  uint64_t least_parallel_layer = 512;
  // So many that the threads' loads are even, and that one shard's table fits a core's cache.
  size_t shards = 1024;
  // How many successors a round may always hold, for each worker and shard.
  uint64_t least_round = 256;
};

// Which shard a state belongs to, and which rank owns that.
class Sharding {
 public:
  Sharding() = default;
  Sharding(size_t shards_per_rank, size_t rank, size_t ranks)
      : per_rank_(shards_per_rank),
        first_own_(rank * shards_per_rank),
        count_(ranks * shards_per_rank) {}

  size_t count() const { return count_; }
  size_t per_rank() const { return per_rank_; }
  size_t first_own() const { return first_own_; }
  bool Owns(size_t shard) const { return shard - first_own_ < per_rank_; }

  // Abseil's tables use the hash's lowest bits and, in newer releases, its highest seven. Were the
  // shard taken from those, all of a table's keys would collide there.
  size_t ShardOf(uint64_t hash) const { return (((hash >> 32) & 0xFFFFFF) * count_) >> 24; }

 private:
  size_t per_rank_ = 1;
  size_t first_own_ = 0;
  size_t count_ = 1;
};

// Throws std::invalid_argument, saying why, for a store that cannot give a path.
void RequireStoreForPaths(Store store);

// Throws std::logic_error, for a puzzle that has promised a way back and has none.
[[noreturn]] void ThrowNoWayBack();

class SearchContext {
 public:
  explicit SearchContext(const SearchOptions& options, const Tuning& tuning = {});

  const SearchOptions& options() const { return options_; }
  const Tuning& tuning() const { return tuning_; }
  Workers& workers() { return workers_; }
  MemoryBudget& memory() { return memory_; }
  Network* network() const { return network_; }

  // The shards of a store that has spread out, and whether one starts that way.
  Sharding SpreadSharding() const;
  bool StartsSpread(size_t starts) const {
    return network_ != nullptr || starts > tuning_.states_to_spread;
  }

  // Runs a search. Returns the limit that stopped it, on this rank or another, if one did.
  std::optional<Outcome> Guard(absl::FunctionRef<void()> search) {
    return RunUntilLimit(network_, search);
  }

  // As Workers::ForEach, but on this thread alone unless `in_parallel`.
  void ForEach(bool in_parallel, size_t items, absl::FunctionRef<void(size_t, size_t)> work);

  // Over all ranks.
  uint64_t Sum(uint64_t own) { return network_ != nullptr ? network_->Sum(own) : own; }
  uint64_t Min(uint64_t own) { return network_ != nullptr ? network_->Min(own) : own; }

  void ThrowIfStopped() const { watch_.ThrowIfStopped(); }

  // ThrowIfStopped(), and a progress report if one is due. Any thread may call it.
  void Poll();

  // For progress reports alone.
  void NoteFinished(int depth, uint64_t states);
  void NoteFound(uint64_t states) { states_.fetch_add(states * ranks_, std::memory_order_relaxed); }

 private:
  const SearchOptions& options_;
  Tuning tuning_;
  Watch watch_;
  Workers workers_;
  Network* network_;
  size_t ranks_;
  MemoryBudget memory_;

  std::mutex progress_mutex_;
  std::atomic<double> next_progress_seconds_;
  int depth_ = 0;
  alignas(kCacheLinePair) std::atomic<uint64_t> states_ = 0;
};

}  // namespace fanout::internal
