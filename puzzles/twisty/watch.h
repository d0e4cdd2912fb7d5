// Keeps to a search's limits in work that is done outside the engine.
#pragma once

#include <cstddef>

#include "fanout/cluster.h"
#include "fanout/machine.h"
#include "fanout/search_options.h"

namespace fanout::twisty::internal {

class Watch {
 public:
  explicit Watch(const SearchOptions& options)
      : stop_(options.stop), time_limit_(options.time_limit), memory_limit_(options.memory_limit) {}

  // Throws StoppedAtLimit.
  void operator()() const {
    if (stop_.stop_requested()) throw StoppedAtLimit(Outcome::kCancelled);
    if (stopwatch_.Elapsed() > time_limit_) throw StoppedAtLimit(Outcome::kTimeLimit);
  }

  void RequireMemory(size_t bytes) const {
    if (bytes > BytesLeftUnder(memory_limit_)) throw StoppedAtLimit(Outcome::kMemoryLimit);
  }

 private:
  std::stop_token stop_;
  Seconds time_limit_;
  size_t memory_limit_;
  Stopwatch stopwatch_;
};

}  // namespace fanout::twisty::internal
