// The trees of choices that answer counting questions. Each is a fanout::ChoiceTree.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

#include "fanout/choice_tree.h"
#include "queens/board.h"
#include "queens/kernels/kernel.h"

namespace fanout::queens::internal {

// How much work is left below a tree's last level: a unit to schedule, or a far smaller sample.
enum class Grain { kUnit, kSample };

class Tree {
 public:
  struct Node {
    Board board{};
    int weight = 1;       // How many boards each completion stands for.
    int pieces_left = 0;  // Only where rows may stay empty.
    int chosen_row = -1;  // Where a row is chosen at one level and its column at the next.
    int term = -1;        // Only in a sum of trees,
    int levels_left = 0;  // as is this.
  };

  // 32^25 still fits a unit's number, and a sum of trees adds a level.
  static constexpr int kMaxUnitDepth = 24;

  explicit Tree(const Question& question) : rules_(question.size, question.piece) {}
  virtual ~Tree() = default;

  virtual Node Root() const = 0;
  virtual int Width() const { return rules_.size(); }
  virtual int SampleDepth() const = 0;
  virtual int UnitDepth() const { return std::min(SampleDepth(), kMaxUnitDepth); }
  virtual std::optional<Node> Child(const Node& node, int choice) const = 0;
  virtual Count CountBelow(const Node& node, const std::stop_token& stop) const = 0;
  virtual double Guess(const Node& node) const = 0;

  // Checkpoints store units by number. Whoever changes the children of a tree, or their order, must
  // give it a new split name, and keep the old tree for the old name.
  const TreeLabel& Label() const { return label_; }

 protected:
  // A node with nothing left to decide above the last level has itself as its one child.
  static std::optional<Node> Pass(const Node& node, int choice) {
    return choice == 0 ? std::optional(node) : std::nullopt;
  }

  const Rules& rules() const { return rules_; }
  void set_label(TreeLabel label) { label_ = std::move(label); }

 private:
  Rules rules_;
  TreeLabel label_;
};

// A set of transforms that a board must be unchanged by, named by its generator.
struct Invariance {
  std::string_view name;
  Transform generator;
};

inline constexpr Invariance kAnyBoard{"any", 0};
inline constexpr Invariance kHalfTurn{"half-turn", kFlipRows | kFlipColumns};
inline constexpr Invariance kQuarterTurn{"quarter-turn", kFlipRows | kTranspose};
inline constexpr Invariance kMirror{"mirror", kFlipColumns};
inline constexpr Invariance kDiagonal{"diagonal", kTranspose};

// Boards with a piece on every row, by a split and a kernel.
std::unique_ptr<Tree> MakeLineTree(const Question& question, Split split, Kernel kernel,
                                   Grain grain);

// Any number of pieces and any invariance, by bitmask backtracking.
std::unique_ptr<Tree> MakeOrbitTree(const Question& question, Invariance invariance, Grain grain);

// The same boards with no bit masks and no looking ahead: slow, but a second opinion.
std::unique_ptr<Tree> MakePlainTree(const Question& question, Invariance invariance);

// Classes of boards under rotation and reflection, from a tree for each invariance.
std::unique_ptr<Tree> MakeClassTree(const Question& question,
                                    const std::function<std::unique_ptr<Tree>(Invariance)>& make);

}  // namespace fanout::queens::internal
