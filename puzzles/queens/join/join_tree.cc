// Boards with a piece on every row, by joining half-boards: kernel/unit_counter-inl.h tells how.
// The tree only spells out a unit's number, a digit at each level.
#include <algorithm>
#include <cmath>

#include "queens/algorithms.h"
#include "queens/instruction_sets.h"
#include "queens/join/numbering.h"

namespace fanout::queens::internal {
namespace {

constexpr int kBitsInUnitDigit = 4;
// Many, so that there are many units to pick a sample from by their cost.
constexpr int kBitsInSampleDigit = 10;

class JoinTree {
 public:
  struct Node {
    uint64_t number = 0;  // Of the first unit below it.
    int digits_left = 0;
  };

  JoinTree(const Question& question, const Kernels& kernels, size_t thread_bytes, Middles middles,
           Grain grain)
      : question_(question),
        rules_(question.size, question.piece),
        numbering_(rules_, middles),
        split_(question.size % 2 == 1 && middles == Middles::kAll ? kJoinSplit : kFirstJoinSplit),
        grain_(grain),
        digit_bits_(grain == Grain::kUnit ? kBitsInUnitDigit : kBitsInSampleDigit),
        isa_(kernels.isa),
        kernel_(kernels.join(rules_, std::min(thread_bytes, kMostJoinThreadBytes))) {}

  TreeLabel Label() const { return {Describe(question_), split_, std::string(isa_)}; }

  Node Root() const { return {0, UnitDepth()}; }
  int Width() const { return 1 << digit_bits_; }
  int UnitDepth() const {
    return std::max((numbering_.number_bits() + digit_bits_ - 1) / digit_bits_, 1);
  }

  std::optional<Node> Child(const Node& node, int choice) const {
    const int digits_left = node.digits_left - 1;
    const uint64_t number =
        node.number | (static_cast<uint64_t>(choice) << (digits_left * digit_bits_));
    const bool exists =
        number >> numbering_.number_bits() == 0 && (digits_left > 0 || numbering_.Exists(number));
    return exists ? std::optional(Node{number, digits_left}) : std::nullopt;
  }

  Count CountBelow(const Node& node, const std::stop_token& stop) const {
    const WeightedUnit weighted = numbering_.At(node.number);
    if (rules_.size() == 1) return weighted.weights.at_limit;  // The middle row is the whole board.
    if (grain_ == Grain::kSample) return kernel_->PriceUnit(weighted.unit, stop).count();
    return weighted.Boards(kernel_->CountUnit(weighted.unit, stop));
  }

  double Guess(const Node& node) const {
    return node.digits_left > 0 ? 1 : numbering_.Cost(node.number);
  }

 private:
  Question question_;
  Rules rules_;
  JoinNumbering numbering_;
  const char* split_;
  Grain grain_;
  int digit_bits_;
  std::string_view isa_;
  std::unique_ptr<JoinKernel> kernel_;
};

}  // namespace

std::unique_ptr<AnyTree> MakeJoinTree(const Question& question, const std::string& isa,
                                      size_t thread_bytes, Middles middles, Grain grain) {
  // Halves that do not fit in memory are listed for each middle piece anyway, so one is a fair
  // sample.
  const bool is_huge = question.size >= (question.piece == Piece::kQueen ? 27 : 29);
  if (grain == Grain::kSample && is_huge) middles = Middles::kOne;
  return std::make_unique<TreeAdapter<JoinTree>>(question, KernelsFor(isa), thread_bytes, middles,
                                                 grain);
}

}  // namespace fanout::queens::internal
