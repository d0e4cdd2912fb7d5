#include "fanout/internal/system_memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#include "fanout/internal/files.h"

namespace fanout::internal {
namespace {

namespace fs = std::filesystem;

constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();

std::string Contents(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? ReadUpTo(file.number(), size_t{1} << 20, path) : "";
}

// The number after the first `key` in a file.
std::optional<size_t> NumberIn(const fs::path& path, std::string_view key = "") {
  const std::string text = Contents(path);
  const size_t key_at = text.find(key);
  if (key_at == std::string::npos) return std::nullopt;
  const size_t at = std::min(text.find_first_not_of(" \t", key_at + key.size()), text.size());
  size_t number = 0;
  const auto parsed = std::from_chars(text.data() + at, text.data() + text.size(), number);
  return parsed.ec == std::errc() ? std::optional(number) : std::nullopt;
}

struct CgroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  const char* reclaimable;  // Its key in memory.stat.
};

constexpr CgroupFiles kVersion1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                "memory.usage_in_bytes", "total_inactive_file "};
constexpr CgroupFiles kVersion2{"sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "};

// A limit on any group above this one binds it too.
size_t FreeInCgroup(const fs::path& root, const CgroupFiles& files, fs::path group) {
  size_t least = kUnlimited;
  for (;; group = group.parent_path()) {
    const fs::path folder = root / files.mount / group;
    if (const auto limit = NumberIn(folder / files.limit)) {
      const size_t usage = NumberIn(folder / files.usage).value_or(0);
      const size_t reclaimable = NumberIn(folder / "memory.stat", files.reclaimable).value_or(0);
      least = std::min(least, *limit - std::min(*limit, usage - std::min(usage, reclaimable)));
    }
    if (group.empty()) return least;
  }
}

}  // namespace

size_t ResidentBytes() {
  // The second field of statm, which the kernel writes much faster than status.
  return NumberIn("/proc/self/statm", " ").value_or(0) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

size_t PeakResidentBytes() { return NumberIn("/proc/self/status", "VmHWM:").value_or(0) * 1024; }

size_t AvailableBytes(const fs::path& root) {
  const auto kibibytes = NumberIn(root / "proc/meminfo", "MemAvailable:");
  size_t least = kibibytes ? *kibibytes * 1024 : kUnlimited;
  std::istringstream groups(Contents(root / "proc/self/cgroup"));
  for (std::string line; std::getline(groups, line);) {  // Each is ID:CONTROLLERS:/GROUP.
    const size_t group_at = line.find(":/");
    if (group_at == std::string::npos) continue;
    const std::string head = line.substr(0, group_at);
    const fs::path group = fs::path(line.substr(group_at + 1)).relative_path();
    if (head == "0:") least = std::min(least, FreeInCgroup(root, kVersion2, group));
    if (head.find("memory") != std::string::npos) {
      least = std::min(least, FreeInCgroup(root, kVersion1, group));
    }
  }
  return least;
}

}  // namespace fanout::internal
