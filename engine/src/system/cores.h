// What the kernel says about processors. Unlike oneTBB's own answers, these cost no start-up.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <vector>

namespace fanout::internal {

// 1 for each core that a process may run on, and 0 for the others, up to the last that it may.
std::vector<int> CoreMask(pid_t process = 0);

// How many cores' worth of time the control groups allow, rounded up; with no quota, INT_MAX.
// Tests pass a `root` that holds their own proc/ and sys/.
int CoreQuota(const std::filesystem::path& root = "/");

// A process's fair part of the cores that it is `allowed`, when `users` processes may run on each.
int ShareOfCores(const std::vector<int>& allowed, const std::vector<int>& users);

}  // namespace fanout::internal
