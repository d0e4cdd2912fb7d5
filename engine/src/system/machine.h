// What Linux says about memory and cores. Unlike oneTBB's own answers, these cost no start-up.
// A `root` is "/", but for tests, which pass one that holds their own proc/ and sys/.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fanout/machine.h"

namespace fanout::internal {

inline constexpr size_t kMostCores = 8192;  // That Linux can be built for.

// As one word.
std::string HostName();

size_t ResidentBytes();

// At least the peak, in one cheap call. It may be the peak of the program that started this one.
size_t ResidentBytesAtMost();

// How much more this process could take: the least that the machine and each of its control groups
// have free.
size_t FreeBytes(const std::filesystem::path& root);

// How much more it may map, under `ulimit -v` and `ulimit -d`.
size_t AddressesLeft();
size_t ThreadStackBytes();

// 1 for each core that a process may run on, and 0 for the others, up to the last that it may.
std::vector<int> CoreMask(int process_id = 0);

// How many cores' worth of time the control groups allow, rounded up; with no quota, INT_MAX.
int CoreQuota(const std::filesystem::path& root = "/");

// A process's fair part of the cores that it is `allowed`, when `users` processes may run on each.
int ShareOfCores(const std::vector<int>& allowed, const std::vector<int>& users);

}  // namespace fanout::internal
