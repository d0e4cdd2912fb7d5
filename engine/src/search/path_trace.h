// Finds states in layers. A layer's order varies from run to run, so the smallest always wins: that
// is what makes a path the same at any number of threads and processes.
#pragma once

#include <cstddef>
#include <vector>

#include "fanout/internal/search/search_context.h"

namespace fanout::internal {

// Passes some of a run's states to `choose`. It is called from many threads at once.
using Select = absl::FunctionRef<void(Run run, VisitRun choose)>;

// A Select that asks of each state, and looks at the limits often enough even if that is slow.
void SelectIf(SearchContext& context, Run run, absl::FunctionRef<bool(Run)> matches,
              VisitRun choose);

// The smallest state of a layer, in any process, that `select` chooses; or no bytes.
std::vector<std::byte> SmallestIn(SearchContext& context, const PathStore& store, int depth,
                                  Select select);

// The way from a state at `depth` back to the store's first layer, both ends included. It needs no
// parent pointers, which would double the memory of every search for the sake of a few states.
std::vector<std::byte> TraceBack(SearchContext& context, const PathStore& store,
                                 Direction direction, int depth, Run state);

}  // namespace fanout::internal
