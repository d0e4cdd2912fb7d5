// A*, and breadth-first search with costs. Open states wait in buckets by their *estimate*, which
// is their cost so far plus their bound. A *wave* of states from the first bucket is expanded at
// once: workers list the successors, then note them in the node table partition by partition, and
// those that got cheaper are put in buckets.
//
// Why the first goal is a nearest one: some state of each shortest path is always open at its true
// cost, since a state that gets cheaper is opened again. Its estimate is at most the distance, so
// no goal that costs more comes first.
//
// Why nothing depends on the threads: a wave's size depends only on the search so far, and its
// successors reach each partition and each bucket in the order in which they were listed.
#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <memory_resource>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "search/path_search.h"

namespace fanout::internal {
namespace {

class BestFirst {
 public:
  explicit BestFirst(PathSearch& search)
      : search_(search),
        context_(search.context()),
        nodes_(search.nodes()),
        most_cost_(std::min<int64_t>(context_.options().max_depth, kEndless - 1)),
        bucket_memory_(nodes_.memory()),
        open_(&bucket_memory_) {}

  Outcome Search() {
    const InPhase probing(context_.meter(), Phase::kProbe);
    search_.IndexGoals();
    context_.ForEachOfMany(search_.starts(), [&](Run start) {
      const Node* const node = nodes_.Improve(start, context_.puzzle().Hash(start), 0, nullptr);
      if (node != nullptr) Open(*node, 0, context_.puzzle().Bound(start, search_.to_goal()));
    });
    CountStates();
    while (!open_.empty() && open_.begin()->first.estimate <= most_cost_) {
      if (const Node* goal = RunWave(); goal != nullptr && !search_.result().moves) {
        TracePath(*goal);
        if (!search_.wants_all_paths()) break;
        most_cost_ = goal->cost;
      }
    }
    if (search_.result().moves) return Outcome::kFound;
    if (least_pruned_ == kNonePruned) return Outcome::kExhausted;
    search_.Prove(least_pruned_);
    return Outcome::kDepthLimit;
  }

 private:
  // Of states with the same estimate, A* takes first those that seem nearest to a goal.
  struct Key {
    auto operator<=>(const Key&) const = default;

    int estimate;
    int cost_negated;
  };

  using Bucket = std::pmr::vector<const Node*>;

  struct Successor {
    const Node* node;  // Its parent's, until it is noted; then its own, or null if it is no gain.
    uint64_t hash;
    int cost;
    int bound;
  };

  // One worker's share of a wave at a time.
  struct alignas(kCacheLinePair) Share {
    explicit Share(std::pmr::memory_resource* memory)
        : states(memory), successors(memory), by_partition(memory) {}

    const Node* goal = nullptr;
    std::pmr::vector<std::byte> states;
    std::pmr::vector<Successor> successors;
    std::pmr::vector<uint32_t> by_partition;  // Indices of the successors.
    std::vector<uint32_t> partition_starts;
    // For listing them.
    std::vector<const Node*> parents;
    std::vector<std::byte> parent_states;
    std::vector<size_t> ends;
    std::vector<int> costs;
  };

  static constexpr size_t kStatesPerShare = 128;
  static constexpr size_t kRecentBuckets = 1024;

  void Open(const Node& node, int cost, int64_t bound) {
    if (bound == kEndless) return;
    const int64_t estimate = cost + bound;
    if (estimate > most_cost_) {
      least_pruned_ = std::min(least_pruned_, estimate);
      return;
    }
    const bool is_guided = search_.result().algorithm == Algorithm::kAStar;
    const Key key{is_guided ? static_cast<int>(estimate) : cost, -cost};
    auto& [recent_key, bucket] = RecentFor(key);
    if (bucket == nullptr || recent_key != key) bucket = &open_[recent_key = key];
    bucket->push_back(&node);
  }

  std::pair<Key, Bucket*>& RecentFor(Key key) {
    const auto mixed =
        static_cast<size_t>(key.estimate) + (38 * static_cast<size_t>(key.cost_negated));
    return recent_[mixed % recent_.size()];
  }

  // A large wave keeps many threads busy. But a good bound leads straight to the goal, and a wide
  // wave would get there no sooner. So a dive costs at most a fraction of the work before it.
  size_t WaveSize(Key key) {
    constexpr uint64_t kMostSuccessorBytes = uint64_t{8} << 20;
    const bool is_deeper = key.estimate <= last_key_.estimate && key < last_key_;
    dive_ = is_deeper ? dive_ + 1 : 1;
    longest_dive_ = std::max(longest_dive_, dive_);
    last_key_ = key;
    const uint64_t bytes_each =
        (1 + (listed_ / (1 + expanded_))) * (sizeof(Successor) + context_.state_bytes());
    const uint64_t affordable =
        key.estimate + key.cost_negated == 0 ? expanded_ : expanded_ / (4 * longest_dive_);
    return 1 + std::min(affordable, kMostSuccessorBytes / bytes_each);
  }

  // Returns the wave's first goal, or null.
  const Node* RunWave() {
    auto& [key, bucket] = *open_.begin();
    const int cost = -key.cost_negated;
    search_.Prove(key.estimate);
    const auto taken =
        bucket.end() - static_cast<ptrdiff_t>(std::min(WaveSize(key), bucket.size()));
    wave_.assign(taken, bucket.end());
    bucket.erase(taken, bucket.end());
    if (bucket.empty()) {
      RecentFor(key) = {};
      open_.erase(open_.begin());
    }

    const size_t count = (wave_.size() + kStatesPerShare - 1) / kStatesPerShare;
    while (shares_.size() < count) shares_.emplace_back(nodes_.memory());
    const auto shares = shares_ | std::views::take(count);
    const Tuning& tuning = context_.tuning();
    const bool is_large =
        listed_ >= tuning.states_to_spread && 2 * wave_.size() >= tuning.least_parallel_layer;
    const Threads threads = is_large ? Threads::kAll : Threads::kThisOne;

    context_.ForEach(threads, count, [&](size_t share, size_t worker) {
      const std::span<const Node* const> rest = std::span(wave_).subspan(share * kStatesPerShare);
      ListSuccessors(rest.first(std::min(kStatesPerShare, rest.size())), cost, shares_[share],
                     worker);
      if (is_large) SortByPartition(shares_[share]);
    });
    const Node* goal = nullptr;
    for (const Share& share : shares) goal = goal != nullptr ? goal : share.goal;
    if (goal != nullptr && !search_.wants_all_paths()) return goal;

    if (is_large) {
      context_.ForEach(threads, nodes_.partitions(), [&](size_t partition, size_t /*worker*/) {
        for (Share& share : shares) {
          const std::span<const uint32_t> all = share.by_partition;
          Note(share, all.first(share.partition_starts[partition + 1])
                          .subspan(share.partition_starts[partition]));
        }
      });
    } else {
      for (Share& share : shares) Note(share, std::views::iota(size_t{0}, share.successors.size()));
    }
    if (search_.to_goal().IsOn()) {
      context_.ForEach(threads, count,
                       [&](size_t share, size_t /*worker*/) { FindBounds(shares_[share]); });
    }
    for (const Share& share : shares) OpenSuccessors(share);
    expanded_ += wave_.size();
    CountStates();
    return goal;
  }

  void ListSuccessors(std::span<const Node* const> nodes, int cost, Share& share, size_t worker) {
    context_.Poll();
    share.goal = nullptr;
    share.parents.clear();
    share.parent_states.clear();
    for (const Node* node : nodes) __builtin_prefetch(node);
    for (const Node* node : nodes) {
      if (node->cost != cost) continue;  // It has got cheaper, and was put in another bucket.
      const Run state = nodes_.StateOf(*node);
      if (search_.IsGoal(state)) {
        if (share.goal == nullptr) share.goal = node;
        continue;
      }
      share.parents.push_back(node);
      share.parent_states.insert(share.parent_states.end(), state.begin(), state.end());
    }

    share.states.clear();
    share.costs.clear();
    share.ends.assign(1, 0);
    const Expansion expansion{
        .meter = context_.meter(worker), .ends = &share.ends, .costs = &share.costs};
    context_.puzzle().Expand(context_, share.parent_states, expansion, [&](Run run) {
      const size_t size = share.states.size();
      share.states.resize(size + run.size());
      std::ranges::copy(run, share.states.data() + size);
    });

    share.successors.clear();
    for (size_t parent = 0; parent < share.parents.size(); ++parent) {
      for (size_t i = share.ends[parent]; i < share.ends[parent + 1]; ++i) {
        const int64_t reached = int64_t{cost} + (share.costs.empty() ? 1 : share.costs[i]);
        share.successors.push_back({share.parents[parent],
                                    context_.puzzle().Hash(StateAt(share, i)),
                                    static_cast<int>(std::min(reached, kEndless)), 0});
      }
    }
  }

  void SortByPartition(Share& share) const {
    const auto partition_of = [&](const Successor& successor) {
      return PartitionOf(successor.hash, nodes_.partitions());
    };
    std::vector<uint32_t>& starts = share.partition_starts;
    starts.assign(nodes_.partitions() + 1, 0);
    for (const Successor& successor : share.successors) ++starts[partition_of(successor)];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    share.by_partition.resize(share.successors.size());
    for (size_t i = share.successors.size(); i-- > 0;) {
      share.by_partition[--starts[partition_of(share.successors[i])]] = static_cast<uint32_t>(i);
    }
  }

  void Note(Share& share, const auto& indices) {
    constexpr size_t kAhead = 12;
    const size_t count = indices.size();
    const auto index_at = [&](size_t i) -> size_t {
      return indices.begin()[static_cast<ptrdiff_t>(i)];
    };
    context_.ThrowIfStopped();
    for (size_t i = 0; i < count + kAhead; ++i) {
      if (i < count) nodes_.Prefetch(share.successors[index_at(i)].hash);
      if (i < kAhead) continue;
      const size_t index = index_at(i - kAhead);
      Successor& successor = share.successors[index];
      successor.node =
          nodes_.Improve(StateAt(share, index), successor.hash, successor.cost, successor.node);
    }
  }

  void FindBounds(Share& share) const {
    constexpr size_t kStatesPerLook = 64;
    for (size_t i = 0; i < share.successors.size(); ++i) {
      if (i % kStatesPerLook == 0) context_.ThrowIfStopped();
      if (share.successors[i].node == nullptr) continue;
      share.successors[i].bound =
          static_cast<int>(context_.puzzle().Bound(StateAt(share, i), search_.to_goal()));
    }
  }

  void OpenSuccessors(const Share& share) {
    listed_ += share.successors.size();
    for (const Successor& successor : share.successors) {
      if (successor.node != nullptr) Open(*successor.node, successor.cost, successor.bound);
    }
  }

  Run StateAt(const Share& share, size_t index) const {
    return Run(share.states).subspan(index * context_.state_bytes(), context_.state_bytes());
  }

  void CountStates() {
    PathResult<std::byte>& result = search_.result();
    result.states = result.states_in_all_passes = nodes_.size();
    context_.NoteFinished(result.moves_at_least, result.states);
  }

  void TracePath(const Node& goal) {
    std::vector<const Node*> way;
    for (const Node* node = &goal; node != nullptr; node = node->parent) way.push_back(node);
    std::vector<std::byte> states;
    std::vector<int> costs;
    for (const Node* node : way | std::views::reverse) {
      const Run state = nodes_.StateOf(*node);
      states.insert(states.end(), state.begin(), state.end());
      costs.push_back(node->cost);
    }
    search_.RecordPath(std::move(states), costs);
  }

  PathSearch& search_;
  SearchContext& context_;
  NodeTable& nodes_;
  int64_t most_cost_;
  int64_t least_pruned_ = kNonePruned;

  std::pmr::unsynchronized_pool_resource bucket_memory_;
  std::pmr::map<Key, Bucket> open_;
  std::array<std::pair<Key, Bucket*>, kRecentBuckets>
      recent_{};  // Spares most searches of the map.
  std::vector<const Node*> wave_;
  std::deque<Share> shares_;

  uint64_t expanded_ = 0;
  uint64_t listed_ = 0;
  Key last_key_{};
  uint64_t dive_ = 0;  // How many waves in a row have gone deeper at the same estimate.
  uint64_t longest_dive_ = 1;
};

}  // namespace

Outcome SearchBestFirst(PathSearch& search) { return BestFirst(search).Search(); }

}  // namespace fanout::internal
