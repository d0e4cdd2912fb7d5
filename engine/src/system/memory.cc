#include "fanout/internal/system/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>

#include <absl/cleanup/cleanup.h>

#include "system/machine.h"

namespace fanout::internal {
namespace {

std::byte* Map(size_t bytes) {
  void* const mapped =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return mapped == MAP_FAILED ? nullptr : static_cast<std::byte*>(mapped);
}

size_t PastHugePage(const std::byte* address) {
  return reinterpret_cast<uintptr_t>(address) % kHugePage;
}

// The kernel gives huge pages only to aligned ranges. It also allows only so many mappings
// (vm.max_map_count), but counts neighbours as one. So no gap is left beside the slab before.
std::byte* MapHugePages(size_t bytes) {
  std::byte* start = Map(bytes);
  if (PastHugePage(start) != 0) {
    munmap(start, bytes);
    std::byte* const larger = Map(bytes + kHugePage);
    if (larger == nullptr) return nullptr;
    const size_t after = PastHugePage(larger);  // Mappings grow downwards, so keep the top.
    start = larger + kHugePage - after;
    munmap(larger, kHugePage - after);
    if (after > 0) munmap(start + bytes, after);
  }
  if (start != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
  return start;
}

}  // namespace

size_t DefaultMemoryLimit(size_t sharers) {
  constexpr size_t kPercentOfFree = 90;
  return ResidentBytes() + (AvailableBytes() / 100 * kPercentOfFree / sharers);
}

size_t MemoryAccount::HeadroomBeside(size_t slab_bytes) {
  const size_t resident = ResidentBytes();
  std::call_once(first_look_, [&] {
    // Only a small search has slabs by now. Any more bytes are ones that other threads ask for.
    resident_at_first_ = resident - std::min({resident, slab_bytes, 2 * kSmallSearchBytes});
    if (is_default_) limit_ = DefaultMemoryLimit(sharers_);
  });
  // Slabs that are not yet touched are not yet resident, but soon will be.
  const size_t used = std::max(resident, resident_at_first_ + slab_bytes);
  return std::min(limit_ - std::min(limit_, used), AddressesLeft());
}

bool MemoryAccount::AllowsBeside(size_t slab_bytes, size_t bytes) {
  // Reading the resident size takes longer than a small search. Its peak is far quicker to get.
  if (bytes < kSmallSearchBytes && slab_bytes < kSmallSearchBytes) {
    if (is_default_) return true;
    if (peak_at_first_ == 0) peak_at_first_ = ResidentBytesAtMost();
    if (peak_at_first_ + (2 * kSmallSearchBytes) <= limit_) return true;
  }
  return bytes <= HeadroomBeside(slab_bytes);
}

void MemoryAccount::Take(size_t bytes) {
  const size_t before = slab_bytes_.fetch_add(bytes);
  absl::Cleanup give_back = [&] { slab_bytes_ -= bytes; };
  if (!AllowsBeside(before, bytes)) throw std::bad_alloc();
  std::move(give_back).Cancel();
  size_t peak = peak_slab_bytes_;
  while (peak < before + bytes && !peak_slab_bytes_.compare_exchange_weak(peak, before + bytes)) {
  }
}

Slab::Slab(MemoryAccount& account, size_t bytes)
    : account_(account), size_(bytes < kSmallSearchBytes ? bytes : RoundUp(bytes, kHugePage)) {
  account.Take(std::max(size_, bytes));  // Rounding up may have wrapped round.
  data_ = size_ < kHugePage ? static_cast<std::byte*>(::operator new(size_, std::nothrow))
                            : MapHugePages(size_);
  if (data_ != nullptr) return;
  account.slab_bytes_ -= size_;
  throw std::bad_alloc();
}

void Slab::Discard(size_t begin, size_t end) const {
  if (size_ >= kHugePage) madvise(data_ + begin, end - begin, MADV_DONTNEED);
}

Slab::~Slab() {
  if (size_ < kHugePage) {
    ::operator delete(data_);
  } else {
    munmap(data_, size_);
  }
  account_.slab_bytes_ -= size_;
}

}  // namespace fanout::internal
