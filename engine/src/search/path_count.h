// Counts the shortest paths among the nodes that a search has left.
//
// A move is *tight* if it costs just the difference between its two nodes' costs. The shortest
// paths are the chains of tight moves from a start to a goal, and so those from a node are the sum
// of those from where its tight moves lead. With Canonical that counts real paths: all the states
// of a class have the same moves but for the symmetry, and so the same number of paths.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <unordered_map>
#include <vector>

#include "search/path_search.h"

namespace fanout::internal {

class PathCount {
 public:
  // Throws std::domain_error if moves that cost nothing make the paths endless.
  explicit PathCount(PathSearch& search);

  const std::string& total() const { return total_; }

  OnPath Locate(Run state, int64_t cost) const;

 private:
  // Eighteen decimal digits each, the lowest first; none for zero.
  using Number = std::pmr::vector<uint64_t>;

  struct Tally {
    Number paths;
    bool is_goal = false;
    bool is_open = true;
    bool is_on_circle = false;
  };

  const Node* NodeAt(Run state, int64_t cost) const;
  std::vector<const Node*> TightMovesFrom(const Node& node) const;
  const Number& CountFrom(const Node& start);

  PathSearch& search_;
  NodeTable& nodes_;
  int distance_;
  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::unordered_map<const Node*, Tally> tallies_;
  std::string total_;
};

}  // namespace fanout::internal
