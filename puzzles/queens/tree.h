// The interface of a counting algorithm. Each algorithm is a folder with a fanout::ChoiceTree in
// it, which has a Label(), a Guess() and whatever Node it likes. routes.cc chooses among them.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "fanout/choice_tree.h"
#include "queens/question.h"

namespace fanout::queens::internal {

// Any algorithm's tree. Checkpoints store units by number, so whoever changes the children of a
// tree, or their order, must give it a new split name, and keep the old tree for the old name.
class Tree {
 public:
  using Node = std::any;

  virtual ~Tree() = default;

  virtual Node Root() const = 0;
  virtual int Width() const = 0;
  virtual int UnitDepth() const = 0;
  virtual int SampleDepth() const = 0;
  virtual std::optional<Node> Child(const Node& node, int choice) const = 0;
  virtual Count CountBelow(const Node& node, const std::stop_token& stop) const = 0;
  virtual double Guess(const Node& node) const = 0;
  virtual TreeLabel Label() const = 0;
};

template <ChoiceTree Own>
class TreeOf final : public Tree {
 public:
  explicit TreeOf(const auto&... arguments) : own_(arguments...) {}

  Node Root() const override { return own_.Root(); }
  int Width() const override { return own_.Width(); }
  int UnitDepth() const override { return own_.UnitDepth(); }
  int SampleDepth() const override { return own_.SampleDepth(); }
  TreeLabel Label() const override { return own_.Label(); }
  double Guess(const Node& node) const override { return own_.Guess(OwnNode(node)); }

  std::optional<Node> Child(const Node& node, int choice) const override {
    std::optional<typename Own::Node> child = own_.Child(OwnNode(node), choice);
    if (!child) return std::nullopt;
    return Node(*std::move(child));
  }

  Count CountBelow(const Node& node, const std::stop_token& stop) const override {
    return own_.CountBelow(OwnNode(node), stop);
  }

 private:
  static const auto& OwnNode(const Node& node) {
    return std::any_cast<const typename Own::Node&>(node);
  }

  Own own_;
};

// 32^25 still fits a unit's number, and a sum of trees adds a level.
inline constexpr int kMaxUnitDepth = 24;

// A node with nothing left to decide above the last level has itself as its one child.
template <typename Node>
std::optional<Node> OnlyChild(const Node& node, int choice) {
  return choice == 0 ? std::optional(node) : std::nullopt;
}

// How much work is left below a tree's last level: a unit to schedule, or a far smaller sample.
enum class Grain { kUnit, kSample };

// lines/: boards with a piece on every row, by a split and a SIMD kernel.
std::unique_ptr<Tree> MakeLineTree(const Question& question, const Method& method, Grain grain);

// orbits/: any number of pieces and any invariance, by bitmask backtracking.
std::unique_ptr<Tree> MakeOrbitTree(const Question& question, Invariance invariance, Grain grain);

// plain/: the same boards with no bit masks and no looking ahead. Slow, but a second opinion.
std::unique_ptr<Tree> MakePlainTree(const Question& question, Invariance invariance);

// classes/: classes of boards under rotation and reflection, from a tree for each invariance.
using MakeTree = std::function<std::unique_ptr<Tree>(Invariance)>;
std::unique_ptr<Tree> MakeClassTree(const Question& question, const MakeTree& make);

}  // namespace fanout::queens::internal
