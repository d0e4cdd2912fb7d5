// A* in the counts encoding, under bounds that only RTG has. The start must be safe. A solution has
// its trips, but no path.
#pragma once

#include "fanout/rtg.h"

namespace fanout::rtg::internal {

// It takes the two steps below.
Solution SearchByAStar(const Facility& facility, const SearchOptions& options);

struct Attempt {
  bool is_settled = false;  // If not, the solution only tells the work that was spent.
  Solution solution{};
};

// It gives up at a limit, or at a size that the usual elevator reaches in some tens of
// milliseconds.
Attempt TryQuickSearch(const Facility& facility, const SearchOptions& options);

// With the capped table, if that serves the facility.
Solution SearchInEngine(const Facility& facility, const SearchOptions& options);

}  // namespace fanout::rtg::internal
