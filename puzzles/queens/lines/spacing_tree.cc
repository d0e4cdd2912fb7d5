// Boards with some lines empty. Once it is settled which rows and which columns have pieces, what
// is left is a full board with the other lines closed, which a kernel counts.
//
// Attacks depend only on how those lines are spaced. So with no pieces given, the first row and the
// first column are always among them, and the count is multiplied by the places that they can slide
// to. Either set of lines may also be reversed, and the two exchanged, so only the first of those
// eight images is counted.
#include <algorithm>

#include "queens/algorithms.h"
#include "queens/lines/fillings.h"

namespace fanout::queens::internal {
namespace {

constexpr int kLinesPerChoice = 5;

// How many sets one stands for, if it and `image` are alike but for their order; or 0.
int OrderWeight(Mask lines, Mask image) { return lines <= image ? (lines < image ? 2 : 1) : 0; }

class SpacingTree {
 public:
  struct Node {
    Board board;
    std::array<Mask, 2> lines{};  // The rows with pieces, and the columns.
    int depth = 0;
    uint64_t weight = 1;
  };

  SpacingTree(const Question& question, const Kernels& kernels, Grain grain)
      : question_(question),
        rules_(question.size, question.piece),
        kernels_(kernels),
        start_(StartingBoard(question, rules_, kAnyBoard)),
        pieces_(PiecesOf(question)),
        levels_per_side_((question.size + kLinesPerChoice - 1) / kLinesPerChoice),
        last_rows_(grain == Grain::kUnit ? kMaxKernelRows : kMaxKernelRows - 2) {}

  TreeLabel Label() const {
    return {Describe(question_), kSpacingsSplit, std::string(kernels_.isa)};
  }
  Node Root() const { return {.board = start_.value_or(Board())}; }
  static int Width() { return 1 << kLinesPerChoice; }
  int SampleDepth() const { return (2 * levels_per_side_) + std::max(pieces_ - last_rows_, 0); }
  int UnitDepth() const { return std::min(SampleDepth(), MaxUnitDepth(Width())); }

  std::optional<Node> Child(const Node& node, int choice) const {
    if (!start_) return std::nullopt;
    if (node.depth < 2 * levels_per_side_) return WithLines(node, static_cast<Mask>(choice));
    if (node.board.RowsLeft() <= last_rows_) return OnlyChild(node, choice);
    const Square square{rules_.Middlemost(node.board.free_rows), choice};
    if (!node.board.IsOpen(square)) return std::nullopt;
    return Node{rules_.With(node.board, square), node.lines, node.depth, node.weight};
  }

  Count CountBelow(const Node& node, const std::stop_token& stop) const {
    return CountFillings(rules_, kernels_, node.board, stop) * node.weight;
  }

  // While lines are being chosen, the ways to choose the rest of the side in hand.
  double Guess(const Node& node) const {
    if (node.depth >= 2 * levels_per_side_) return GuessFillings(node.board);
    const int level = node.depth % levels_per_side_;
    if (level == 0) return 1;
    const int undecided = rules_.size() - (level * kLinesPerChoice);
    const int wanted = pieces_ - std::popcount(node.lines[SideAt(node.depth)]);
    double ways = 1;
    for (int i = 0; i < wanted; ++i) ways = ways * (undecided - i) / (i + 1);
    return ways;
  }

 private:
  size_t SideAt(int depth) const { return depth < levels_per_side_ ? 0 : 1; }

  // `chosen` has a bit for each of the next few lines.
  std::optional<Node> WithLines(const Node& node, Mask chosen) const {
    const int size = rules_.size();
    const size_t side = SideAt(node.depth);
    const int first = node.depth % levels_per_side_ * kLinesPerChoice;
    const int end = std::min(first + kLinesPerChoice, size);
    const Mask lines = node.lines[side] | (chosen << first);
    const Mask free = side == 0 ? node.board.free_rows : node.board.free_columns;
    const Mask required = question_.given.empty() ? 1 : LowBits(end) & ~free;
    const int wanted = pieces_ - std::popcount(lines);
    if (chosen > LowBits(end - first) || (required & ~lines) != 0 || wanted < 0 ||
        wanted > size - end)
      return std::nullopt;

    Node child = node;
    child.lines[side] = lines;
    ++child.depth;
    if (end < size) return child;
    if (question_.given.empty()) {
      const auto width = static_cast<int>(std::bit_width(lines));
      const int places = size - width + 1;
      const int transposes = side == 0 ? 1 : OrderWeight(child.lines[0], lines);
      child.weight *=
          static_cast<uint64_t>(places * OrderWeight(lines, Mirrored(lines, width)) * transposes);
    }
    if (side == 1) child.board.KeepLines(child.lines[0], lines);
    return child.weight > 0 ? std::optional(child) : std::nullopt;
  }

  Question question_;
  Rules rules_;
  Kernels kernels_;
  std::optional<Board> start_;
  int pieces_;
  int levels_per_side_;
  int last_rows_;
};

}  // namespace

std::unique_ptr<AnyTree> MakeSpacingTree(const Question& question, const std::string& isa,
                                         Grain grain) {
  return std::make_unique<TreeAdapter<SpacingTree>>(question, KernelsFor(isa), grain);
}

}  // namespace fanout::queens::internal
