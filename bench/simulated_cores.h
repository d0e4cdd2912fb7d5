// Runs a search or a count as it would be laid out for many cores, but on this thread alone, and
// times every task and every lock. Each worker has a clock of its own, and the one that is furthest
// behind takes the next task, from the engine's own dealer. Memory is never contended here, so the
// result ignores its bandwidth.
#pragma once

#include <cstddef>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "fanout/machine.h"
#include "system/tasks.h"

namespace fanout::bench {

// What two real threads cost each other. A loop's tasks spread as a tree, a handover for each
// level.
struct ThreadCosts {
  Seconds start;     // To start and end one thread, which the caller does for each in turn.
  Seconds loop;      // An empty loop.
  Seconds handover;  // For a cache line to pass from one core to another.
};

// One parallel loop.
struct LoopTimes {
  Seconds serial_before{};  // Since the last loop.
  Seconds work{};
  Seconds longest_task{};
  Seconds busiest_lock{};  // How long it was held, and passing between workers.
  Seconds span{};          // From start to end.
};

class SimulatedCores {
 public:
  SimulatedCores(size_t cores, ThreadCosts costs, absl::FunctionRef<void()> run);

  const std::vector<LoopTimes>& loops() const { return loops_; }
  Seconds serial() const { return serial_; }      // Outside all loops.
  Seconds overhead() const { return overhead_; }  // Starting threads and loops.

  Seconds Sum(Seconds LoopTimes::* part) const {
    Seconds sum{};
    for (const LoopTimes& loop : loops_) sum += loop.*part;
    return sum;
  }

  // While it runs, this thread's loops and locks come here.
  void RunTasks(size_t workers, internal::NextTask next_task);
  void NoteLocked(const void* mutex);
  void NoteUnlocked(const void* mutex);

 private:
  struct Lock {
    Stopwatch since_locked;
    Seconds busy{};
    size_t last_worker = 0;
  };

  ThreadCosts costs_;
  std::vector<LoopTimes> loops_;
  absl::flat_hash_map<const void*, Lock> locks_;  // In this loop.
  size_t worker_ = 0;
  Stopwatch since_loop_;
  Seconds serial_{};
  Seconds overhead_{};
};

}  // namespace fanout::bench
