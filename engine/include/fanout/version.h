// The release. CMakeLists.txt reads it from here.
#pragma once

#include <string_view>

namespace fanout {

inline constexpr std::string_view kVersion = "1.2.0";

}  // namespace fanout
