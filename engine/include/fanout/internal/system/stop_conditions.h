// Notices that time is up or that the caller wants to stop.
#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <utility>

#include "fanout/outcome.h"

namespace fanout::internal {

class StopConditions {
 public:
  StopConditions(Seconds time_limit, std::stop_token stop)
      : time_limit_(time_limit), stop_(std::move(stop)) {}

  const std::stop_token& stop_token() const { return stop_; }
  Seconds Elapsed() const { return std::chrono::steady_clock::now() - start_; }

  std::optional<Outcome> ReasonToStop() const {
    if (stop_.stop_requested()) return Outcome::kCancelled;
    if (time_limit_ != kNoTimeLimit && Elapsed() >= time_limit_) return Outcome::kTimeLimit;
    return std::nullopt;
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds time_limit_;
  std::stop_token stop_;
};

}  // namespace fanout::internal
