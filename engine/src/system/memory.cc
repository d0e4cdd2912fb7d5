#include "fanout/internal/system/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>

#include "system/machine.h"

namespace fanout::internal {
namespace {

std::byte* MapHugePages(size_t bytes) {
  // The kernel gives huge pages only to aligned ranges, so map one more and trim.
  void* const mapped =
      mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<uintptr_t>(mapped);
  const size_t before = RoundUp(address, kHugePage) - address;
  std::byte* const aligned = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(aligned + bytes, kHugePage - before);
  madvise(aligned, bytes, MADV_HUGEPAGE);
  return aligned;
}

}  // namespace

size_t MemoryBudget::HeadroomLocked() {
  const size_t resident = ResidentBytes();
  if (!resident_at_first_) {
    resident_at_first_ = resident - std::min<size_t>(resident, slab_bytes_);
    if (is_default_) limit_ = resident + (AvailableBytes() / 10 * 9 / sharers_);
  }
  // Slabs that are not yet touched are not yet resident, but soon will be.
  const size_t used = std::max(resident, *resident_at_first_ + slab_bytes_);
  return limit_ - std::min(limit_, used);
}

bool MemoryBudget::AllowsLocked(size_t bytes) {
  // Reading the resident size takes longer than a small search. Its peak is far quicker to get.
  if (bytes < kSmallSearchBytes && slab_bytes_ < kSmallSearchBytes) {
    if (is_default_) return true;
    if (!peak_at_first_) peak_at_first_ = ResidentBytesAtMost();
    if (*peak_at_first_ + (2 * kSmallSearchBytes) <= limit_) return true;
  }
  return bytes <= HeadroomLocked();
}

size_t MemoryBudget::Headroom() {
  const std::scoped_lock lock(mutex_);
  return HeadroomLocked();
}

bool MemoryBudget::Allows(size_t bytes) {
  const std::scoped_lock lock(mutex_);
  return AllowsLocked(bytes);
}

void MemoryBudget::Take(size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (!AllowsLocked(bytes)) throw std::bad_alloc();
  slab_bytes_ += bytes;
}

Slab::Slab(MemoryBudget& budget, size_t bytes)
    : budget_(budget), size_(bytes < kSmallSearchBytes ? bytes : RoundUp(bytes, kHugePage)) {
  budget.Take(std::max(size_, bytes));  // Rounding up may have wrapped round.
  data_ = size_ < kHugePage ? static_cast<std::byte*>(::operator new(size_, std::nothrow))
                            : MapHugePages(size_);
  if (data_ != nullptr) return;
  budget.slab_bytes_ -= size_;
  throw std::bad_alloc();
}

Slab::~Slab() {
  if (size_ < kHugePage) {
    ::operator delete(data_);
  } else {
    munmap(data_, size_);
  }
  budget_.slab_bytes_ -= size_;
}

}  // namespace fanout::internal
