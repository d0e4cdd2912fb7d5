// A choice tree with its type erased, for choosing a tree at run time. Units are large, so a
// virtual call for each costs nothing, and the counting driver is compiled once, against this.
#pragma once

#include <any>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "fanout/choice_tree.h"
#include "fanout/internal/system/declared_members.h"

namespace fanout {
namespace internal {

FANOUT_DEFINE_DECLARES(Label);
FANOUT_DEFINE_DECLARES(SampleDepth);
FANOUT_DEFINE_DECLARES(Guess);

}  // namespace internal

// The members are those of a ChoiceTree. TreeAdapter is the way to make one.
class AnyTree {
 public:
  using Node = std::any;

  virtual ~AnyTree() = default;

  virtual Node Root() const = 0;
  virtual int Width() const = 0;
  virtual int UnitDepth() const = 0;
  virtual std::optional<Node> Child(const Node& node, int choice) const = 0;
  virtual Count CountBelow(const Node& node, const std::stop_token& stop) const = 0;
  virtual TreeLabel Label() const = 0;
  virtual int SampleDepth() const = 0;
  virtual double Guess(const Node& node) const = 0;
};

// `Tree` is a ChoiceTree, which it makes from the arguments, or a reference to one.
template <typename Tree>
class TreeAdapter final : public AnyTree {
 public:
  explicit TreeAdapter(const auto&... arguments) : tree_(arguments...) {}

  Node Root() const override { return Box{tree_.Root()}; }
  int Width() const override { return tree_.Width(); }
  int UnitDepth() const override { return tree_.UnitDepth(); }

  std::optional<Node> Child(const Node& node, int choice) const override {
    std::optional<OwnNode> child = tree_.Child(Unbox(node), choice);
    return child ? std::optional<Node>(Box{*std::move(child)}) : std::nullopt;
  }

  Count CountBelow(const Node& node, const std::stop_token& stop) const override {
    return tree_.CountBelow(Unbox(node), stop);
  }

  TreeLabel Label() const override {
    if constexpr (kHasLabel) return tree_.Label();
    return {};
  }

  int SampleDepth() const override {
    if constexpr (kHasSampleDepth) return tree_.SampleDepth();
    return tree_.UnitDepth();
  }

  double Guess([[maybe_unused]] const Node& node) const override {
    if constexpr (kHasGuess) return tree_.Guess(Unbox(node));
    return 1;
  }

 private:
  using OwnTree = std::remove_cvref_t<Tree>;
  using OwnNode = typename OwnTree::Node;

  static constexpr bool kHasLabel = internal::CallsLabel<const OwnTree>;
  static constexpr bool kHasSampleDepth = internal::CallsSampleDepth<const OwnTree>;
  static constexpr bool kHasGuess = internal::CallsGuess<const OwnTree, const OwnNode&>;
  static_assert(kHasLabel || !internal::DeclaresLabel<OwnTree>,
                "fanout: Label must be `TreeLabel Label() const`");
  static_assert(kHasSampleDepth || !internal::DeclaresSampleDepth<OwnTree>,
                "fanout: SampleDepth must be `int SampleDepth() const`");
  static_assert(kHasGuess || !internal::DeclaresGuess<OwnTree, OwnNode>,
                "fanout: Guess must be `double Guess(const Node&) const`");

  struct Box {  // An OwnNode may be a std::any itself.
    OwnNode node;
  };

  static const OwnNode& Unbox(const Node& node) { return std::any_cast<const Box&>(node).node; }

  Tree tree_;
};

}  // namespace fanout
