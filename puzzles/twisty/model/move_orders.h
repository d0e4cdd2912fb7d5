// Picks one of the orders of a solution's moves that differ only by moves that commute.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "twisty/model/followers.h"

namespace fanout::twisty::internal {

class MoveOrders {
 public:
  using Seen = std::set<std::vector<int>>;

  MoveOrders(const Model& model, const Budget& budget);

  // They leave out no order that IsNew() accepts.
  const Followers& followers() const { return followers_; }

  // False for one that has been seen in another order, or that has an order in which two neighbours
  // make one move or none. Of each, the first order in the dictionary must be shown first.
  bool IsNew(const std::vector<int>& moves, Seen& seen, const Budget& budget) const;

 private:
  using Relation = std::vector<std::vector<bool>>;

  static bool Holds(const Relation& relation, int first, int second) {
    return relation[static_cast<size_t>(first)][static_cast<size_t>(second)];
  }

  bool HasTwoThatMerge(std::span<const int> moves) const;
  std::vector<int> FirstOrderOf(std::vector<int> moves) const;

  // Illegal may forbid the first order and allow another, so then all are walked and remembered.
  bool walks_every_order_;
  Relation commute_;
  Relation merge_;
  Followers followers_;
};

}  // namespace fanout::twisty::internal
