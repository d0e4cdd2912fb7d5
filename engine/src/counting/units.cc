#include "counting/units.h"

#include <algorithm>
#include <stdexcept>

#include <absl/strings/str_format.h>

#include "fanout/internal/system/mix.h"

namespace fanout::internal {
namespace {

// Enough blocks to even out the shards, yet so few that each shard can walk past all of them.
constexpr uint64_t kBlockNumbers = uint64_t{1} << 28;

}  // namespace

UnitNumbering::UnitNumbering(const AnyTree& tree, Shard shard)
    : tree_(tree), shard_(shard), spans_{1} {
  if (tree.Width() < 1 || tree.UnitDepth() < 1) {
    throw std::invalid_argument("a tree's Width() and UnitDepth() must be at least 1");
  }
  if (shard.index < 1 || shard.index > shard.count) {
    throw std::invalid_argument(
        absl::StrFormat("there is no shard %d of %d", shard.index, shard.count));
  }
  for (int depth = 0; depth < tree.UnitDepth(); ++depth) {
    if (spans_.back() > absl::Uint128Max() / tree.Width()) {
      throw std::invalid_argument("a tree's Width() to the power UnitDepth() must fit in 128 bits");
    }
    spans_.push_back(spans_.back() * tree.Width());
  }
  while (block_depth_ < unit_depth() && spans_[block_depth_] < kBlockNumbers) ++block_depth_;
  std::ranges::reverse(spans_);
}

bool UnitNumbering::IsOfOtherShard(size_t depth, UnitNumber unit) const {
  if (depth != block_depth_ || shard_.count == 1) return false;
  // Dealing the blocks in turn would give a shard the same last choice whenever the shard count
  // shares a factor with the width, and choices differ greatly in work.
  const uint64_t block = absl::Uint128Low64(unit / span(depth));
  return Mix(Mix(block)) % shard_.count != shard_.index - 1;
}

std::string UnitNumbering::Name() const {
  return absl::StrFormat("%s width=%d depth=%d blocks=%d", tree_.Label().split, tree_.Width(),
                         unit_depth(), block_depth_);
}

UnitCursor::UnitCursor(const UnitNumbering& numbering)
    : numbering_(numbering),
      tree_(numbering.tree()),
      width_(tree_.Width()),
      depth_(numbering.unit_depth()),
      path_(depth_ + 1, tree_.Root()),
      choices_(depth_) {}

void UnitCursor::Seek(UnitNumber position) {
  if (position == position_) return;
  position_ = position;
  for (size_t depth = 0; depth < depth_; ++depth) {
    const int choice =
        static_cast<int>(position % numbering_.span(depth) / numbering_.span(depth + 1));
    if (choice != choices_[depth]) reached_ = std::min(reached_, depth);
    choices_[depth] = choice;
  }
}

bool UnitCursor::TryDescend() {
  for (; reached_ < depth_; ++reached_) {
    std::optional<AnyTree::Node> child = numbering_.IsOfOtherShard(reached_ + 1, position_)
                                             ? std::nullopt
                                             : tree_.Child(path_[reached_], choices_[reached_]);
    if (!child) {
      SkipChildOf(reached_);
      return false;
    }
    path_[reached_ + 1] = *std::move(child);
  }
  return true;
}

void UnitCursor::SkipChildOf(size_t depth) {
  for (size_t below = depth + 1; below < depth_; ++below) {
    position_ -= numbering_.span(below + 1) * choices_[below];
    choices_[below] = 0;
  }
  position_ += numbering_.span(depth + 1);
  while (++choices_[depth] == width_) {
    choices_[depth] = 0;
    if (depth == 0) break;
    --depth;
  }
  reached_ = depth;
}

}  // namespace fanout::internal
