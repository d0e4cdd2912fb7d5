// The counting algorithms. Each is a folder with a fanout::ChoiceTree in it, which has whatever
// Node it likes, and a function here that makes it. routes.cc chooses among them.
//
// Checkpoints store units by number. Whoever changes the children of a tree, or their order, must
// give it a new split name, and keep the old tree for the old name.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "fanout/any_tree.h"
#include "queens/question.h"

namespace fanout::queens::internal {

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
std::unique_ptr<AnyTree> MakeLineTree(const Question& question, const Method& method, Grain grain);

// join/: the same boards, if no pieces are given, by joining half-boards. Its samples count no
// boards, but the nanoseconds that their units would take.
std::unique_ptr<AnyTree> MakeJoinTree(const Question& question, const std::string& isa,
                                      size_t thread_bytes, Grain grain);

// orbits/: any number of pieces and any invariance, by bitmask backtracking.
std::unique_ptr<AnyTree> MakeOrbitTree(const Question& question, Invariance invariance,
                                       Grain grain);

// plain/: the same boards with no bit masks and no looking ahead. Slow, but a second opinion.
std::unique_ptr<AnyTree> MakePlainTree(const Question& question, Invariance invariance);

// classes/: classes of boards under rotation and reflection, from a tree for each invariance.
using MakeTree = std::function<std::unique_ptr<AnyTree>(Invariance)>;
std::unique_ptr<AnyTree> MakeClassTree(const Question& question, const MakeTree& make);

}  // namespace fanout::queens::internal
