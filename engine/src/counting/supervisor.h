// A thread that turns a budget into a stop token, for work that cannot look at the clock by itself.
#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include <absl/cleanup/cleanup.h>

#include "fanout/budget.h"

namespace fanout::internal {

inline constexpr Seconds kWatchPeriod{0.02};

class Supervisor {
 public:
  // What else it does at each look. It may change the ending, and returns the pause until the next.
  using Duty = std::function<Seconds(std::optional<Outcome>& ending)>;

  explicit Supervisor(const Budget& budget, Duty duty = {})
      : budget_(budget), duty_(std::move(duty)) {
    if (budget_.ReasonToStop()) Stop();
    ending_ = std::async(std::launch::async, [this] { return Watch(); });
  }
  ~Supervisor() { Stop(); }

  const std::stop_token& token() const { return token_; }
  void Stop() { source_.request_stop(); }

  // Stops it, and returns why it ended. Throws what its duty threw.
  Outcome Finish() {
    Stop();
    return ending_.get();
  }

 private:
  Outcome Watch() {
    const absl::Cleanup end_work = [this] { Stop(); };
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    while (true) {
      std::optional<Outcome> ending = budget_.ReasonToStop();
      if (!ending && token_.stop_requested()) ending = Outcome::kCancelled;
      const Seconds pause = duty_ ? duty_(ending) : kWatchPeriod;
      if (ending) return *ending;
      alarm.wait_for(lock, token_, pause, [] { return false; });
    }
  }

  const Budget& budget_;
  Duty duty_;
  std::stop_source source_;
  std::stop_token token_ = source_.get_token();
  std::stop_callback<std::function<void()>> pass_on_{budget_.stop_token(), [this] { Stop(); }};
  std::future<Outcome> ending_;  // Last, so that it ends before what it uses.
};

}  // namespace fanout::internal
