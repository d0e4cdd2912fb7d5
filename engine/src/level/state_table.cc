#include "fanout/internal/level/state_table.h"

#include <absl/base/config.h>
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace fanout::internal {

TableMemory::~TableMemory() {
  for (const std::span<std::byte> block : blocks_) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER  // Abseil may have marked a set's empty slots as out of bounds.
    ASAN_UNPOISON_MEMORY_REGION(block.data(), block.size());
#endif
    source_->deallocate(block.data(), block.size());
  }
}

// Fetching a new table likewise, before growing into it, gains nothing.
Cache TableMemory::WarmFor(size_t inserts) {
  constexpr size_t kCacheBytes = size_t{1} << 20;
  constexpr size_t kBytesWorthOneInsert = 256;
  if (bytes_ > std::min(kCacheBytes, inserts * kBytesWorthOneInsert)) return Cache::kCold;
  for (const std::span<std::byte> block : blocks_) {
    for (size_t offset = 0; offset < block.size(); offset += kCacheLine) {
      __builtin_prefetch(block.data() + offset, 0, 2);
    }
  }
  constexpr size_t kFirstLevelBytes = size_t{32} << 10;
  return bytes_ < kFirstLevelBytes ? Cache::kWarm : Cache::kCold;
}

// No state is over-aligned, so the default alignment serves them all.
void* TableMemory::do_allocate(size_t bytes, size_t /*alignment*/) {
  blocks_.reserve(blocks_.size() + 2);
  blocks_.emplace_back(static_cast<std::byte*>(source_->allocate(bytes)), bytes);
  bytes_ += bytes;
  return blocks_.back().data();
}

void TableMemory::do_deallocate(void* data, size_t bytes, size_t /*alignment*/) {
  std::erase_if(blocks_, [&](std::span<std::byte> block) { return block.data() == data; });
  bytes_ -= bytes;
  source_->deallocate(data, bytes);
}

}  // namespace fanout::internal
