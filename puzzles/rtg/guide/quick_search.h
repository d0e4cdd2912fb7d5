// A* for a question of a few thousand states. The engine's A* loses here: its waves hold a state or
// two, so it spends twice as much on each, and it cannot try the likelier states first. This one
// gives up at a fixed size, so it needs no threads or progress, and always ends the same.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <queue>
#include <tuple>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include "fanout/search_options.h"

namespace fanout::rtg::internal {

template <typename Puzzle>
class QuickSearch {
 public:
  using State = typename Puzzle::State;
  using MoveLabel = typename Puzzle::MoveLabel;

  QuickSearch(const Puzzle& puzzle, const State& start) : puzzle_(puzzle) {
    nodes_.reserve(kFirstRoom);
    least_moves_.reserve(kFirstRoom);
    Open({start, {}, 0, 0});
  }

  // Returns whether it has settled the question. Some state of each shortest path is always open
  // with its fewest moves, and an estimate of at most the distance: so the first goal is a nearest.
  //
  // It asks `may_go_on` each time that it has doubled, with the bytes that it may take next.
  bool Run(int max_depth, absl::FunctionRef<bool(size_t)> may_go_on) {
    for (size_t next_look = 0; !open_.empty();) {
      if (nodes_.size() > next_look) {
        next_look = std::max(2 * nodes_.size(), kFirstRoom);
        if (!may_go_on(next_look * kBytesPerNode)) return false;
      }
      if (nodes_.size() > kMostNodes || successors_ > kMostSuccessors) return false;
      const Turn turn = open_.top();
      open_.pop();
      const Node node = nodes_[turn.index];
      if (turn.estimate > max_depth || node.state == puzzle_.goal()) {
        outcome_ = turn.estimate > max_depth ? Outcome::kDepthLimit : Outcome::kFound;
        last_ = turn;
        break;
      }
      const State before = nodes_[node.parent].state;
      puzzle_.Successors(node.state, [&](const State& next, MoveLabel label) {
        ++successors_;
        if (next != before) Open({next, label, turn.index, node.moves + 1});
      });
    }
    return true;
  }

  // If Run() has not settled the question, only its counts hold.
  PathSummary Summary() const {
    PathSummary summary{.outcome = outcome_,
                        .moves_at_least = last_.estimate,
                        .algorithm = Algorithm::kAStar,
                        .used_bound = true,
                        .states = least_moves_.size(),
                        .states_in_all_passes = least_moves_.size()};
    summary.cost.successors = successors_;
    summary.cost.peak_bytes =
        (nodes_.size() * sizeof(Node)) + (least_moves_.capacity() * sizeof(std::pair<State, int>));
    if (outcome_ == Outcome::kFound) summary.moves = summary.distance = last_.estimate;
    return summary;
  }

  std::vector<MoveLabel> Labels() const {
    std::vector<MoveLabel> labels;
    if (outcome_ != Outcome::kFound) return labels;
    for (uint32_t at = last_.index; at != 0; at = nodes_[at].parent) {
      labels.push_back(nodes_[at].label);
    }
    std::ranges::reverse(labels);
    return labels;
  }

 private:
  struct Node {
    State state;
    MoveLabel label;
    uint32_t parent;
    int moves;
  };

  // The least estimate comes first. Of those, the one that seems nearest to the goal; and then the
  // newest. No two are equal, so the order does not depend on how the heap is made.
  struct Turn {
    bool operator<(const Turn& other) const {
      return std::tie(other.estimate, other.guess, index) < std::tie(estimate, guess, other.index);
    }

    int estimate;  // The moves so far plus the bound.
    int guess;
    uint32_t index;
  };

  // Each is in a vector, a heap and a table, and the last two are held twice while they grow.
  static constexpr size_t kBytesPerNode = 6 * sizeof(Node);
  static constexpr size_t kMostNodes = (size_t{20} << 20) / kBytesPerNode;
  static constexpr size_t kFirstRoom = 1750;  // Enough for most questions of seven pairs.

  static constexpr uint64_t kMostSuccessors = 750'000;  // A large elevator has very many loads.

  void Open(const Node& node) {
    const auto [known, is_new] = least_moves_.try_emplace(node.state, node.moves);
    if (!is_new && known->second <= node.moves) return;
    known->second = node.moves;
    const int bound = puzzle_.GoalBound(node.state);
    open_.push({node.moves + bound, bound + puzzle_.LikelyWaste(node.state),
                static_cast<uint32_t>(nodes_.size())});
    // Room that is never touched costs nothing, and doubling would copy every node.
    if (nodes_.size() == nodes_.capacity()) nodes_.reserve(kMostNodes + nodes_.size());
    nodes_.push_back(node);
  }

  const Puzzle& puzzle_;
  std::vector<Node> nodes_;
  absl::flat_hash_map<State, int> least_moves_;
  std::priority_queue<Turn> open_;
  Outcome outcome_ = Outcome::kExhausted;
  Turn last_{};  // That ended the search.
  uint64_t successors_ = 0;
};

}  // namespace fanout::rtg::internal
