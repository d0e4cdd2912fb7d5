// How a search or a count ends.
#pragma once

#include <chrono>
#include <exception>
#include <limits>

namespace fanout {

enum class Outcome {
  kFound,      // A shortest path was found.
  kExhausted,  // Nothing is left to visit: there is no path, or the table or count is whole.
  kDepthLimit,
  kTimeLimit,
  kMemoryLimit,
  kCancelled,  // The stop token was triggered.
};

// Ends work that has no part of an answer to return, such as reading a puzzle. A search or a count
// never lets one out.
class StoppedAtLimit : public std::exception {
 public:
  explicit StoppedAtLimit(Outcome outcome) : outcome_(outcome) {}

  Outcome outcome() const { return outcome_; }
  const char* what() const noexcept override { return "stopped at a limit"; }

 private:
  Outcome outcome_;
};

using Seconds = std::chrono::duration<double>;

inline constexpr Seconds kNoTimeLimit{std::numeric_limits<double>::infinity()};

}  // namespace fanout
