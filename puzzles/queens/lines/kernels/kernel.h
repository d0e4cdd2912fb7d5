// A kernel counts the ways to put a piece on each of a board's last few free rows.
#pragma once

#include <cstdint>

#include "queens/board.h"

namespace fanout::queens::internal {

// A row of the free columns must fit a 16-bit lane. There are then at most 16! < 2^45 completions.
inline constexpr int kMaxKernelRows = 16;

// For boards with 3 to kMaxKernelRows free rows.
using CountCompletions = uint64_t(const Rules& rules, const Board& board);

CountCompletions CountPortably;
CountCompletions CountWithSse4;
CountCompletions CountWithAvx2;
CountCompletions CountWithAvx512bw;
CountCompletions CountWithAvx512;

}  // namespace fanout::queens::internal
