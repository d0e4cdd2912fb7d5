// How many units a worker takes at a time.
#pragma once

#include <algorithm>
#include <cstdint>

#include "fanout/outcome.h"

namespace fanout::internal {

// A worker records what it has finished at least this often.
inline constexpr Seconds kReportPeriod{0.25};

// How long a range should take. The last ranges decide how long cores idle at the end, so they
// stay a sliver of the run; but they grow with it, which keeps the scheduler quiet.
inline Seconds RangeTime(Seconds elapsed, bool in_cluster) {
  constexpr int kRangesInRun = 200;
  constexpr Seconds kShortest{20e-6};
  constexpr Seconds kShortestInCluster{8e-3};
  return std::clamp(elapsed / kRangesInRun, in_cluster ? kShortestInCluster : kShortest,
                    kReportPeriod);
}

inline uint64_t NextRangeUnits(uint64_t units, Seconds taken, Seconds wanted) {
  constexpr uint64_t kMostUnits = 1024;
  const uint64_t change = (units / 4) + 1;
  return std::clamp<uint64_t>(taken < wanted ? units + change : units - change, 1, kMostUnits);
}

}  // namespace fanout::internal
