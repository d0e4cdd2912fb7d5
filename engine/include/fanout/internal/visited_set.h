// The concurrent visited set: many Abseil tables, and no locks.
//
// Use alternates between two phases. In the first, any number of workers stage states in the
// outbox. In the second, each shard is absorbed by one worker. A lock for each shard would cost
// twice: for the lock, and because every insert would go to a table that is cold in the cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "fanout/internal/outbox.h"
#include "fanout/internal/state_table.h"

namespace fanout::internal {

template <typename Hash>
class VisitedSet {
 public:
  using State = typename Hash::State;

  // Starts as one shard, for one worker.
  VisitedSet(Hash hash, MemoryBudget& memory, ChunkPool& chunks)
      : hash_(hash), tables_(memory), outbox_(hash, chunks) {
    shards_.emplace_back(kFirstRoom, hash, &tables_);
  }

  Outbox<Hash>& outbox() { return outbox_; }

  // Deals the states out to new shards, and drops those that other ranks own.
  void Spread(const Sharding& sharding, size_t workers) {
    const std::vector<Shard> old = std::exchange(shards_, {});
    outbox_.Reshape(sharding, workers);
    shards_.reserve(sharding.per_rank());
    const size_t room = std::max(2 * old.front().size() / sharding.count(), kLeastRoom);
    for (size_t i = 0; i < sharding.per_rank(); ++i) shards_.emplace_back(room, hash_, &tables_);
    for (const Shard& shard : old) {
      for (const State& state : shard) {
        if (Owns(state)) Insert(state);
      }
    }
  }

  bool Owns(const State& state) const { return outbox_.sharding().Owns(outbox_.ShardOf(state)); }

  // For a state that this rank owns. Many threads may call it while none inserts.
  bool Contains(const State& state) const { return shards_[IndexOf(state)].Contains(state); }

  // For a state that this rank owns, from one thread. Returns whether it is new.
  bool Insert(const State& state) { return shards_[IndexOf(state)].Insert(state); }

  // Inserts what is staged for a shard, and calls `on_new(state)` for each state that is new.
  // Different shards may be absorbed at once.
  template <typename OnNew>
  void Absorb(size_t shard, size_t worker, OnNew on_new) {
    Shard& table = shards_[shard - outbox_.sharding().first_own()];
    outbox_.Drain(shard, worker, [&](Run<State> run) { table.InsertRun(run, on_new); });
  }

 private:
  static constexpr size_t kFirstRoom = 440;
  static constexpr size_t kLeastRoom = 24;

  struct alignas(kCacheLinePair) Shard : StateTable<Hash> {
    using StateTable<Hash>::StateTable;
  };

  size_t IndexOf(const State& state) const { return outbox_.ShardOf(state) - outbox_.sharding().first_own(); }

  Hash hash_;
  TablePool tables_;
  Outbox<Hash> outbox_;
  std::vector<Shard> shards_;
};

}  // namespace fanout::internal
