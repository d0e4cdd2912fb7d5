// The options and results of searches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/budget.h"
#include "fanout/outcome.h"
#include "fanout/table_cache.h"

namespace fanout {

class Cluster;

enum class Algorithm {
  kAuto,
  kBfs,  // Level by level from the starts. With costs, a level is all that costs the same.
  kBidirectional,  // From both ends. Needs goal states, a way back, and no costs.
  kAStar,          // The most promising states first, by the puzzle's bound.
  kIdaStar,        // Depth first, deeper in each pass. It stores no states.
};

enum class Store {
  kAuto,
  kHash,      // Every state, in hash tables. Any puzzle, and it gives paths.
  kFrontier,  // The last layers alone. Needs kReversible.
  kBits,      // Three bits for each rank. Needs Rank, Unrank and RankCount.
  kDisk,      // Sorted layers in the checkpoint's folder. Any puzzle, and it gives paths.
};

struct StoreInfo {
  Store store;
  std::string_view name;
  bool gives_paths;
};

// Every store but kAuto.
std::vector<StoreInfo> Stores();

inline constexpr int kNoDepthLimit = std::numeric_limits<int>::max();

struct SearchProgress {
  int depth = 0;        // Of the finished layers; with two directions, of both together.
  uint64_t states = 0;  // With a bound, in all passes.
  Seconds elapsed{};
  size_t resident_bytes = 0;    // Of the process.
  uint64_t disk_bytes = 0;      // In use in the checkpoint.
  uint64_t resumed_states = 0;  // That it held when this run began.
};

struct SearchOptions {
  int max_depth = kNoDepthLimit;  // For a path with costs, the most that it may cost.
  Algorithm algorithm = Algorithm::kAuto;
  Store store = Store::kAuto;
  bool use_bound = true;  // If the puzzle has a LowerBound or a GoalBound.
  int threads = 0;        // 0: the caller's TBB arena.
  Seconds time_limit = kNoTimeLimit;
  // Bytes of resident memory for the whole process. 0: most of what the machine has free.
  size_t memory_limit = 0;
  std::stop_token stop{};
  // Called up to ten times a second, from any of the search's threads, but never twice at once.
  std::function<void(const SearchProgress&)> progress{};
  const Cluster* cluster = nullptr;
  bool time_phases = false;  // Fills in SearchCost::phases, which slows a search a little.
  bool count_paths = false;  // Fills in PathSummary::paths.
  // A folder for this search alone. Each finished layer is saved there, the same search goes on
  // from them, and one that outgrows memory goes on in the disk store. Only breadth-first search
  // with no costs can be saved.
  std::filesystem::path checkpoint{};
  // A checkpoint with another name is refused. With no name, so is one that another build of the
  // program wrote. A name vouches for the rules instead, so it must change whenever they do.
  std::string checkpoint_name{};
  // A checkpoint is tied to the data in the puzzle's struct too; or to this in its place, if it is
  // given. It suits data that fanout cannot read, or a struct with fields that decide no rule.
  std::optional<std::string> checkpoint_data{};
  // Where tables that take seconds to build are kept between runs. By default, nowhere.
  TableCache cache{};
};

// Their limits, from now on.
Budget BudgetOf(const SearchOptions& options);

// For several searches that are given one folder: the checkpoint of each, numbered from 1. It is
// empty if the folder is. For the first, throws std::invalid_argument if the folder has other
// files.
std::filesystem::path CheckpointOfCase(const std::filesystem::path& folder, size_t number);

// Each is summed over the threads.
struct PhaseTimes {
  Seconds generate{};      // Listing successors.
  Seconds canonicalise{};  // In the puzzle's Canonical.
  Seconds probe{};         // Finding out which are new, and storing or pruning those.
};

// What a search took, even if it was stopped. In a cluster, what it took of this rank.
struct SearchCost {
  // For searches that run one after another: each peak is the greater, and the rest add up.
  SearchCost& operator+=(const SearchCost& other);

  Seconds time{};
  size_t peak_bytes = 0;    // For states alone: the rest of the process is not counted.
  uint64_t successors = 0;  // That were generated, with repeats.
  std::optional<PhaseTimes> phases{};
  // These two are for the whole cluster.
  uint64_t disk_bytes = 0;      // The most that was in use in the checkpoint.
  uint64_t resumed_states = 0;  // That earlier runs had found, and saved there.
  // For the true rate of a search that was stopped: the states that it had found in its unfinished
  // layer or pass, and the time at the end that had yet to yield any.
  uint64_t unfinished_states = 0;
  Seconds unfinished_time{};
};

// What is known of a path, whatever the states on it are.
struct PathSummary {
  Outcome outcome = Outcome::kExhausted;
  std::optional<int> moves{};     // On the path, when found. Without costs, that is the fewest.
  std::optional<int> distance{};  // The least cost, when found. Without costs, it equals `moves`.
  int moves_at_least = 0;         // What a stopped search has proved of the distance.
  // How many sequences of moves have that cost, in decimal, if they were counted or listed.
  std::optional<std::string> paths{};

  Algorithm algorithm = Algorithm::kBfs;
  Store store = Store::kHash;  // That it ended in. kIdaStar has none.
  bool used_bound = false;

  // Visited in the last pass. They are distinct, but for kIdaStar, which counts every visit.
  uint64_t states = 0;
  uint64_t states_in_all_passes = 0;  // The work that was done: divide this by the time.
  SearchCost cost{};
};

template <typename State>
struct PathResult : PathSummary {
  std::vector<State> path{};  // From a start to a goal, both included.
};

// For a puzzle with a MoveLabel.
template <typename State, typename MoveLabel>
struct LabelledPathResult : PathResult<State> {
  std::vector<MoveLabel> labels{};  // labels[i] leads from path[i] to path[i + 1].
};

struct ExploreResult {
  Outcome outcome = Outcome::kExhausted;
  std::vector<uint64_t> layers{};  // The number of states at each finished depth.
  uint64_t states = 0;             // Their sum.
  Store store = Store::kHash;
  SearchCost cost{};
};

// A finished layer, valid while Explore() shows it to a visitor.
template <typename State>
class Layer {
 public:
  using VisitRun = absl::FunctionRef<void(std::span<const State>)>;

  Layer(int depth, uint64_t size, absl::FunctionRef<void(VisitRun)> for_each_run)
      : depth_(depth), size_(size), for_each_run_(for_each_run) {}

  int depth() const { return depth_; }
  uint64_t size() const { return size_; }

  // Calls visit(state) on this thread, in no fixed order. In a cluster, for this rank's share.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for_each_run_([&](std::span<const State> run) {
      for (const State& state : run) visit(state);
    });
  }

 private:
  int depth_;
  uint64_t size_;
  absl::FunctionRef<void(VisitRun)> for_each_run_;
};

}  // namespace fanout
