// The kernels that were compiled for each instruction set, and which of them this machine can run.
#pragma once

#include <string_view>

#include "queens/colours/kernel.h"
#include "queens/join/kernel.h"
#include "queens/lines/kernels/kernel.h"
#include "queens/pairs/kernel.h"

namespace fanout::queens::internal {

// Several instruction sets share one, so it has a name of its own.
struct PairKernel {
  std::string_view isa;
  CountFewPieces* count;
};

struct Kernels {
  std::string_view isa;
  CountCompletions* count;
  PairKernel pairs;
  // These two are null in a build without Highway.
  MakeJoinKernel* join = nullptr;
  MakeColourKernel* colours = nullptr;
};

inline constexpr std::string_view kPortable = "portable";

// The fastest, if `isa` is empty. Throws std::invalid_argument if this machine cannot run it.
Kernels KernelsFor(std::string_view isa);

}  // namespace fanout::queens::internal
