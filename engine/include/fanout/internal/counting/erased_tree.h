// A choice tree with its type erased. Units are large, so a virtual call for each costs nothing,
// and the whole counting driver can be compiled once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "fanout/choice_tree.h"
#include "fanout/count_options.h"

namespace fanout::internal {

// One thread's path down the tree: a node at each depth.
class Cursor {
 public:
  virtual ~Cursor() = default;

  // Makes a child of the node at `depth` the node at `depth + 1`, if the choice is legal.
  virtual bool Descend(size_t depth, int choice) = 0;
  virtual Count CountBelow(size_t depth, const std::stop_token& stop) = 0;
  virtual double Guess(size_t depth) = 0;
};

struct ErasedTree {
  int width = 0;
  int unit_depth = 0;
  int sample_depth = 0;
  TreeLabel label{};
  std::function<std::unique_ptr<Cursor>()> new_cursor{};
};

template <ChoiceTree Tree>
class TreeCursor final : public Cursor {
 public:
  explicit TreeCursor(const Tree& tree) : tree_(tree), path_{tree.Root()} {}

  bool Descend(size_t depth, int choice) override {
    std::optional<typename Tree::Node> child = tree_.Child(path_[depth], choice);
    if (!child) return false;
    if (depth + 1 == path_.size()) {
      path_.push_back(*std::move(child));
    } else {
      path_[depth + 1] = *std::move(child);
    }
    return true;
  }

  Count CountBelow(size_t depth, const std::stop_token& stop) override {
    return tree_.CountBelow(path_[depth], stop);
  }

  double Guess([[maybe_unused]] size_t depth) override {
    if constexpr (requires { tree_.Guess(path_[depth]); }) {
      return tree_.Guess(path_[depth]);
    } else {
      return 1;
    }
  }

 private:
  const Tree& tree_;
  std::vector<typename Tree::Node> path_;
};

// The result refers to the tree, which must outlive it.
template <ChoiceTree Tree>
ErasedTree EraseTree(const Tree& tree) {
  ErasedTree erased{tree.Width(), tree.UnitDepth(), tree.UnitDepth()};
  if constexpr (requires { tree.SampleDepth(); }) erased.sample_depth = tree.SampleDepth();
  if constexpr (requires { tree.Label(); }) erased.label = tree.Label();
  erased.new_cursor = [&tree] { return std::make_unique<TreeCursor<Tree>>(tree); };
  return erased;
}

CountResult RunCount(const ErasedTree& tree, const CountOptions& options);

// It samples until its error is 1%, or for about `time_budget`.
Estimate RunEstimate(const ErasedTree& tree, const EstimateOptions& options,
                     Seconds time_budget = Seconds(4));

}  // namespace fanout::internal
