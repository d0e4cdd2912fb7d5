// The counting algorithms. Each is a fanout::ChoiceTree in a file of its own, which has whatever
// Node it likes, and a function here that makes it. routes.cc chooses among them.
//
// Checkpoints store units by number. Whoever changes the children of a tree, or their order, must
// give it a new split name, and keep the old tree for the old name.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "fanout/any_tree.h"
#include "queens/join/unit.h"
#include "queens/question.h"

namespace fanout::queens::internal {

// The names that checkpoints know some of the trees by.
inline constexpr const char* kColoursSplit = "colours/1";
inline constexpr const char* kJoinSplit = "join/2";
inline constexpr const char* kFirstJoinSplit = "join/1";  // For even boards, and for Middles::kOne.
inline constexpr const char* kSpacingsSplit = "spacings/1";
inline constexpr const char* kPairsSplit = "pairs/1";
inline constexpr const char* kHalfTurnSplit = "half-turn/1";
inline constexpr const char* kQuarterTurnSplit = "quarter-turn/1";
inline constexpr const char* kOrbitsSplit = "orbits/1";

// 32^25 and 64^21 still fit a unit's number, and a sum of trees adds a level.
constexpr int MaxUnitDepth(int width) { return width <= 32 ? 24 : 20; }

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
                                      size_t thread_bytes, Middles middles, Grain grain);

// colours/: the same boards, if they are of queens, as a sum of products. Its samples too count
// nanoseconds.
std::unique_ptr<AnyTree> MakeColourTree(const Question& question, const std::string& isa,
                                        size_t thread_bytes, Grain grain);

// lines/: boards of up to kMaxSize with fewer pieces than rows, as full boards with lines closed.
std::unique_ptr<AnyTree> MakeSpacingTree(const Question& question, const std::string& isa,
                                         Grain grain);

// pairs/: the same boards, of any size, with the last two pieces counted and not placed.
std::unique_ptr<AnyTree> MakePairTree(const Question& question, const std::string& isa,
                                      Grain grain);

// turns/: boards with a piece on every row that a turn leaves unchanged. For a half-turn the size
// is at most kMaxSize, and for a quarter-turn no pieces are given.
std::unique_ptr<AnyTree> MakeHalfTurnTree(const Question& question, const std::string& isa);
std::unique_ptr<AnyTree> MakeQuarterTurnTree(const Question& question, Grain grain);

// orbits/: any number of pieces and any invariance, by bitmask backtracking.
std::unique_ptr<AnyTree> MakeOrbitTree(const Question& question, Invariance invariance,
                                       Grain grain);

// plain/: the same boards with no table and no looking ahead. Slow, but a second opinion.
std::unique_ptr<AnyTree> MakePlainTree(const Question& question, Invariance invariance);

// classes/: classes of boards under rotation and reflection, from a tree for each invariance.
using MakeTree = std::function<std::unique_ptr<AnyTree>(Invariance)>;
std::unique_ptr<AnyTree> MakeClassTree(const Question& question, const MakeTree& make);

}  // namespace fanout::queens::internal
