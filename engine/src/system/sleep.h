// A pause that a stop request cuts short.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "fanout/outcome.h"

namespace fanout::internal {

inline void SleepUnlessStopped(Seconds pause, const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any alarm;
  std::unique_lock lock(mutex);
  alarm.wait_for(lock, stop, pause, [] { return false; });
}

}  // namespace fanout::internal
