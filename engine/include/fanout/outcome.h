// How a search or a count ends.
#pragma once

#include <chrono>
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

using Seconds = std::chrono::duration<double>;

inline constexpr Seconds kNoTimeLimit{std::numeric_limits<double>::infinity()};

}  // namespace fanout
