// What a backtracking job tells the engine.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include <absl/numeric/int128.h>

namespace fanout {

using Count = absl::uint128;

// What a checkpoint records about a tree. Each text is one line.
struct TreeLabel {
  std::string question{};  // What is counted. A checkpoint for another question is refused.
  std::string split{};     // The tree's shape, with a version: change it when Child() changes.
  std::string method{};    // How CountBelow() works. Only evidence: it may differ between runs.
  uint32_t divisor = 1;    // The count is the sum over the tree, divided by this.
};

// The nodes at UnitDepth() are the units of work. All members are called from many threads at once.
//
//   Node Root()
//   int Width()                                Choices run from 0 to Width() - 1.
//   int UnitDepth()                            At least 1. It must not depend on the machine.
//   std::optional<Node> Child(node, choice)    Nothing, if the choice is illegal.
//   Count CountBelow(node, std::stop_token)    Once told to stop, it may return anything.
//
// Optional:
//   TreeLabel Label()      Allows checkpoints.
//   int SampleDepth()      Estimates descend this far, if whole units are too slow to sample.
//   double Guess(node)     The subtree's rough size, above 0. Steadies estimates and the ETA.
template <typename Tree>
concept ChoiceTree = requires(const Tree& tree, const typename Tree::Node& node, int choice,
                              const std::stop_token& stop) {
  { tree.Root() } -> std::convertible_to<typename Tree::Node>;
  { tree.Width() } -> std::convertible_to<int>;
  { tree.UnitDepth() } -> std::convertible_to<int>;
  { tree.Child(node, choice) } -> std::convertible_to<std::optional<typename Tree::Node>>;
  { tree.CountBelow(node, stop) } -> std::convertible_to<Count>;
};

}  // namespace fanout
