#include "system/free_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>

#include "fanout/internal/system/memory.h"
#include "fanout/machine.h"
#include "system/kernel_files.h"

namespace fanout {
namespace internal {
namespace {

struct MemoryLimitFiles {
  const char* limit;
  const char* usage;
  const char* reclaimable;  // Its key in memory.stat.
};

// Past memory.high nothing is killed, but the process is slowed to a crawl.
constexpr std::array<MemoryLimitFiles, 3> kMemoryLimits{
    {{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "},
     {"memory.max", "memory.current", "inactive_file "},
     {"memory.high", "memory.current", "inactive_file "}}};

}  // namespace

size_t ResidentBytes() {
  // The second field of statm, which the kernel writes much faster than status.
  return NumberIn("/proc/self/statm", " ").value_or(0) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

size_t ResidentBytesAtMost() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<size_t>(usage.ru_maxrss) * 1024;
}

size_t FreeBytes(const std::filesystem::path& root) {
  const auto kibibytes = NumberIn(root / "proc/meminfo", "MemAvailable:");
  size_t least = kibibytes ? *kibibytes * 1024 : std::numeric_limits<size_t>::max();
  for (const std::filesystem::path& group : ControlGroups(root, "memory")) {
    for (const MemoryLimitFiles& files : kMemoryLimits) {
      const auto limit = NumberIn(group / files.limit);
      if (!limit) continue;
      const size_t usage = NumberIn(group / files.usage).value_or(0);
      const size_t reclaimable = NumberIn(group / "memory.stat", files.reclaimable).value_or(0);
      least = std::min(least, *limit - std::min(*limit, usage - std::min(usage, reclaimable)));
    }
  }
  return least;
}

}  // namespace internal

size_t AvailableBytes() { return internal::FreeBytes("/"); }

size_t BytesLeftUnder(size_t memory_limit) {
  return internal::MemoryBudget(memory_limit).Headroom();
}

size_t PeakResidentBytes() {
  return internal::NumberIn("/proc/self/status", "VmHWM:").value_or(0) * 1024;
}

}  // namespace fanout
