// Numbers a tree's units of work, and walks through them without ever holding them.
//
// A unit's number is its path from the root, read as digits in base Width(). Numbers under an
// illegal choice count zero, and are skipped a subtree at a time.
#pragma once

#include <cstddef>
#include <stop_token>
#include <string>
#include <vector>

#include "fanout/count.h"

namespace fanout::internal {

using UnitNumber = absl::uint128;

struct UnitRange {
  UnitNumber begin = 0;
  UnitNumber end = 0;

  bool operator==(const UnitRange&) const = default;
};

// Whether all of one shard's units are also the other's, as those of 8/8 are of 4/4.
constexpr bool IsWithin(Shard inner, Shard outer) {
  return inner.count % outer.count == 0 && (inner.index - 1) % outer.count == outer.index - 1;
}

class UnitNumbering {
 public:
  // Throws std::invalid_argument if the tree or the shard makes no sense.
  UnitNumbering(const AnyTree& tree, Shard shard);

  const AnyTree& tree() const { return tree_; }
  size_t unit_depth() const { return spans_.size() - 1; }

  // How many numbers lie under one node at `depth`.
  UnitNumber span(size_t depth) const { return spans_[depth]; }
  UnitNumber end() const { return spans_.front(); }

  // Whether the node at `depth` that holds `unit` is left to another shard.
  bool IsOfOtherShard(size_t depth, UnitNumber unit) const;

  // Says all that gives a number its meaning, for a checkpoint.
  std::string Name() const;

 private:
  const AnyTree& tree_;
  Shard shard_;
  std::vector<UnitNumber> spans_;
  size_t block_depth_ = 1;  // Shards own whole subtrees from this depth.
};

// Walks through the units, in order.
class UnitCursor {
 public:
  explicit UnitCursor(const UnitNumbering& numbering);

  // Everything before this number is behind it.
  UnitNumber position() const { return position_; }
  void Seek(UnitNumber position);

  // Returns true if a unit is at the position, and otherwise skips one illegal subtree.
  bool TryDescend();

  // For the unit at the position.
  Count CountBelow(const std::stop_token& stop) const {
    return tree_.CountBelow(path_.back(), stop);
  }
  double Guess() const { return tree_.Guess(path_.back()); }
  void Skip() { SkipChildOf(depth_ - 1); }

 private:
  void SkipChildOf(size_t depth);

  const UnitNumbering& numbering_;
  const AnyTree& tree_;
  int width_;
  size_t depth_;
  std::vector<AnyTree::Node> path_;  // From the root.
  std::vector<int> choices_;         // The digits of the position.
  size_t reached_ = 0;               // The path follows the choices down to this depth.
  UnitNumber position_ = 0;
};

}  // namespace fanout::internal
