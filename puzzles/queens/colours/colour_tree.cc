// Queens with a piece on every row, by colours: tile.h tells how. The tree only spells out a tile's
// number, a digit at each level.
#include <algorithm>

#include "queens/algorithms.h"
#include "queens/colours/numbering.h"
#include "queens/instruction_sets.h"

namespace fanout::queens::internal {
namespace {

class ColourTree {
 public:
  // The tiles from `first` on, of which the last may not exist.
  struct Node {
    uint64_t first = 0;
    uint64_t count = 1;
  };

  ColourTree(const Question& question, const Kernels& kernels, size_t thread_bytes, Grain grain)
      : question_(question),
        numbering_(question.size),
        grain_(grain),
        isa_(kernels.isa),
        kernel_(kernels.colours(
            {question.size,
             std::min(thread_bytes, ColourThreadBytes(question.size, kLargestBatch))})) {}

  TreeLabel Label() const { return {Describe(question_), kColoursSplit, std::string(isa_)}; }

  Node Root() const { return {0, uint64_t{1} << (kBitsInDigit * UnitDepth())}; }
  static int Width() { return 1 << kBitsInDigit; }
  int UnitDepth() const {
    return (static_cast<int>(std::bit_width(numbering_.tiles())) + kBitsInDigit - 1) / kBitsInDigit;
  }

  std::optional<Node> Child(const Node& node, int choice) const {
    const uint64_t count = node.count >> kBitsInDigit;
    const uint64_t first = node.first + (static_cast<uint64_t>(choice) * count);
    return first < numbering_.tiles() ? std::optional(Node{first, count}) : std::nullopt;
  }

  Count CountBelow(const Node& node, const std::stop_token& stop) const {
    const Tile tile = WithoutCrowdedSets(question_.size, numbering_.At(node.first));
    if (tile.even_rows.empty()) return 0;
    if (grain_ == Grain::kUnit) return kernel_->CountTile(tile, stop);
    return kernel_->PriceTile(tile, static_cast<uint32_t>(node.first), stop).count();
  }

  double Guess(const Node& node) const {
    // The difference of two large sums may be rounded to nothing.
    return std::max(
        numbering_.CostBefore(node.first + node.count) - numbering_.CostBefore(node.first), 1.0);
  }

 private:
  static constexpr int kBitsInDigit = 4;

  Question question_;
  TileNumbering numbering_;
  Grain grain_;
  std::string_view isa_;
  std::unique_ptr<ColourKernel> kernel_;
};

}  // namespace

std::unique_ptr<AnyTree> MakeColourTree(const Question& question, const std::string& isa,
                                        size_t thread_bytes, Grain grain) {
  return std::make_unique<TreeAdapter<ColourTree>>(question, KernelsFor(isa), thread_bytes, grain);
}

}  // namespace fanout::queens::internal
