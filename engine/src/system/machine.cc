#include "system/machine.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <utility>

namespace fanout {
namespace internal {
namespace {

namespace fs = std::filesystem;

// The number after the first `key` in a file, if there is such a file and such a number. A key may
// start with a newline, which stands for the start of any line.
std::optional<size_t> NumberIn(const fs::path& path, std::string_view key = "") {
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  if (key.starts_with('\n')) text.insert(0, 1, '\n');
  const size_t key_at = text.find(key);
  if (key_at == std::string::npos) return std::nullopt;
  const size_t at = std::min(text.find_first_not_of(" \t", key_at + key.size()), text.size());
  size_t number = 0;
  const auto parsed = std::from_chars(text.data() + at, text.data() + text.size(), number);
  return parsed.ec == std::errc() ? std::optional(number) : std::nullopt;
}

// The folders of this process's control groups for "memory" or "cpu", of version 1 and version 2,
// and those of all the groups above them, whose limits bind it too.
std::vector<fs::path> ControlGroups(const fs::path& root, std::string_view controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // Each is ID:CONTROLLER,...:/GROUP.
    const size_t group_at = line.find(":/");
    if (group_at == std::string::npos) continue;
    std::string head = line.substr(0, group_at + 1);
    std::ranges::replace(head, ',', ':');
    const bool is_version_2 = head == "0::";
    if (!is_version_2 && head.find(':' + std::string(controller) + ':') == std::string::npos) {
      continue;
    }
    const fs::path mount = root / "sys/fs/cgroup" / (is_version_2 ? "" : controller);
    for (fs::path group = fs::path(line.substr(group_at + 1)).relative_path();;
         group = group.parent_path()) {
      folders.push_back(mount / group);
      if (group.empty()) break;
    }
  }
  return folders;
}

struct MemoryLimitFiles {
  const char* limit;
  const char* usage;
  // The keys in memory.stat of the pages that cache files. The kernel reclaims both kinds.
  const char* inactive;
  const char* active;
};

// Past memory.high nothing is killed, but the process is slowed to a crawl.
constexpr std::array<MemoryLimitFiles, 3> kMemoryLimits{
    {{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file ",
      "total_active_file "},
     {"memory.max", "memory.current", "\ninactive_file ", "\nactive_file "},
     {"memory.high", "memory.current", "\ninactive_file ", "\nactive_file "}}};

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

size_t FreeBytes(const fs::path& root) {
  const auto kibibytes = NumberIn(root / "proc/meminfo", "MemAvailable:");
  size_t least = kibibytes ? *kibibytes * 1024 : std::numeric_limits<size_t>::max();
  for (const fs::path& group : ControlGroups(root, "memory")) {
    for (const MemoryLimitFiles& files : kMemoryLimits) {
      const auto limit = NumberIn(group / files.limit);
      if (!limit) continue;
      const size_t usage = NumberIn(group / files.usage).value_or(0);
      const size_t reclaimable = NumberIn(group / "memory.stat", files.inactive).value_or(0) +
                                 NumberIn(group / "memory.stat", files.active).value_or(0);
      least = std::min(least, *limit - std::min(*limit, usage - std::min(usage, reclaimable)));
    }
  }
  return least;
}

size_t AddressesLeft() {
  size_t least = std::numeric_limits<size_t>::max();
  for (const auto& [resource, key] : {std::pair(RLIMIT_AS, "VmSize:"), {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const size_t used = NumberIn("/proc/self/status", key).value_or(0) * 1024;
    least = std::min<size_t>(least, limit.rlim_cur - std::min<size_t>(limit.rlim_cur, used));
  }
  return least;
}

size_t ThreadStackBytes() {
  pthread_attr_t usual{};
  size_t bytes = 0;
  pthread_attr_init(&usual);
  pthread_attr_getstacksize(&usual, &bytes);
  pthread_attr_destroy(&usual);
  return bytes;
}

std::vector<int> CoreMask(int process_id) {
  std::array<cpu_set_t, kMostCores / CPU_SETSIZE> mask{};
  sched_getaffinity(process_id, sizeof mask, mask.data());
  std::vector<int> allowed;
  for (int left = CPU_COUNT_S(sizeof mask, mask.data()); left > 0; left -= allowed.back()) {
    allowed.push_back(CPU_ISSET_S(allowed.size(), sizeof mask, mask.data()) ? 1 : 0);
  }
  return allowed;
}

int CoreQuota(const fs::path& root) {
  size_t least = std::numeric_limits<int>::max();
  const auto obey = [&](const fs::path& quota_file, const fs::path& period_file,
                        std::string_view period_key) {
    const auto quota = NumberIn(quota_file);  // With no quota, it says "max" or "-1".
    const size_t period = quota ? NumberIn(period_file, period_key).value_or(0) : 0;
    if (period > 0) least = std::min(least, (*quota + period - 1) / period);
  };
  for (const fs::path& group : ControlGroups(root, "cpu")) {
    obey(group / "cpu.max", group / "cpu.max", " ");
    obey(group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us", "");
  }
  return static_cast<int>(least);
}

std::string HostName() {
  std::array<char, 256> buffer{};
  gethostname(buffer.data(), buffer.size() - 1);
  std::string name = buffer.data();
  std::ranges::replace_if(name, [](unsigned char sign) { return sign <= ' '; }, '_');
  return name.empty() ? "-" : name;
}

int ShareOfCores(const std::vector<int>& allowed, const std::vector<int>& users) {
  double share = 1e-6;  // So that three thirds make one.
  for (size_t core = 0; core < allowed.size(); ++core) {
    if (allowed[core] != 0) share += 1.0 / users[core];
  }
  return std::max(static_cast<int>(share), 1);
}

}  // namespace internal

int AllowedCores(int process_id) {
  return static_cast<int>(std::ranges::count(internal::CoreMask(process_id), 1));
}

int AvailableCores() { return std::max(std::min(AllowedCores(), internal::CoreQuota()), 1); }

size_t AvailableBytes() { return internal::FreeBytes("/"); }

size_t PeakResidentBytes() {
  return internal::NumberIn("/proc/self/status", "VmHWM:").value_or(0) * 1024;
}

bool ResetPeakResidentBytes() {
  malloc_trim(0);
  return static_cast<bool>(std::ofstream("/proc/self/clear_refs") << "5" << std::flush);
}

}  // namespace fanout
