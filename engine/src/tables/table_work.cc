#include "fanout/table_work.h"

#include "system/machine.h"

namespace fanout {

void TableWork::Poll() {
  constexpr Seconds kBetweenProgress{0.1};
  budget_.ThrowIfStopped();
  if (!options_.progress) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  if (!lock || budget_.Elapsed() < last_progress_ + kBetweenProgress) return;
  last_progress_ = budget_.Elapsed();
  options_.progress({.elapsed = last_progress_, .resident_bytes = internal::ResidentBytes()});
}

void TableWork::ForEach(size_t items, absl::FunctionRef<void(size_t, size_t)> work) {
  team_.ForEach(items, [&](size_t item, size_t worker) {
    Poll();
    work(item, worker);
  });
}

}  // namespace fanout
