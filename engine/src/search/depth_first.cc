// Iterative-deepening A*. Each pass walks every path whose cost plus bound stays within a
// threshold, and the next pass raises that to the least that a path not yet walked can cost. So the
// first pass to meet a goal has met a nearest one.
//
// A pass is a list of *branches* in the order in which one thread would walk them. A worker takes
// the first that waits, and if that turns out large, puts what is left of it back as smaller
// branches. A goal counts only once all the branches before it are done, so the path and the number
// of states are one thread's. Cutting the tree at a fixed depth instead would leave a few branches
// with most of the work, and set workers on branches far past the goal.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <iterator>
#include <list>
#include <memory>
#include <mutex>
#include <ranges>
#include <vector>

#include "search/path_search.h"

namespace fanout::internal {
namespace {

class DepthFirst {
 public:
  explicit DepthFirst(PathSearch& search) : search_(search), context_(search.context()) {}

  Outcome Search() {
    search_.IndexGoals();
    const int64_t most = MostCost(context_);
    threshold_ = -1;  // This pass walks nowhere, and finds the starts' least bound.
    while (true) {
      RunPass();
      if (const Walk* found = first_goal_.get()) {
        RecordPath(*found);
        return Outcome::kFound;
      }
      if (least_pruned_ == kNonePruned) return Outcome::kExhausted;
      threshold_ = NextThreshold();
      search_.Prove(threshold_);
      if (threshold_ > most) return Outcome::kDepthLimit;
    }
  }

 private:
  // The states that are untried in one level of a walk that has paused, and all that is below them.
  struct Branch {
    std::shared_ptr<const Walk> walk;
    size_t level = 0;
    uint64_t visited_before = 0;  // In the finished branches just before it.
    bool is_taken = false;
    std::atomic<bool> is_dropped = false;
  };
  using Place = std::list<Branch>::iterator;

  struct alignas(kCacheLinePair) Worker {
    Walk walk;
  };

  // Where every move changes the parity and costs one, the other lengths need not be tried.
  int64_t NextThreshold() const {
    const Run starts = search_.starts();
    const Run goals = search_.goals().states;
    const PuzzleTraits& traits = context_.traits();
    if (!traits.has_parity || traits.has_costs || starts.size() != traits.state_bytes ||
        goals.size() != traits.state_bytes) {
      return least_pruned_;
    }
    const bool is_odd = context_.puzzle().Parity(starts) != context_.puzzle().Parity(goals);
    return least_pruned_ + ((least_pruned_ % 2 == 1) == is_odd ? 0 : 1);
  }

  void RunPass() {
    PathResult<std::byte>& result = search_.result();
    context_.NoteFinished(result.moves_at_least, result.states_in_all_passes);
    least_pruned_ = kNonePruned;
    visited_in_pass_ = 0;
    branches_.clear();
    branches_.emplace_back(std::make_shared<Walk>(WalkOfStarts()));
    branches_.emplace_back().is_taken = true;  // The end, where all that was visited adds up.
    // What the puzzle leaves out is not known, so it may be just past the threshold.
    if (threshold_ >= 0 && context_.traits().has_successors_within &&
        search_.to_goal().uses_goal_bound) {
      least_pruned_ = std::min(least_pruned_, threshold_ + 1);
    }
    const uint64_t earlier = result.states_in_all_passes;
    const auto count = [&](uint64_t states) {
      result.states = states;
      result.states_in_all_passes = earlier + states;
    };
    try {
      const InPhase generating(context_.meter(), Phase::kGenerate);
      // Threads pay sooner here than for a store, which would have to be cut into partitions.
      const uint64_t alone = context_.tuning().states_to_spread / 8;
      while (earlier + visited_in_pass_ < alone && WalkBranch(0)) {
      }
      if (branches_.size() > 1) {
        workers_.resize(context_.team().size());
        context_.RunTasks(Threads::kAll, [&](size_t worker) { return WalkBranch(worker); });
      }
    } catch (...) {
      count(visited_in_pass_);
      throw;
    }
    count(branches_.back().visited_before);
  }

  Walk WalkOfStarts() {
    Walk walk;
    context_.ForEachState(search_.starts(), [&](Run start) {
      const int64_t bound = context_.puzzle().Bound(start, search_.to_goal());
      if (bound > threshold_) {
        if (bound < kEndless) least_pruned_ = std::min(least_pruned_, bound);
        return;
      }
      walk.states.insert(walk.states.end(), start.begin(), start.end());
      walk.reaches.push_back({0, static_cast<int>(bound), 0});
    });
    walk.levels.push_back({0, walk.reaches.size()});
    return walk;
  }

  // Returns false if the pass is over.
  bool WalkBranch(size_t worker) {
    std::unique_lock lock(mutex_);
    Place branch;
    has_changed_.wait(lock, [&] {
      branch = std::ranges::find(branches_, false, &Branch::is_taken);
      return has_failed_ || branch != branches_.end() || branches_.size() == 1;
    });
    if (has_failed_ || branch == branches_.end()) return false;
    branch->is_taken = true;
    const uint64_t quota = Quota();
    lock.unlock();
    try {
      const InPhase generating(context_.meter(worker), Phase::kGenerate);
      Walk& walk = workers_[worker].walk;
      Resume(*branch->walk, branch->level, walk);
      const WalkEnd end = WalkFor(quota, walk, branch->is_dropped);
      context_.meter(worker)->CountSuccessors(walk.successors);
      context_.NoteFound(walk.visited);
      const auto paused = end == WalkEnd::kFinished ? nullptr : CopyOfUsed(walk);
      lock.lock();
      context_.NoteRoundOver();
      Settle(branch, walk, end, paused);
    } catch (...) {
      if (!lock) lock.lock();
      has_failed_ = true;
      has_changed_.notify_all();
      throw;
    }
    has_changed_.notify_all();
    return true;
  }

  // Small enough that the others soon have work, and large enough that they seldom meet at the
  // lock.
  uint64_t Quota() const {
    constexpr uint64_t kMostQuota = uint64_t{1} << 20;
    constexpr uint64_t kLeastQuotasToSpread = 32;
    constexpr uint64_t kQuotasInWorkSoFar = 64;
    const uint64_t visited = search_.result().states_in_all_passes + visited_in_pass_;
    const uint64_t least = 1 + (context_.tuning().states_to_spread / kLeastQuotasToSpread);
    return std::clamp(visited / (kQuotasInWorkSoFar * workers_.size()), std::min(least, kMostQuota),
                      kMostQuota);
  }

  std::shared_ptr<const Walk> CopyOfUsed(const Walk& walk) const {
    const size_t used = walk.levels[walk.depth].end;
    const auto first = [](const auto& all, size_t count) {
      return std::vector(all.data(), all.data() + count);
    };
    return std::make_shared<const Walk>(Walk{first(walk.states, used * context_.state_bytes()),
                                             first(walk.reaches, used),
                                             first(walk.levels, walk.depth + 1), walk.depth});
  }

  void Resume(const Walk& paused, size_t level, Walk& walk) {
    const size_t used = paused.levels[level].end;
    if (walk.reaches.size() <= used) MakeRoom(walk, used);
    std::copy_n(paused.states.begin(), used * context_.state_bytes(), walk.states.begin());
    std::copy_n(paused.reaches.begin(), used, walk.reaches.begin());
    std::copy_n(paused.levels.begin(), level + 1, walk.levels.begin());
    walk.depth = walk.first_own = level;
    walk.visited = walk.successors = 0;
    walk.least_pruned = kNonePruned;
  }

  void MakeRoom(Walk& walk, size_t used) {
    const size_t room = (2 * used) + 16;
    const size_t bytes_each = context_.state_bytes() + sizeof(Walk::Reach) + sizeof(Walk::Level);
    const bool fits = context_.memory().Allows(2 * room * bytes_each);  // With a copy.
    if (!fits || room > std::numeric_limits<uint32_t>::max()) throw std::bad_alloc();
    walk.states.resize(room * context_.state_bytes());
    walk.reaches.resize(room);
    walk.levels.resize(room + 1);
  }

  WalkEnd WalkFor(uint64_t quota, Walk& walk, const std::atomic<bool>& is_dropped) {
    constexpr uint64_t kStatesPerLook = 64;
    const auto is_goal = [this](Run state) { return search_.IsGoal(state); };
    const WalkRules rules{static_cast<int>(threshold_), search_.to_goal(), is_goal};
    while (walk.visited < quota && !is_dropped.load(std::memory_order_relaxed)) {
      context_.Poll();
      const WalkEnd end = context_.puzzle().Descend(walk, rules, std::min(kStatesPerLook, quota));
      if (end == WalkEnd::kNeedsRoom) MakeRoom(walk, walk.reaches.size());
      if (end == WalkEnd::kFinished || end == WalkEnd::kAtGoal) return end;
    }
    return WalkEnd::kPaused;
  }

  // Puts what is left of a branch in its place.
  void Settle(Place branch, const Walk& walk, WalkEnd end,
              const std::shared_ptr<const Walk>& paused) {
    visited_in_pass_ += walk.visited;
    if (branch->is_dropped) {
      dropped_.erase(branch);
      return;
    }
    least_pruned_ = std::min(least_pruned_, walk.least_pruned);
    if (end == WalkEnd::kAtGoal) NoteGoal(paused);
    if (end == WalkEnd::kAtGoal && !search_.wants_all_paths()) {
      DropAllAfter(branch);
    } else if (paused != nullptr) {
      for (size_t level = walk.first_own; level <= walk.depth; ++level) {
        if (walk.levels[level].next == walk.levels[level].end) continue;
        branches_.emplace(std::next(branch), paused, level);
      }
    }
    std::next(branch)->visited_before += branch->visited_before + walk.visited;
    branches_.erase(branch);
  }

  void DropAllAfter(Place branch) {
    const auto end = std::prev(branches_.end());
    end->visited_before = 0;
    while (std::next(branch) != end) {
      const auto later = std::next(branch);
      later->is_dropped = true;
      later->is_taken ? dropped_.splice(dropped_.end(), branches_, later)
                      : void(branches_.erase(later));
    }
  }

  void NoteGoal(const std::shared_ptr<const Walk>& walk) {
    // Two walks have the same levels down to where they part.
    const auto way = [](const Walk& whole) {
      return std::span(whole.levels).first(whole.depth + 1);
    };
    if (!first_goal_ ||
        std::ranges::lexicographical_compare(way(*walk), way(*first_goal_), {}, &Walk::Level::next,
                                             &Walk::Level::next)) {
      first_goal_ = walk;
    }
    if (!search_.wants_all_paths()) return;
    ForEachOnPath(*walk, [&](Run state, int cost) { search_.nodes().Add(state, cost); });
  }

  void RecordPath(const Walk& walk) {
    std::vector<std::byte> states;
    std::vector<int> costs;
    ForEachOnPath(walk, [&](Run state, int cost) {
      states.insert(states.end(), state.begin(), state.end());
      costs.push_back(cost);
    });
    search_.RecordPath(std::move(states), costs);
  }

  void ForEachOnPath(const Walk& walk, absl::FunctionRef<void(Run, int)> visit) const {
    const size_t bytes = context_.state_bytes();
    std::vector<size_t> places{walk.levels[walk.depth].next - 1};
    while (places.size() <= walk.depth) places.push_back(walk.reaches[places.back()].parent);
    for (const size_t at : places | std::views::reverse)
      visit(Run(walk.states).subspan(at * bytes, bytes), walk.reaches[at].cost);
  }

  PathSearch& search_;
  SearchContext& context_;
  int64_t threshold_ = 0;
  std::vector<Worker> workers_{1};

  std::mutex mutex_;  // For all that follows.
  std::condition_variable has_changed_;
  std::list<Branch> branches_;
  std::list<Branch> dropped_;  // They come after a goal, but a worker still has them.
  std::shared_ptr<const Walk> first_goal_;
  int64_t least_pruned_ = kNonePruned;
  uint64_t visited_in_pass_ = 0;  // With dropped branches.
  bool has_failed_ = false;
};

}  // namespace

Outcome SearchDepthFirst(PathSearch& search) { return DepthFirst(search).Search(); }

}  // namespace fanout::internal
