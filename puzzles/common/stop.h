// For work that takes a stop token, and has no part of an answer to return.
#pragma once

#include <stop_token>

#include "fanout/cluster.h"

namespace fanout {

inline void ThrowIfCancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw StoppedAtLimit(Outcome::kCancelled);
}

}  // namespace fanout
