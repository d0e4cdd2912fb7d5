// The store concept: all that a driver knows about how states are kept. A store starts with no
// layers. In a cluster every process makes the same calls, and holds its own share of the states.
#pragma once

#include <cstdint>

#include "fanout/internal/stores/run.h"

namespace fanout::internal {

enum class Threads { kThisOne, kAll };

using VisitSomeRanks = absl::FunctionRef<void(std::span<const uint64_t>)>;

// What Explore() needs.
class LayerStore {
 public:
  virtual ~LayerStore() = default;

  // Makes the next layer of these states, but for those that it has seen: the starts, or a layer
  // that was saved by visiting it.
  virtual void LoadLayer(const Runs& states) = 0;

  // Makes the next layer of the unseen states that are one move from the last.
  virtual void Advance() = 0;

  // Of the last layer, over all processes.
  virtual uint64_t layer_size() const = 0;

  // Shows this process's share of the last layer, in no fixed order. With Threads::kAll, the store
  // may show several of its partitions at once. A run is valid only during the call that shows it.
  virtual void VisitLayer(Threads threads, VisitRun visit) const = 0;

  // The same by ranks, on all threads, for a store that keeps those. Any other returns false.
  virtual bool VisitRanks(VisitSomeRanks /*visit*/) const { return false; }
};

// What ShortestPath() needs besides.
class PathStore : public LayerStore {
 public:
  // In all layers and over all processes, with those that were pruned.
  virtual uint64_t states() const = 0;

  virtual void VisitLayerAt(int depth, Threads threads, VisitRun visit) const = 0;

  // Shows those of this process's states in `run` that it has seen. Many threads may call it.
  virtual void FindSeen(Run run, VisitRun on_seen) const = 0;
};

}  // namespace fanout::internal
