#include "system/cores.h"

#include <sched.h>

#include <algorithm>
#include <array>
#include <limits>

#include "fanout/machine.h"
#include "system/kernel_files.h"

namespace fanout {
namespace internal {

std::vector<int> CoreMask(pid_t process) {
  constexpr size_t kMostCores = 8192;  // That Linux can be built for.
  std::array<cpu_set_t, kMostCores / CPU_SETSIZE> mask{};
  sched_getaffinity(process, sizeof mask, mask.data());
  std::vector<int> allowed;
  for (int left = CPU_COUNT_S(sizeof mask, mask.data()); left > 0; left -= allowed.back()) {
    allowed.push_back(CPU_ISSET_S(allowed.size(), sizeof mask, mask.data()) ? 1 : 0);
  }
  return allowed;
}

int CoreQuota(const std::filesystem::path& root) {
  size_t least = std::numeric_limits<int>::max();
  const auto obey = [&](const std::filesystem::path& quota_file,
                        const std::filesystem::path& period_file, std::string_view period_key) {
    const auto quota = NumberIn(quota_file);  // With no quota, it says "max" or "-1".
    const size_t period = quota ? NumberIn(period_file, period_key).value_or(0) : 0;
    if (period > 0) least = std::min(least, (*quota + period - 1) / period);
  };
  for (const std::filesystem::path& group : ControlGroups(root, "cpu")) {
    obey(group / "cpu.max", group / "cpu.max", " ");
    obey(group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us", "");
  }
  return static_cast<int>(least);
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

}  // namespace fanout
