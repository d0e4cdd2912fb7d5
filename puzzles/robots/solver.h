// Going Together's encodings, by name.
#pragma once

#include <memory>
#include <string_view>

#include "common/encoding.h"
#include "robots/grid.h"

namespace fanout::robots::internal {

// It refers to its grid. Its paths may list the robots in any order at each step.
using Solver = encoding::Solver<Cells>;

#define FANOUT_ENCODING(name, make) std::unique_ptr<Solver> make(const Grid& grid);
#include "robots/encodings/list.inc"
#undef FANOUT_ENCODING

inline constexpr size_t kBitboardCells = 128;

// Throws std::invalid_argument if the maze is too large for the encoding.
std::unique_ptr<Solver> SolverFor(const Grid& grid, std::string_view encoding);

}  // namespace fanout::robots::internal
