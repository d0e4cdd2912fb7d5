// The concurrent visited set: many Abseil tables, and no locks.
//
// Use alternates between two phases. In the first, any number of workers stage states. In the
// second, each partition is filled by one worker. A lock for each partition would cost twice: for
// the lock, and because every insert would go to a table that is cold in the cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "search/staging.h"

namespace fanout::internal {

class VisitedSet {
 public:
  // Starts as one partition, for one worker.
  VisitedSet(SearchContext& context, ChunkPool& chunks)
      : context_(context), pool_(context.memory()), staging_(context, chunks) {
    AddTable(kFirstRoom);
  }

  Staging& staging() { return staging_; }

  // Moves the states into all the partitions. In a cluster, only while it is empty.
  void Spread() {
    const std::unique_ptr<StateTable> whole = std::move(tables_.front());
    tables_.clear();
    staging_.Spread();
    const Partitioning& partitioning = staging_.partitioning();
    const size_t room = std::max<size_t>(2 * whole->size() / partitioning.count(), 24);
    while (tables_.size() < partitioning.per_process()) AddTable(room);
    whole->VisitAll([&](Run run) { staging_.Stage(run, 0); });
    for (size_t own = 0; own < tables_.size(); ++own) {
      InsertStaged(partitioning.first_own() + own, 0, [](Run /*fresh*/) {});
    }
  }

  // From one thread. It leaves out the states that other processes own.
  void Insert(Run run, VisitRun on_new) {
    if (staging_.partitioning().count() == 1) {
      GrowEarlyWhileSmall(*tables_.front(), run, context_.state_bytes());
      tables_.front()->Insert(run, Cache::kWarm, on_new);
      return;
    }
    context_.ForEachState(run, [&](Run state) {
      const size_t partition = staging_.PartitionOf(state);
      if (!staging_.partitioning().Owns(partition)) return;
      TableOf(partition).Insert(state, Cache::kWarm, on_new);
    });
  }

  // For states that this process owns. Many threads may call it while none inserts.
  void Find(Run run, VisitRun on_found) const {
    context_.puzzle().Find(run, staging_.partitioning(), tables_.data(), on_found);
  }

  // Inserts what is staged for a partition. Different partitions may be filled at once.
  void InsertStaged(size_t partition, size_t worker, VisitRun on_new) {
    StateTable& table = TableOf(partition);
    const Cache cache = table.memory().WarmFor(staging_.CountFor(partition));
    staging_.Drain(partition, worker, [&](Run run) { table.Insert(run, cache, on_new); });
  }

 private:
  static constexpr size_t kFirstRoom = 890;

  void AddTable(size_t room) {
    tables_.emplace_back(context_.puzzle().NewTable(&pool_))->Reserve(room);
  }

  // A table that stands alone can afford to grow fourfold, and so to rehash less often.
  static void GrowEarlyWhileSmall(StateTable& table, Run run, size_t state_bytes) {
    constexpr size_t kSmallBytes = size_t{64} << 10;
    const size_t slots = table.capacity();
    if (slots * state_bytes >= kSmallBytes) return;
    if ((table.size() * state_bytes) + run.size() > (slots - (slots / 8)) * state_bytes) {
      table.Reserve(slots * 7 / 2);
    }
  }

  StateTable& TableOf(size_t partition) const {
    return *tables_[partition - staging_.partitioning().first_own()];
  }

  SearchContext& context_;
  TablePool pool_;
  Staging staging_;
  std::vector<std::unique_ptr<StateTable>> tables_;  // One for each of this process's partitions.
};

}  // namespace fanout::internal
