// States with the least cost at which each has been reached, and the state that it was reached
// from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "fanout/internal/level/search_context.h"
#include "level/memory_pools.h"

namespace fanout::internal {

// Its state's bytes follow it. It stays where it is for as long as the table does.
struct alignas(std::max_align_t) Node {
  const Node* parent;  // Null for a start.
  int cost;
  uint32_t hash;  // So that a table can grow without asking the puzzle.
};

class NodeTable {
 public:
  explicit NodeTable(SearchContext& context);
  ~NodeTable();

  std::pmr::memory_resource* memory() { return &pool_; }
  size_t partitions() const { return partitions_.size(); }
  uint64_t size() const;

  Run StateOf(const Node& node) const {
    return {reinterpret_cast<const std::byte*>(&node + 1), context_.state_bytes()};
  }

  // Notes this way to a state, unless one as cheap is known. Returns its node if it did, or else
  // null. Many threads may call it, for states of different partitions.
  const Node* Improve(Run state, uint64_t hash, int cost, const Node* parent);
  void Prefetch(uint64_t hash) const;

  // Improve() with no parent, for each of these states.
  void Add(Run states, int cost);

  // Null if the state is not there.
  const Node* Find(Run state) const;

  void ForEach(size_t partition, absl::FunctionRef<void(const Node&)> visit) const;

 private:
  struct Partition;

  Partition& PartitionFor(uint64_t hash) const;

  SearchContext& context_;
  TablePool pool_;
  std::vector<std::unique_ptr<Partition>> partitions_;
};

}  // namespace fanout::internal
