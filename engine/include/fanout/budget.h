// The limits that a series of searches shares with the work between them. With <fanout/search.h>:
//
//   const fanout::Budget budget = fanout::BudgetOf(options);
//   for (const auto& start : starts)
//     fanout::ShortestPath(puzzle, start, goal, budget.Limit(options));
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <utility>

#include "fanout/machine.h"
#include "fanout/outcome.h"

namespace fanout {

// Its time runs from when it is made. It is cheap to copy, and many threads may use it at once.
class Budget {
 public:
  Budget() = default;

  // The memory limit is as in SearchOptions. With 0, so many processes share what is free.
  explicit Budget(Seconds time_limit, std::stop_token stop = {}, size_t memory_limit = 0,
                  int processes_on_machine = 1)
      : time_limit_(time_limit),
        stop_(std::move(stop)),
        memory_limit_(memory_limit),
        processes_on_machine_(static_cast<size_t>(processes_on_machine)) {}

  const std::stop_token& stop_token() const { return stop_; }
  Seconds Elapsed() const { return stopwatch_.Elapsed(); }
  Seconds TimeLeft() const { return time_limit_ - Elapsed(); }

  std::optional<Outcome> ReasonToStop() const {
    if (stop_.stop_requested()) return Outcome::kCancelled;
    if (time_limit_ != kNoTimeLimit && Elapsed() >= time_limit_) return Outcome::kTimeLimit;
    return std::nullopt;
  }
  void ThrowIfStopped() const {
    if (const std::optional<Outcome> reason = ReasonToStop()) throw StoppedAtLimit(*reason);
  }

  // How much more this process may take. Threads that are yet to start need room too.
  size_t BytesLeft(size_t threads_to_start = 0) const;
  bool HasRoomFor(size_t bytes) const;
  void RequireRoomFor(size_t bytes) const {
    if (!HasRoomFor(bytes)) throw StoppedAtLimit(Outcome::kMemoryLimit);
  }

  // The options of a search or a count, with what is left of this budget as their limits.
  template <typename Options>
  Options Limit(Options options) const {
    options.time_limit = TimeLeft();
    options.stop = stop_;
    if constexpr (requires { options.memory_limit; }) {
      // Only a search in a cluster knows of the other processes.
      options.memory_limit = options.cluster != nullptr ? memory_limit_ : OwnMemoryLimit();
    }
    return options;
  }

 private:
  size_t OwnMemoryLimit() const;

  Stopwatch stopwatch_;
  Seconds time_limit_ = kNoTimeLimit;
  std::stop_token stop_;
  size_t memory_limit_ = 0;
  size_t processes_on_machine_ = 1;
};

}  // namespace fanout
