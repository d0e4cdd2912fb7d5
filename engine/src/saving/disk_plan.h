// Shares out the memory that is left for work on layer files.
#pragma once

#include <cstddef>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

// The size of a new file's blocks, if so many threads must each be able to work on such files.
size_t BlockBytesFor(SearchContext& context, size_t threads);

// While it lasts, only as many workers get tasks as memory has room for, with blocks this large.
// Smaller blocks would let more work, but each block has an entry in an index, which is in memory.
class WorkersForBlocks {
 public:
  WorkersForBlocks(SearchContext& context, size_t block_bytes);
  ~WorkersForBlocks() { context_.set_most_workers(outer_most_); }

  size_t count() const { return count_; }

  // For sorting or merging, beside each one's codec and its writer's buffers.
  size_t bytes_for_each() const { return bytes_for_each_; }

 private:
  SearchContext& context_;
  size_t outer_most_;
  size_t count_;
  size_t bytes_for_each_;
};

}  // namespace fanout::internal
