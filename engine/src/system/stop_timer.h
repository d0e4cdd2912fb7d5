// Turns stop conditions into a stop token, for work that cannot look at the clock by itself.
#pragma once

#include <stop_token>
#include <thread>

#include "fanout/internal/system/stop_conditions.h"
#include "system/sleep.h"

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
    while (!conditions.ReasonToStop()) {
      if (is_over.stop_requested()) return;
      SleepUnlessStopped(Seconds(0.02), is_over);
    }
    source_.request_stop();
  }

  std::stop_source source_;
  std::jthread watcher_;  // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
