// What the kernel says about memory.
#pragma once

#include <cstddef>
#include <filesystem>

namespace fanout::internal {

size_t ResidentBytes();

// At least the peak, in one cheap call. It may be the peak of the program that started this one.
size_t ResidentBytesAtMost();

// How much more this process could take: the least that the machine and each of its control groups
// have free. Tests pass a `root` that holds their own proc/ and sys/.
size_t FreeBytes(const std::filesystem::path& root);

}  // namespace fanout::internal
