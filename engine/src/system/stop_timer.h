// Turns a budget into a stop token, for work that cannot look at the clock by itself.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "fanout/budget.h"

namespace fanout::internal {

// How often a thread that does nothing else looks at a budget.
inline constexpr Seconds kWatchPeriod{0.02};

inline void SleepUnlessStopped(Seconds pause, const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any alarm;
  std::unique_lock lock(mutex);
  alarm.wait_for(lock, stop, pause, [] { return false; });
}

class StopTimer {
 public:
  explicit StopTimer(const Budget& budget)
      : watcher_([this, &budget](const std::stop_token& is_over) { Watch(budget, is_over); }) {}

  // Once it has been stopped, the budget gives a reason.
  std::stop_token token() const { return source_.get_token(); }

 private:
  void Watch(const Budget& budget, const std::stop_token& is_over) {
    while (!budget.ReasonToStop()) {
      if (is_over.stop_requested()) return;
      SleepUnlessStopped(kWatchPeriod, is_over);
    }
    source_.request_stop();
  }

  std::stop_source source_;
  std::jthread watcher_;  // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
