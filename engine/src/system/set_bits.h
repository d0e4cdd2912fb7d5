// Goes through the bits of a word that are set.
#pragma once

#include <bit>
#include <cstdint>

namespace fanout::internal {

// Calls `visit(place)`, from the lowest up.
void ForEachBit(uint64_t bits, auto visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<uint64_t>(std::countr_zero(bits)));
}

}  // namespace fanout::internal
