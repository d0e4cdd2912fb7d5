// The search under Solve().
#pragma once

#include <string_view>

#include "robots/grid.h"

namespace fanout::robots::internal {

// It does just as the options say. Its path may list the robots in any order at each step.
PathResult<Cells> Search(const Grid& grid, const SearchOptions& options, std::string_view encoding);

}  // namespace fanout::robots::internal
