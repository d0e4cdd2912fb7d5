// A puzzle with its type erased. Each member that is hot takes a whole run of states, so the
// virtual calls cost next to nothing, and the drivers and stores are compiled once and not into
// every user's program. Only the loops in puzzle_adapter.h are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>

#include "fanout/internal/stores/partitioning.h"
#include "fanout/internal/stores/state_list.h"
#include "fanout/internal/stores/state_table.h"
#include "fanout/internal/stores/store.h"
#include "fanout/puzzle.h"

namespace fanout::internal {

class SearchContext;

enum class Direction { kForward, kBackward };

template <typename P, typename Visit>
void ForEachNeighbour(const P& puzzle, [[maybe_unused]] Direction direction,
                      const typename P::State& state, Visit&& visit) {
  if constexpr (HasPredecessors<P> && !IsReversible<P>) {
    if (direction == Direction::kBackward) {
      puzzle.Predecessors(state, visit);
      return;
    }
  }
  puzzle.Successors(state, visit);
}

// A path length above every threshold.
inline constexpr int64_t kEndless = kUnreachable;

struct PuzzleTraits {
  size_t state_bytes;
  bool is_reversible;
  bool can_go_back;  // By kReversible or by Predecessors.
  bool has_lower_bound;
  bool has_ranks;
};

// A `state` is a run of one. Many threads may call any member at once.
class ErasedPuzzle {
 public:
  virtual ~ErasedPuzzle() = default;

  virtual PuzzleTraits traits() const = 0;

  virtual uint64_t Hash(Run state) const = 0;
  virtual bool Less(Run state, Run other_state) const = 0;
  virtual bool Contains(Run run, Run state) const = 0;

  // Passes the states that are one move from those in the run to `take`, a chunk at a time. It
  // looks at the limits often enough even for slow puzzles.
  virtual void Expand(SearchContext& context, Run run, Direction direction,
                      VisitRun take) const = 0;

  // Pushes each state on the list of its partition.
  virtual void Distribute(Run run, Partitioning partitioning, StateList* lists, ChunkPool& pool,
                          size_t worker) const = 0;

  // Passes to `keep` the states whose lower bound to the nearest target is at most `most`. Returns
  // the least bound of the others, or kEndless.
  virtual int64_t Prune(Run run, Direction direction, Run targets, int64_t most,
                        VisitRun keep) const = 0;

  virtual std::unique_ptr<StateTable> NewTable(std::pmr::memory_resource* memory) const = 0;

  // Looks each state up in the table of its partition, which must be one of this process's.
  virtual void Find(Run run, Partitioning partitioning, const std::unique_ptr<StateTable>* tables,
                    VisitRun on_found) const = 0;

  // For a puzzle that has ranks.
  virtual uint64_t RankCount() const = 0;
  virtual std::unique_ptr<LayerStore> NewBitStore(SearchContext& context) const = 0;
};

}  // namespace fanout::internal
