// The concurrent visited set: many Abseil tables, and no locks.
//
// Use alternates between two phases. In the first, any number of workers stage states in the
// outbox. In the second, each shard is absorbed by one worker. A lock for each shard would cost
// twice: for the lock, and because every insert would go to a table that is cold in the cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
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
    shards_.push_back(std::make_unique<Shard>(kFirstRoom, hash, &tables_));
  }

  Outbox<Hash>& outbox() { return outbox_; }

  // Deals the states out to new shards, and drops those that other ranks own.
  void Spread(const Sharding& sharding, size_t workers) {
    const Shards old = std::exchange(shards_, {});
    outbox_.Reshape(sharding, workers);
    const size_t room = std::max<size_t>(2 * old.front()->size() / sharding.count(), 24);
    for (size_t i = 0; i < sharding.per_rank(); ++i) {
      shards_.push_back(std::make_unique<Shard>(room, hash_, &tables_));
    }
    for (const auto& shard : old) {
      for (const State& state : *shard) {
        if (Owns(state)) Insert(state);
      }
    }
  }

  bool Owns(const State& state) const { return outbox_.sharding().Owns(outbox_.ShardOf(state)); }

  // For a state that this rank owns. Many threads may call it while none inserts.
  bool Contains(const State& state) const { return shards_[IndexOf(state)]->Contains(state); }

  // For a state that this rank owns, from one thread. Returns whether it is new.
  bool Insert(const State& state) { return shards_[IndexOf(state)]->Insert(state); }

  // The same for a run. Calls `on_new(state)` for each state that is new.
  template <typename OnNew>
  void InsertRun(Run<State> run, OnNew on_new) {
    if (shards_.size() == 1) {
      GrowEarlyWhileSmall(*shards_.front(), run.size());
      shards_.front()->InsertRun(run, on_new);
      return;
    }
    for (const State& state : run) {
      if (Insert(state)) on_new(state);
    }
  }

  // Inserts what is staged for a shard, and calls `on_new(state)` for each state that is new.
  // Different shards may be absorbed at once.
  template <typename OnNew>
  void Absorb(size_t shard, size_t worker, OnNew on_new) {
    Shard& table = *shards_[shard - outbox_.sharding().first_own()];
    table.WarmFor(outbox_.CountFor(shard));
    outbox_.Drain(shard, worker,
                  [&](Run<State> run) { table.InsertRun(run, on_new, /*is_cold=*/true); });
  }

 private:
  static constexpr size_t kFirstRoom = 890;

  struct alignas(kCacheLinePair) Shard : StateTable<Hash> {
    using StateTable<Hash>::StateTable;
  };

  using Shards = std::vector<std::unique_ptr<Shard>>;

  // A table that stands alone can afford to grow fourfold, and so to rehash less often.
  static void GrowEarlyWhileSmall(Shard& table, size_t inserts) {
    constexpr size_t kSmallBytes = size_t{64} << 10;
    const size_t slots = table.capacity();
    if (slots * sizeof(State) < kSmallBytes && table.size() + inserts > slots - (slots / 8)) {
      table.Reserve(slots * 7 / 2);
    }
  }

  size_t IndexOf(const State& state) const {
    return outbox_.ShardOf(state) - outbox_.sharding().first_own();
  }

  Hash hash_;
  TablePool tables_;
  Outbox<Hash> outbox_;
  Shards shards_;
};

}  // namespace fanout::internal
