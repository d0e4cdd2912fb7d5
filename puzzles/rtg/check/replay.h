// Follows a written solution from the start, for as long as its moves are legal.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rtg/check/written_steps.h"

namespace fanout::rtg::internal {

struct Replay {
  std::vector<Trip> trips{};
  std::vector<size_t> lines{};         // Of each trip, and then of the illegal move.
  std::optional<std::string> fault{};  // Why the move after the trips is illegal.
  size_t first_long_step = 0;  // The line of the first that covers several floors, if any does.
};

// Throws InputError for a state that contradicts the start, or the move before it.
Replay ReplaySteps(const Facility& facility, const naming::Names& names,
                   std::span<const WrittenStep> steps, const Budget& budget);

}  // namespace fanout::rtg::internal
