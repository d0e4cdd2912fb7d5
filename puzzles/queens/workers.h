// The join and the colours split count boards in bulk, in memory that each thread has of its own.
// This fits their threads to the memory limit.
#pragma once

#include <cstddef>
#include <limits>

#include "fanout/cluster.h"
#include "queens/question.h"

namespace fanout::queens::internal {

// The threads of a count, and what each may take. A tree takes no more than it has a use for.
struct Workers {
  int threads = 0;
  size_t bytes_each = std::numeric_limits<size_t>::max();
};

constexpr bool IsBulk(Split split) { return split == Split::kJoin || split == Split::kColours; }

// Whether the split is one of those two, and suits the question; whatever the build and the memory.
bool SuitsBulk(const Question& question, Split split);

// The same, and this build has its kernel.
bool CountsInBulk(const Question& question, Split split);

// As many of the threads as the memory limit has room for. Throws StoppedAtLimit if that is none.
Workers WorkersFor(const Question& question, const Method& method, int threads,
                   const Cluster* cluster = nullptr);

// Whether the method counts in bulk, with room for one in `one_in` of the threads.
bool FitsInBulk(const Question& question, const Method& method, const CountOptions& options,
                size_t one_in = 1);

}  // namespace fanout::queens::internal
