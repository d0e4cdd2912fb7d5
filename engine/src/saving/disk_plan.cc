#include "saving/disk_plan.h"

#include <algorithm>

namespace fanout::internal {

size_t BlockBytesFor(SearchContext& context, size_t threads) {
  constexpr size_t kBlocksPerThread = 128;
  constexpr size_t kLeastBytes = 4096;
  const size_t affordable = context.memory().Headroom() / threads / kBlocksPerThread;
  return context.WholeStates(
      std::min(std::max(affordable, kLeastBytes), context.tuning().block_bytes));
}

WorkersForBlocks::WorkersForBlocks(SearchContext& context, size_t block_bytes)
    : context_(context), outer_most_(context.most_workers()) {
  constexpr size_t kBlocksBeside = 16;
  const size_t beside = kBlocksBeside * std::max<size_t>(block_bytes, 1);
  const size_t room = context.memory().Headroom() / 8 * 7;
  count_ = std::clamp<size_t>(room / (3 * beside), 1, std::min(context.team().size(), outer_most_));
  bytes_for_each_ = std::min(std::max(room / count_, beside + (beside / 4)) - beside,
                             context.tuning().most_disk_work_bytes);
  context.set_most_workers(count_);
}

}  // namespace fanout::internal
