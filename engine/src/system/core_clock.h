// Measures the time that this thread spends on a core, which other load does not inflate.
#pragma once

#include <ctime>

#include "fanout/outcome.h"

namespace fanout::internal {

class CoreClock {
 public:
  // The time since the last lap, or since construction.
  Seconds Lap() {
    const Seconds before = last_;
    last_ = Now();
    return last_ - before;
  }

 private:
  static Seconds Now() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
  }

  Seconds last_ = Now();
};

}  // namespace fanout::internal
