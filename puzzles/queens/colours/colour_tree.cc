// Queens with a piece on every row, by colours: tile.h tells how. The tree only spells out a unit's
// number, a digit at each level.
#include <algorithm>
#include <numeric>

#include "queens/algorithms.h"
#include "queens/colours/numbering.h"
#include "queens/instruction_sets.h"

namespace fanout::queens::internal {
namespace {

// Steps of this size visit every tile, and any run of them is a fair sample. So the time that a
// count has left is well told from its start.
uint64_t ShufflingStep(uint64_t tiles) {
  uint64_t step = tiles * 618'034 / 1'000'000;  // The golden ratio spreads them most evenly.
  while (std::gcd(step, tiles) != 1) ++step;
  return step;
}

class ColourTree {
 public:
  // The units from `first` on, of which the last may not exist.
  struct Node {
    uint64_t first = 0;
    uint64_t count = 1;
  };

  ColourTree(const Question& question, const Kernels& kernels, size_t thread_bytes, Grain grain)
      : question_(question),
        numbering_(question.size),
        grain_(grain),
        step_(grain == Grain::kUnit ? ShufflingStep(numbering_.tiles()) : 1),
        isa_(kernels.isa),
        kernel_(kernels.colours(
            {question.size, std::clamp(thread_bytes, ColourThreadBytes(question.size, kLeastBatch),
                                       ColourThreadBytes(question.size, kLargestBatch))})) {}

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
    const Tile tile = WithoutCrowdedSets(question_.size, numbering_.At(FirstTileOf(node)));
    if (tile.even_rows.empty()) return 0;
    if (grain_ == Grain::kUnit) return kernel_->CountTile(tile, stop);
    return kernel_->PriceTile(tile, static_cast<uint32_t>(node.first), stop).count();
  }

  // Samples are not shuffled, so that they can be drawn by their cost from the root down.
  double Guess(const Node& node) const {
    if (grain_ == Grain::kUnit && node.count > 1)
      return static_cast<double>(std::min(node.count, numbering_.tiles() - node.first));
    const uint64_t tile = FirstTileOf(node);
    // The difference of two large sums may be rounded to nothing.
    return std::max(numbering_.CostBefore(tile + node.count) - numbering_.CostBefore(tile), 1.0);
  }

 private:
  static constexpr int kBitsInDigit = 4;

  uint64_t FirstTileOf(const Node& node) const { return node.first * step_ % numbering_.tiles(); }

  Question question_;
  TileNumbering numbering_;
  Grain grain_;
  uint64_t step_;
  std::string_view isa_;
  std::unique_ptr<ColourKernel> kernel_;
};

}  // namespace

std::unique_ptr<AnyTree> MakeColourTree(const Question& question, const std::string& isa,
                                        size_t thread_bytes, Grain grain) {
  return std::make_unique<TreeAdapter<ColourTree>>(question, KernelsFor(isa), thread_bytes, grain);
}

}  // namespace fanout::queens::internal
