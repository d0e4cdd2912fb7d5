// A kernel counts the ways to put a piece on each of a board's last few free rows.
#pragma once

#include <cstdint>

#include "queens/board.h"

namespace fanout::queens::internal {

// A row of the free columns must fit a 16-bit lane. There are then at most 16! < 2^45 completions.
inline constexpr int kMaxKernelRows = 16;
inline constexpr int kMinKernelRows = 3;

// With kHalfTurned, each piece brings its image under a half-turn, which the others must not attack
// either. No free line may then be the image of one, and no open square may attack its own image.
enum class Images { kNone, kHalfTurned };

// For boards with kMinKernelRows to kMaxKernelRows free rows.
using CountCompletions = uint64_t(const Rules& rules, const Board& board, Images images);

CountCompletions CountPortably;
CountCompletions CountWithNeon;
CountCompletions CountWithSse4;
CountCompletions CountWithAvx2;
CountCompletions CountWithAvx512bw;
CountCompletions CountWithAvx512;

}  // namespace fanout::queens::internal
