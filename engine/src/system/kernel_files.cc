#include "system/kernel_files.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <string>

namespace fanout::internal {

namespace fs = std::filesystem;

std::optional<size_t> NumberIn(const fs::path& path, std::string_view key) {
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  const size_t key_at = text.find(key);
  if (key_at == std::string::npos) return std::nullopt;
  const size_t at = std::min(text.find_first_not_of(" \t", key_at + key.size()), text.size());
  size_t number = 0;
  const auto parsed = std::from_chars(text.data() + at, text.data() + text.size(), number);
  return parsed.ec == std::errc() ? std::optional(number) : std::nullopt;
}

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

}  // namespace fanout::internal
