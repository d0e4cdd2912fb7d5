// The store concept: all that a driver knows about how states are kept. A store starts with no
// layers. In a cluster every process makes the same calls, and holds its own share of the states.
#pragma once

#include <cstdint>
#include <memory>

#include "fanout/internal/level/run.h"

namespace fanout::internal {

class LayerFile;
using SavedLayer = std::shared_ptr<LayerFile>;

enum class Threads { kThisOne, kAll };

using VisitSomeRanks = absl::FunctionRef<void(std::span<const uint64_t>)>;

// What Explore() needs.
class LayerStore {
 public:
  virtual ~LayerStore() = default;

  // Makes the next layer of these states, but for those that it has seen. Every process has them
  // all.
  virtual void LoadLayer(Run states) = 0;

  // Makes the next layer of the unseen states that are one move from the last. If the search has a
  // checkpoint, it returns a file of them.
  virtual SavedLayer Advance() = 0;

  // In place of Advance(), takes the next layer from a file that any store has made. It returns
  // that file, or one to keep in its stead. A reversible puzzle's table may skip to its last two
  // layers.
  virtual SavedLayer Restore(const SavedLayer& saved) = 0;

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

  // Shows those states of `run` that are in its last layer, and maybe others that it has seen. The
  // run is one that a store of the same kind has shown in this process. Many threads may call it.
  virtual void FindSeen(Run run, VisitRun on_seen) const = 0;
};

}  // namespace fanout::internal
