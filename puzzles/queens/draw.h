// Shows a placement, as text or as a picture.
#pragma once

#include <string>

#include "common/svg.h"
#include "fanout/queens.h"

namespace fanout::queens::internal {

inline constexpr int kLargestPicture = 10'000;

// Rows of 'Q' and '.'.
std::string DrawBoard(const Placement& placement);

void DrawPicture(const Placement& placement, const std::string& caption, svg::Picture& picture);

}  // namespace fanout::queens::internal
