// Turns stop conditions into a stop token, for work that cannot look at the clock by itself.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "fanout/internal/system/stop_conditions.h"

namespace fanout::internal {

class StopTimer {
 public:
  explicit StopTimer(const StopConditions& conditions)
      : watcher_(
            [this, &conditions](const std::stop_token& is_over) { Watch(conditions, is_over); }) {}

  // Once it has been stopped, the conditions give a reason.
  std::stop_token token() const { return source_.get_token(); }

 private:
  void Watch(const StopConditions& conditions, const std::stop_token& is_over) {
    std::mutex mutex;
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    while (!conditions.ReasonToStop()) {
      if (is_over.stop_requested()) return;
      alarm.wait_for(lock, is_over, Seconds(0.02), [] { return false; });
    }
    source_.request_stop();
  }

  std::stop_source source_;
  std::jthread watcher_;  // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
