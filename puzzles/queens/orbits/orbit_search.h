// Bitmask backtracking for any number of pieces, and for boards that a transform leaves unchanged.
//
// Such a board is a union of orbits: a square and all its images. Orbits are placed in the order of
// their first squares, so each board is reached once, and boards come in ascending order.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "queens/question.h"

namespace fanout::queens::internal {

class OrbitSearch {
 public:
  struct Node {
    Board board{};
    int pieces_left = 0;
    int chosen_row = -1;  // For a tree that chooses a row at one level and its column at the next.
  };

  OrbitSearch(const Rules& rules, Invariance invariance)
      : rules_(rules), generator_(invariance.generator) {}

  // Nothing, if the given pieces attack each other or are too many.
  static std::optional<Node> Start(const Question& question, const Rules& rules,
                                   Invariance invariance);

  // The node's board with the orbit that starts at `first`, if a solution may lie that way.
  std::optional<Node> Extend(const Node& node, Square first) const;

  Count CountBelow(const Node& node, const std::stop_token& stop) const;

  // Returns false if `visit` or the stop token ended it.
  bool VisitBelow(const Node& node, const std::function<bool(const Board&)>& visit,
                  const std::stop_token& stop) const;

  // The rows where the next orbit can start and leave enough rows for the other pieces.
  static Mask StartingRows(const Node& node);

 private:
  uint64_t CountLastTwo(const Node& node) const;

  const Rules& rules_;
  Transform generator_;
};

}  // namespace fanout::queens::internal
