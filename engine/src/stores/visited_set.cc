#include "stores/visited_set.h"

#include <algorithm>
#include <utility>

namespace fanout::internal {
namespace {

constexpr size_t kFirstRoom = 890;

// A table that stands alone can afford to grow fourfold, and so to rehash less often.
void GrowEarlyWhileSmall(StateTable& table, Run run, size_t state_bytes) {
  constexpr size_t kSmallBytes = size_t{64} << 10;
  const size_t slots = table.capacity();
  if (slots * state_bytes >= kSmallBytes) return;
  if ((table.size() * state_bytes) + run.size() > (slots - (slots / 8)) * state_bytes) {
    table.Reserve(slots * 7 / 2);
  }
}

}  // namespace

VisitedSet::VisitedSet(SearchContext& context, ChunkPool& chunks)
    : context_(context), pool_(context.memory()), staging_(context, chunks) {
  AddTable(kFirstRoom);
}

void VisitedSet::AddTable(size_t room) {
  tables_.emplace_back(context_.puzzle().NewTable(&pool_))->Reserve(room);
}

void VisitedSet::Spread() {
  const std::unique_ptr<StateTable> whole = std::move(tables_.front());
  tables_.clear();
  staging_.Spread();
  const Partitioning& partitioning = staging_.partitioning();
  const size_t room = std::max<size_t>(2 * whole->size() / partitioning.count(), 24);
  while (tables_.size() < partitioning.per_process()) AddTable(room);
  whole->VisitAll([&](Run run) { Insert(run, [](Run /*fresh*/) {}); });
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

void VisitedSet::Find(Run run, VisitRun on_found) const {
  if (tables_.size() == 1) {
    tables_.front()->Find(run, on_found);
    return;
  }
  context_.ForEachState(
      run, [&](Run state) { TableOf(staging_.PartitionOf(state)).Find(state, on_found); });
}

void VisitedSet::Absorb(size_t partition, size_t worker, VisitRun on_new) {
  StateTable& table = TableOf(partition);
  table.memory().WarmFor(staging_.CountFor(partition));
  staging_.Drain(partition, worker, [&](Run run) { table.Insert(run, Cache::kCold, on_new); });
}

}  // namespace fanout::internal
