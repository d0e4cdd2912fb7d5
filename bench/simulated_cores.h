// Runs a search or a count as it would be laid out for many cores, but on this thread alone, and
// times every task and every lock. Each worker has a clock of its own, and the one that is furthest
// behind takes the next task, from the engine's own dealer. Memory is never contended here, so the
// result ignores its bandwidth.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "fanout/machine.h"
#include "system/simulator.h"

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

class SimulatedCores final : public internal::Simulator {
 public:
  SimulatedCores(size_t cores, ThreadCosts costs, absl::FunctionRef<void()> run) : costs_(costs) {
    internal::simulator = this;
    run();
    serial_ = Sum(&LoopTimes::serial_before) + since_loop_.Elapsed();
    overhead_ = (costs.start * (cores - 1)) + (costs.loop * std::log2(cores) * loops_.size());
  }
  SimulatedCores(const SimulatedCores&) = delete;
  ~SimulatedCores() override { internal::simulator = nullptr; }

  const std::vector<LoopTimes>& loops() const { return loops_; }
  Seconds serial() const { return serial_; }      // Outside all loops.
  Seconds overhead() const { return overhead_; }  // Starting threads and loops.

  Seconds Sum(Seconds LoopTimes::* part) const {
    Seconds sum{};
    for (const LoopTimes& loop : loops_) sum += loop.*part;
    return sum;
  }

 private:
  struct Lock {
    Stopwatch since_locked;
    Seconds busy{};
    size_t last_worker = 0;
  };

  void RunTasks(size_t workers, internal::NextTask next_task) override {
    LoopTimes loop{.serial_before = since_loop_.Elapsed()};
    using Clock = std::pair<Seconds, size_t>;
    std::priority_queue<Clock, std::vector<Clock>, std::greater<>> clocks;
    for (size_t worker = 0; worker < workers; ++worker) clocks.emplace(0, worker);
    locks_.clear();
    while (!clocks.empty()) {
      const Seconds now = clocks.top().first;
      worker_ = clocks.top().second;
      clocks.pop();
      const Stopwatch stopwatch;
      const bool goes_on = next_task(worker_);
      const Seconds taken = stopwatch.Elapsed();
      if (goes_on) clocks.emplace(now + taken, worker_);
      loop.work += taken;
      loop.longest_task = std::max(loop.longest_task, taken);
      loop.span = std::max(loop.span, now + taken);
    }
    for (const auto& [mutex, lock] : locks_)
      loop.busiest_lock = std::max(loop.busiest_lock, lock.busy);
    loop.span = std::max(loop.span, loop.busiest_lock);
    loops_.push_back(loop);
    since_loop_ = {};
  }

  void NoteLocked(const void* mutex) override {
    Lock& lock = locks_[mutex];
    if (std::exchange(lock.last_worker, worker_) != worker_) lock.busy += costs_.handover;
    lock.since_locked = {};
  }

  void NoteUnlocked(const void* mutex) override {
    Lock& lock = locks_[mutex];
    lock.busy += lock.since_locked.Elapsed();
  }

  ThreadCosts costs_;
  std::vector<LoopTimes> loops_;
  absl::flat_hash_map<const void*, Lock> locks_;  // In this loop.
  size_t worker_ = 0;
  Stopwatch since_loop_;
  Seconds serial_{};
  Seconds overhead_{};
};

}  // namespace fanout::bench
