#include "stores/hash/visited_set.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "stores/sizing.h"
#include "system/tasks.h"

namespace fanout::internal {
namespace {

constexpr size_t kFirstRoom = 890;
constexpr size_t kLeastRoom = 24;

// Abseil's tables double when they are seven eighths full.
size_t RoomIn(const StateTable& table) { return table.capacity() - (table.capacity() / 8); }
size_t RoomAfterReserving(size_t states) { return 7 * std::bit_ceil((states + 6) / 7); }

// A table that stands alone can afford to grow fourfold, and so to rehash less often.
void GrowEarlyWhileSmall(StateTable& table, Run run, size_t state_bytes) {
  constexpr size_t kSmallBytes = size_t{64} << 10;
  if (table.capacity() * state_bytes >= kSmallBytes) return;
  if ((table.size() * state_bytes) + run.size() > RoomIn(table) * state_bytes) {
    table.Reserve(table.capacity() * 7 / 2);
  }
}

}  // namespace

VisitedSet::VisitedSet(SearchContext& context, ChunkPool& chunks)
    : context_(context), chunks_(chunks), staging_(context, chunks) {
  TablePool& pool = pools_.emplace_back(context.memory());
  tables_.emplace_back(context.puzzle().NewTable(&pool))->Reserve(kFirstRoom);
}

VisitedSet::~VisitedSet() {
  if (!layout_) return;
  // The tables go first, since they use their memory to the last; and the pools keep it meanwhile.
  for (TablePool& pool : pools_) pool.KeepAllSlabs();
  context_.FreeInParallel(tables_.size(), [&](size_t own) { tables_[own].reset(); });
  tables_.clear();
  context_.Discard([&](VisitSlab visit) {
    chunks_.ForEachSlab(visit);
    for (const TablePool& pool : pools_) pool.ForEachSlab(visit);
  });
}

void VisitedSet::Reserve(uint64_t states) {
  const size_t parts = PartsToCutInto(context_, staging_.partitioning(), states);
  // With three standard deviations to spare, so that the tables double together and in order. If
  // each did when it was full, the last to do so would keep all the old slabs from being freed.
  const size_t mean = states / (parts * tables_.size());
  const size_t room_in_each = mean + static_cast<size_t>(3 * std::sqrt(static_cast<double>(mean)));
  if (parts == 1 && room_in_each <= least_room_) return;
  if (parts > 1) {
    CutPartitions(parts, room_in_each);
  } else {
    context_.ForEach(Threads::kAll, tables_.size(), [&](size_t own, size_t /*worker*/) {
      context_.Poll();
      tables_[own]->Reserve(room_in_each);
    });
  }
  least_room_ = RoomAfterReserving(room_in_each);
}

void VisitedSet::CutPartitions(size_t parts, size_t room_in_each) {
  if (!layout_) {
    layout_.emplace(context_.team().size());
    while (pools_.size() < layout_->nodes()) pools_.emplace_back(context_.memory());
    chunks_.AllowWorkers(context_.team().size());
  }
  const Partitioning finer = staging_.partitioning().CutInto(parts);
  Tables tables(finer.per_process());
  const auto sort = [&](size_t own, size_t worker) {
    std::vector<StateList> lists(parts);
    std::exchange(tables_[own], nullptr)->VisitAll([&](Run run) {
      context_.Poll();
      context_.puzzle().Distribute(run, finer.count(), finer.first_own() + (own * parts),
                                   lists.data(), chunks_, worker);
    });
    return lists;
  };
  const auto fill = [&](size_t own, StateList& list, size_t worker) {
    tables[own] = context_.puzzle().NewTable(&PoolFor(own, tables.size()));
    StateTable& table = *tables[own];
    table.Reserve(std::max({room_in_each, list.bytes() / context_.state_bytes(), kLeastRoom}));
    list.Drain(chunks_, worker,
               [&](Run run) { table.Insert(run, Cache::kCold, [](Run /*fresh*/) {}); });
  };
  if (tables_.size() == 1) {
    std::vector<StateList> lists = sort(0, 0);
    context_.ForEach(Threads::kAll, parts,
                     [&](size_t part, size_t worker) { fill(part, lists[part], worker); });
  } else {
    context_.ForEach(Threads::kAll, tables_.size(), [&](size_t own, size_t worker) {
      std::vector<StateList> lists = sort(own, worker);
      for (size_t part = 0; part < parts; ++part) fill((own * parts) + part, lists[part], worker);
    });
  }
  tables_ = std::move(tables);
  staging_.set_partitioning(finer);
}

TablePool& VisitedSet::PoolFor(size_t own_partition, size_t partitions) {
  const size_t worker = ItemDealer::OwnerOf(own_partition, partitions, context_.team().size());
  return *std::next(pools_.begin(), static_cast<ptrdiff_t>(layout_->NodeOf(worker)));
}

void VisitedSet::Insert(Run run, VisitRun on_new) {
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

void VisitedSet::InsertStaged(size_t partition, size_t worker, VisitRun on_new) {
  StateTable& table = TableOf(partition);
  const Cache cache = table.memory().WarmFor(staging_.CountFor(partition));
  staging_.Drain(partition, worker, [&](Run run) { table.Insert(run, cache, on_new); });
}

}  // namespace fanout::internal
