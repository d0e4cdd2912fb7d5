// Lays sorted states out so that a general compressor can make much of them.
//
// Neighbours in a sorted list share most of their bytes. So each word of a state becomes a mask of
// the bytes that differ from the state before, and those bytes alone. The masks make one column,
// and each place in the word another, since each place has its own common values.
#pragma once

#include <cstddef>

#include "fanout/internal/level/run.h"

namespace fanout::internal {

// The room that either function needs for the columns of so many bytes of states.
size_t RoomForColumns(size_t bytes, size_t state_bytes);

// Returns the parts of the code in order: the columns' lengths, and then each column.
Runs FrontCode(Run states, size_t state_bytes, std::byte* room);

// `code` is those parts side by side, at the start of such room. Returns false if they do not fit
// together.
bool FrontDecode(Run code, size_t state_bytes, std::span<std::byte> states);

}  // namespace fanout::internal
