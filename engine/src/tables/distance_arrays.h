// The memory of a distance table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "fanout/internal/tables/distances.h"

namespace fanout::internal {

struct DistanceArrays {
  // Every state starts as not reached. These two throw as a search does at a limit.
  DistanceArrays(SearchContext& context, Run goals);
  void AllowFar(SearchContext& context);

  std::span<uint8_t> near() const { return {reinterpret_cast<uint8_t*>(near_slab.data()), ranks}; }
  // Empty, unless some distance is too much for a byte. Then it has those, and 0 for other states.
  std::span<int32_t> far() const {
    if (!far_slab) return {};
    return {reinterpret_cast<int32_t*>(far_slab->data()), ranks};
  }

  uint64_t ranks;
  uint64_t goals_hash;
  int beyond = kUnreachable;
  MemoryAccount account;  // Its own, since it outlives the search.
  Slab near_slab;
  std::optional<Slab> far_slab;
};

// Each rank of a cluster works on a table by itself, in its share of the machine's memory.
SearchOptions ForThisProcessAlone(SearchOptions options);

// From then on the memory is resident, and so counts against every limit.
void FillSlab(SearchContext& context, const Slab& slab, int byte);

// Whether they are just what a search from the goals would find.
bool AreRightDistances(SearchContext& context, Run goals, const Distances& distances);

// The same for the same set of goals.
uint64_t HashOfGoals(SearchContext& context, Run goals);

}  // namespace fanout::internal
