// Reads Going Together's input, and remembers where each case stands.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "fanout/robots.h"

namespace fanout::robots::internal {

inline constexpr size_t kMaxInputBytes = size_t{64} << 20;
inline constexpr int kMaxCases = 1'000'000;

struct LocatedInput : Input {
  std::vector<size_t> lines;  // Of each maze's first row.
};

LocatedInput ParseWithLines(std::string_view text);

}  // namespace fanout::robots::internal
