// The concurrent visited set: many Abseil tables, and no locks.
//
// Use alternates between two phases. In the first, any number of workers stage states. In the
// second, each partition is filled by one worker. A lock for each partition would cost twice: for
// the lock, and because every insert would go to a table that is cold in the cache.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "level/staging.h"
#include "system/numa.h"

namespace fanout::internal {

class VisitedSet {
 public:
  // Starts as one table in each process.
  VisitedSet(SearchContext& context, ChunkPool& chunks);
  ~VisitedSet();

  Staging& staging() { return staging_; }

  // Makes room for this many states in all, in this process, in as many partitions as suit them.
  // A table that grew only when it was full would move more states, and move them more often.
  void Reserve(uint64_t states);

  // From one thread. It leaves out the states that other processes own.
  void Insert(Run run, VisitRun on_new);

  // For states that this process owns. Many threads may call it while none inserts.
  void Find(Run run, VisitRun on_found) const {
    context_.puzzle().Find(run, staging_.partitioning(), tables_.data(), on_found);
  }

  // Inserts what is staged for a partition. Different partitions may be filled at once.
  void InsertStaged(size_t partition, size_t worker, VisitRun on_new);

 private:
  using Tables = std::vector<std::unique_ptr<StateTable>>;

  void CutPartitions(size_t parts, size_t room_in_each);
  TablePool& PoolFor(size_t own_partition, size_t partitions);

  StateTable& TableOf(size_t partition) const {
    return *tables_[partition - staging_.partitioning().first_own()];
  }

  SearchContext& context_;
  ChunkPool& chunks_;
  std::optional<NodeLayout> layout_;  // Once it has spread out.
  std::list<TablePool> pools_;        // By NUMA node, so that no page has the tables of two.
  Staging staging_;
  Tables tables_;          // One for each of this process's partitions.
  size_t least_room_ = 0;  // That every one of them has.
};

}  // namespace fanout::internal
