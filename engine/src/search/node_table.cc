#include "search/node_table.h"

#include <algorithm>
#include <cstring>
#include <memory_resource>
#include <span>
#include <utility>

#include <absl/container/flat_hash_set.h>

#include "fanout/internal/system/mix.h"

namespace fanout::internal {

struct NodeKey {
  uint32_t hash;
  Run state;
};

struct NodeHash {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)

  size_t operator()(const Node* node) const { return Mix(node->hash); }
  size_t operator()(const NodeKey& key) const { return Mix(key.hash); }
};

struct NodeEquality {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)

  bool operator()(const Node* node, const Node* other) const { return node == other; }
  bool operator()(const Node* node, const NodeKey& key) const {
    return node->hash == key.hash &&
           puzzle->Contains({reinterpret_cast<const std::byte*>(node + 1), key.state.size()},
                            key.state);
  }
  bool operator()(const NodeKey& key, const Node* node) const { return (*this)(node, key); }

  const ErasedPuzzle* puzzle;
};

struct NodeTable::Partition {
  using Set =
      absl::flat_hash_set<Node*, NodeHash, NodeEquality, std::pmr::polymorphic_allocator<Node*>>;

  Partition(const ErasedPuzzle& puzzle, TablePool& pool)
      : set_memory(&pool), set(0, {}, {&puzzle}, &set_memory) {}
  // The set may have been broken by the memory limit, and `set_memory` frees all that it has.
  ~Partition() {}  // NOLINT(modernize-use-equals-default)

  std::span<std::byte> free_room;  // For nodes. Their blocks go with the pool.
  TableMemory set_memory;
  union {
    Set set;
  };
  uint64_t size = 0;
  size_t room = 0;
  std::array<std::byte, kCacheLinePair> padding{};
};

NodeTable::NodeTable(SearchContext& context) : context_(context), pool_(context.memory()) {
  constexpr size_t kMostPartitions = 512;
  const size_t workers = context.team().size();
  partitions_.resize(workers == 1 ? 1 : std::min(8 * workers, kMostPartitions));
  for (auto& partition : partitions_)
    partition = std::make_unique<Partition>(context.puzzle(), pool_);
}

NodeTable::~NodeTable() = default;

NodeTable::Partition& NodeTable::PartitionFor(uint64_t hash) const {
  return *partitions_[PartitionOf(hash, partitions_.size())];
}

uint64_t NodeTable::size() const {
  uint64_t size = 0;
  for (const auto& partition : partitions_) size += partition->size;
  return size;
}

const Node* NodeTable::Improve(Run state, uint64_t hash, int cost, const Node* parent) {
  constexpr size_t kFirstRoom = 56;
  constexpr size_t kSmallSet = 200'000;
  Partition& partition = PartitionFor(hash);
  const NodeKey key{static_cast<uint32_t>(hash), state};
  if (const auto known = partition.set.find(key); known != partition.set.end()) {
    if ((*known)->cost <= cost) return nullptr;
    **known = {parent, cost, key.hash};
    return *known;
  }
  const size_t bytes = RoundUp(sizeof(Node) + state.size(), alignof(Node));
  if (partition.free_room.empty()) {
    // Blocks that went on doubling would leave up to half of the memory unused.
    constexpr uint64_t kFewestInBlock = 16;
    constexpr uint64_t kMostInBlock = 1024;
    const size_t block = bytes * std::clamp<uint64_t>(partition.size, kFewestInBlock, kMostInBlock);
    partition.free_room = {static_cast<std::byte*>(pool_.allocate(block)), block};
  }
  void* const place = std::exchange(partition.free_room, partition.free_room.subspan(bytes)).data();
  Node* const node = ::new (place) Node{parent, cost, key.hash};
  std::memcpy(static_cast<void*>(node + 1), state.data(), state.size());
  // To grow, a set must look at every node, so a small one grows fourfold.
  if (partition.size == partition.room && partition.room < kSmallSet / partitions_.size()) {
    partition.set.reserve(partition.room = std::max<size_t>(4 * partition.room, kFirstRoom));
  }
  partition.set.insert(node);
  ++partition.size;
  return node;
}

void NodeTable::Add(Run states, int cost) {
  context_.ForEachOfMany(
      states, [&](Run state) { Improve(state, context_.puzzle().Hash(state), cost, nullptr); });
}

void NodeTable::Prefetch(uint64_t hash) const {
  PartitionFor(hash).set.prefetch(NodeKey{static_cast<uint32_t>(hash), {}});
}

const Node* NodeTable::Find(Run state) const {
  const uint64_t hash = context_.puzzle().Hash(state);
  const Partition& partition = PartitionFor(hash);
  const auto known = partition.set.find(NodeKey{static_cast<uint32_t>(hash), state});
  return known != partition.set.end() ? *known : nullptr;
}

void NodeTable::ForEach(size_t partition, absl::FunctionRef<void(const Node&)> visit) const {
  for (const Node* node : partitions_[partition]->set) visit(*node);
}

}  // namespace fanout::internal
