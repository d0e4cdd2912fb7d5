// Reads what Linux says in /proc and /sys. `root` is "/", but for tests.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace fanout::internal {

// The number after the first `key` in a file, if there is such a file and such a number.
std::optional<size_t> NumberIn(const std::filesystem::path& path, std::string_view key = "");

// The folders of this process's control groups for "memory" or "cpu", of version 1 and version 2,
// and those of all the groups above them, whose limits bind it too.
std::vector<std::filesystem::path> ControlGroups(const std::filesystem::path& root,
                                                 std::string_view controller);

}  // namespace fanout::internal
