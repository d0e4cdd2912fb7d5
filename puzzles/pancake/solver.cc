// Pancakes. A stack is a nibble for each pancake, so every flip is a shift of the reversed word.
#include <bit>
#include <vector>

#include "common/permutation_blocks.h"
#include "common/text.h"
#include "fanout/pancake.h"
#include "fanout/search.h"

namespace fanout::pancake {
namespace {

size_t Checked(int64_t pancakes) {
  text::RequireRange("the number of pancakes", pancakes, 1, permutation::kMaxLength);
  return static_cast<size_t>(pancakes);
}

uint64_t ReverseNibbles(uint64_t word) {
  constexpr uint64_t kLow = 0x0F0F0F0F0F0F0F0F;
  return __builtin_bswap64(((word & kLow) << 4) | ((word >> 4) & kLow));
}

class Pancakes {
 public:
  using State = uint64_t;
  static constexpr bool kReversible = true;

  explicit Pancakes(size_t count)
      : count_(count), ranker_(count, permutation::LastTwo::kDistinct) {}

  State Sorted() const { return Unrank(0); }

  void Successors(State stack, auto&& visit) const {
    const uint64_t reversed = ReverseNibbles(stack);
    uint64_t unmoved = ~uint64_t{0xFF};
    for (size_t top = 2; top <= count_; ++top, unmoved <<= 4) {
      visit((stack & unmoved) | (reversed >> (64 - (4 * top))));
    }
  }

  // A flip parts just one pair of neighbours, counting the plate as the last pancake. So each pair
  // that are not neighbours in the end costs a flip (Helmert's gap heuristic, SoCS 2010).
  int LowerBound(State from, State to) const {
    const auto places = permutation::Places(to, count_);
    int gaps = 0;
    int below = static_cast<int>(count_);
    for (size_t i = count_; i-- > 0;) {
      const int place = places[permutation::At(from, i)];
      gaps += std::abs(place - below) == 1 ? 0 : 1;
      below = place;
    }
    return gaps;
  }

  uint64_t RankCount() const { return ranker_.count(); }
  uint64_t Rank(State stack) const { return ranker_.Rank(stack); }
  State Unrank(uint64_t rank) const { return ranker_.Unrank(rank); }

  permutation::Blocks RankBlocks() const {
    std::vector<permutation::Blocks::Move> flips;
    Successors(Sorted(), [&](State flipped) { flips.push_back({0, flipped}); });
    return {ranker_, {flips}};
  }

 private:
  size_t count_;
  permutation::BlockRanker ranker_;
};

}  // namespace

Stack Parse(std::string_view text, int pancakes) {
  return permutation::Parse(text, Checked(pancakes), 1);
}

ExploreResult CountLayers(int pancakes, const SearchOptions& options) {
  const Pancakes puzzle(Checked(pancakes));
  return Explore(puzzle, puzzle.Sorted(), options);
}

Solution Solve(const Stack& stack, const SearchOptions& options) {
  const Pancakes puzzle(Checked(std::ssize(stack)));
  const auto found =
      ShortestPath(puzzle, permutation::Pack(stack, stack.size(), 1), puzzle.Sorted(), options);
  Solution solution;
  static_cast<PathSummary&>(solution) = found;
  for (size_t i = 0; i < found.path.size(); ++i) {
    solution.path.push_back(permutation::Unpack(found.path[i], stack.size(), 1));
    // The lowest pancake of a flip always changes.
    if (i > 0) {
      solution.flips.push_back(16 - (std::countl_zero(found.path[i] ^ found.path[i - 1]) / 4));
    }
  }
  return solution;
}

}  // namespace fanout::pancake
