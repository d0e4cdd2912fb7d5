// visited/SET/THREADS: rival visited sets, all on the 15-puzzle and all with the engine's hash.
#include <mutex>
#include <numeric>
#include <set>
#include <unordered_set>

#include <absl/container/flat_hash_set.h>
#include <libcuckoo/cuckoohash_map.hh>
#include <oneapi/tbb/concurrent_hash_map.h>
#include <oneapi/tbb/spin_mutex.h>

#include "fanout/search.h"
#include "harness.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

struct FifteenPuzzle {
  using State = uint64_t;
  static constexpr State kSolved = 0xFEDCBA9876543210;

  static void Successors(State board, auto&& visit) {
    const int gap =
        std::countr_zero(~(board | board >> 1 | board >> 2 | board >> 3) & 0x1111111111111111);
    const auto slide = [&](int from) {
      visit(board ^ ((board >> from & 15) * ((State{1} << from) | (State{1} << gap))));
    };
    if (gap >= 16) slide(gap - 16);
    if (gap < 48) slide(gap + 16);
    if (gap % 16 != 0) slide(gap - 4);
    if (gap % 16 != 12) slide(gap + 4);
  }
};

struct GoodHash {
  size_t operator()(uint64_t state) const { return internal::Mix(state); }
  static size_t hash(uint64_t state) { return internal::Mix(state); }  // As oneTBB spells it.
  static bool equal(uint64_t a, uint64_t b) { return a == b; }
};

template <typename Set>
struct SerialSet {
  bool Insert(uint64_t state) { return set.insert(state).second; }

  Set set;
};

struct TbbMap {
  bool Insert(uint64_t state) { return map.insert({state, 0}); }

  tbb::concurrent_hash_map<uint64_t, char, GoodHash> map;
};

struct CuckooMap {
  bool Insert(uint64_t state) { return map.insert(state, char{0}); }

  libcuckoo::cuckoohash_map<uint64_t, char, GoodHash> map;
};

struct LockedPartitions {
  struct alignas(internal::kCacheLinePair) Partition {
    tbb::spin_mutex mutex;
    absl::flat_hash_set<uint64_t, GoodHash> set;
  };

  bool Insert(uint64_t state) {
    Partition& partition = partitions[(GoodHash()(state) >> 40) % 256];
    const std::scoped_lock lock(partition.mutex);
    return partition.set.insert(state).second;
  }

  std::vector<Partition> partitions{256};
};

template <typename Set>
std::vector<uint64_t> LayersWith(int depth, int threads) {
  constexpr size_t kBlock = 1024;
  struct alignas(internal::kCacheLinePair) Part : std::vector<uint64_t> {};
  Set seen;
  seen.Insert(FifteenPuzzle::kSolved);
  ThreadTeam workers(threads);
  std::vector<Part> layer(1, {{FifteenPuzzle::kSolved}});
  std::vector<uint64_t> sizes{1};
  while (std::ssize(sizes) <= depth) {
    std::vector<std::span<const uint64_t>> blocks;
    for (const Part& part : layer) {
      for (size_t at = 0; at < part.size(); at += kBlock) {
        blocks.emplace_back(&part[at], std::min(kBlock, part.size() - at));
      }
    }
    std::vector<Part> next(workers.size());
    workers.ForEach(blocks.size(), [&](size_t block, size_t worker) {
      for (const uint64_t board : blocks[block]) {
        FifteenPuzzle::Successors(board, [&](uint64_t moved) {
          if (seen.Insert(moved)) next[worker].push_back(moved);
        });
      }
    });
    layer = std::move(next);
    sizes.push_back(std::transform_reduce(layer.begin(), layer.end(), size_t{0}, std::plus(),
                                          [](const Part& part) { return part.size(); }));
  }
  return sizes;
}

std::vector<uint64_t> LayersWithOurs(int depth, int threads) {
  return Explore(FifteenPuzzle(), FifteenPuzzle::kSolved,
                 {.max_depth = depth, .store = Store::kHash, .threads = threads})
      .layers;
}

void RegisterSet(const std::string& name, std::vector<uint64_t> (*layers_with)(int, int),
                 bool is_concurrent) {
  const int depth = BySize(10, 18, 20, 25);
  for (const int threads : std::set{1, is_concurrent ? MostThreads() : 1}) {
    const auto search = [=] {
      const std::vector<uint64_t> layers = layers_with(depth, threads);
      Check(layers == FifteenPuzzleLayers(depth));
      return static_cast<double>(std::reduce(layers.begin(), layers.end()));
    };
    Register("visited/" + name + '/' + std::to_string(threads),
             Warmed([=] { return TimeWithMemory(search); }), Pace::kSlow);
  }
}

}  // namespace

void RegisterVisitedSets() {
  RegisterSet("std-unordered-set", LayersWith<SerialSet<std::unordered_set<uint64_t, GoodHash>>>,
              false);
  RegisterSet("one-abseil-set", LayersWith<SerialSet<absl::flat_hash_set<uint64_t, GoodHash>>>,
              false);
  RegisterSet("tbb-concurrent-hash-map", LayersWith<TbbMap>, true);
  RegisterSet("libcuckoo", LayersWith<CuckooMap>, true);
  RegisterSet("locked-abseil-shards", LayersWith<LockedPartitions>, true);
  RegisterSet("fanout", LayersWithOurs, true);
}

}  // namespace fanout::bench
