// Catches a hash that fanout has inferred, and that does not agree with the states' own ==.
#pragma once

#include <cstdint>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

inline constexpr uint64_t kStatesToTryFirst = 32;

// Tries up to so many states: a few before a search, which a wrong hash might keep from ending, and
// as many as it found after it. Throws std::logic_error.
void CheckInferredHash(SearchContext& context, Run starts, Run goals,
                       uint64_t states = kStatesToTryFirst);

}  // namespace fanout::internal
