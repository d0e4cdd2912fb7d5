#include "fanout/budget.h"

#include <algorithm>

#include "fanout/internal/system/memory.h"
#include "system/machine.h"

namespace fanout {

// Addresses also go to memory that is never touched, such as what malloc reserves for each thread.
// So only half of those that are left are promised.
size_t Budget::BytesLeft(size_t threads_to_start) const {
  const size_t addresses = internal::AddressesLeft();
  const size_t stacks = threads_to_start * internal::ThreadStackBytes();
  return std::min(internal::MemoryAccount(memory_limit_, processes_on_machine_).Headroom(),
                  (addresses - std::min(addresses, stacks)) / 2);
}

// Asking what the machine has free takes longer than a small search.
bool Budget::HasRoomFor(size_t bytes) const {
  constexpr size_t kSurelyFree = size_t{8} << 20;
  return (memory_limit_ == 0 && bytes < kSurelyFree) || bytes <= BytesLeft();
}

size_t Budget::OwnMemoryLimit() const {
  if (memory_limit_ != 0 || processes_on_machine_ == 1) return memory_limit_;
  return internal::DefaultMemoryLimit(processes_on_machine_);
}

}  // namespace fanout
