// Notices that time is up or that the caller wants to stop.
#pragma once

#include <chrono>
#include <exception>
#include <optional>
#include <stop_token>
#include <utility>

#include "fanout/outcome.h"

namespace fanout::internal {

// Unwinds a search that has met a limit. It never reaches the library's caller.
class Stopped : public std::exception {
 public:
  explicit Stopped(Outcome outcome) : outcome_(outcome) {}

  Outcome outcome() const { return outcome_; }
  const char* what() const noexcept override { return "stopped at a limit"; }

 private:
  Outcome outcome_;
};

class Stopwatch {
 public:
  Seconds Elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Watch : public Stopwatch {
 public:
  Watch(Seconds time_limit, std::stop_token stop)
      : time_limit_(time_limit), stop_(std::move(stop)) {}

  const std::stop_token& stop_token() const { return stop_; }

  std::optional<Outcome> ReasonToStop() const {
    if (stop_.stop_requested()) return Outcome::kCancelled;
    if (time_limit_ != kNoTimeLimit && Elapsed() >= time_limit_) return Outcome::kTimeLimit;
    return std::nullopt;
  }

  void ThrowIfStopped() const {
    if (const auto reason = ReasonToStop()) throw Stopped(*reason);
  }

 private:
  Seconds time_limit_;
  std::stop_token stop_;
};

}  // namespace fanout::internal
