// Times a long job by doing only some of its steps.
#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>

namespace fanout::queens::internal {

class StepSampler {
 public:
  // It does one step in each `stride`. The estimate is fair if `offset` is as good as random.
  StepSampler(uint32_t stride, uint32_t offset) : stride_(stride), steps_(offset) {}

  void Offer(auto step) {
    if (steps_++ % stride_ != 0) return;
    const std::chrono::nanoseconds before = CoreTime();
    step();
    spared_ += (CoreTime() - before) * (stride_ - 1);
  }

  // Since it was made, had it done every step.
  std::chrono::nanoseconds WholeTime() const { return CoreTime() - start_ + spared_; }

 private:
  static std::chrono::nanoseconds CoreTime() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
  }

  uint32_t stride_;
  uint32_t steps_;
  std::chrono::nanoseconds start_ = CoreTime();
  std::chrono::nanoseconds spared_{};
};

}  // namespace fanout::queens::internal
