// Keeps a message to a few lines, however many shards or files are at fault.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

namespace fanout::internal {

inline constexpr size_t kMostFaultsNamed = 16;
inline constexpr size_t kFaultsNamedOfMany = 3;

// `others` ends a line such as "and 20 more shards are missing".
inline std::vector<std::string> Shortened(std::vector<std::string> lines,
                                          const std::string& others) {
  if (lines.size() <= kMostFaultsNamed) return lines;
  const size_t more = lines.size() - kFaultsNamedOfMany;
  lines.resize(kFaultsNamedOfMany);
  lines.push_back(absl::StrFormat("and %d more %s", more, others));
  return lines;
}

inline void RefuseFaults(const std::string& heading, const std::vector<std::string>& lines) {
  if (!lines.empty()) throw std::runtime_error(heading + ":\n  " + absl::StrJoin(lines, "\n  "));
}

}  // namespace fanout::internal
