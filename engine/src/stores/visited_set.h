// The concurrent visited set: many Abseil tables, and no locks.
//
// Use alternates between two phases. In the first, any number of workers stage states. In the
// second, each partition is absorbed by one worker. A lock for each partition would cost twice: for
// the lock, and because every insert would go to a table that is cold in the cache.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "search/staging.h"

namespace fanout::internal {

class VisitedSet {
 public:
  // Starts as one partition, for one worker.
  VisitedSet(SearchContext& context, ChunkPool& chunks);

  Staging& staging() { return staging_; }

  // Deals the states out to all the partitions.
  void Spread();

  // From one thread. It leaves out the states that other processes own.
  void Insert(Run run, VisitRun on_new);

  // For states that this process owns. Many threads may call it while none inserts.
  void Find(Run run, VisitRun on_found) const;

  // Inserts what is staged for a partition. Different partitions may be absorbed at once.
  void Absorb(size_t partition, size_t worker, VisitRun on_new);

 private:
  void AddTable(size_t room);
  StateTable& TableOf(size_t partition) const {
    return *tables_[partition - staging_.partitioning().first_own()];
  }

  SearchContext& context_;
  TablePool pool_;
  Staging staging_;
  std::vector<std::unique_ptr<StateTable>> tables_;  // One for each of this process's partitions.
};

}  // namespace fanout::internal
