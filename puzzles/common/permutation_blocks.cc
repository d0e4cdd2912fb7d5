#include "common/permutation_blocks.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

namespace fanout::permutation {
namespace {

constexpr size_t kMostSmall = 5;  // Their 120 orders nearly fill two words.

uint64_t Rearranged(uint64_t packed, uint64_t sources, size_t length) {
  uint64_t moved = 0;
  for (size_t i = 0; i < length; ++i) moved |= uint64_t{At(packed, At(sources, i))} << (4 * i);
  return moved;
}

uint64_t Inverse(uint64_t packed, size_t length) {
  uint64_t inverse = 0;
  for (size_t i = 0; i < length; ++i) inverse |= uint64_t{i} << (4 * At(packed, i));
  return inverse;
}

}  // namespace

BlockRanker::BlockRanker(size_t length, LastTwo last_two)
    : length_(length),
      are_last_two_alike_(last_two == LastTwo::kAlike && length >= 2),
      small_count_(std::min(kMostSmall, length - (are_last_two_alike_ ? 2 : 0))),
      small_(small_count_),
      large_(length - small_count_),
      large_orders_(large_.count() / (are_last_two_alike_ ? 2 : 1)),
      layouts_(kChoose[length][small_count_]) {}

uint64_t BlockRanker::Rank(uint64_t packed) const {
  const Parts parts = Split(packed);
  const uint64_t block = (parts.layout * large_orders_) + RankLarge(parts.large);
  return (block * small_.count()) + small_.Rank(parts.small);
}

uint64_t BlockRanker::Unrank(uint64_t rank) const {
  const uint64_t block = rank / small_.count();
  return Join({block / large_orders_, UnrankLarge(block % large_orders_),
               small_.Unrank(rank % small_.count())});
}

// Sets are numbered in the combinatorial number system.
BlockRanker::Parts BlockRanker::Split(uint64_t packed) const {
  Parts parts{};
  size_t smalls = 0;
  for (size_t i = 0; i < length_; ++i) {
    const uint64_t value = At(packed, i);
    if (value < small_count_) {
      parts.small |= value << (4 * smalls);
      parts.layout += kChoose[i][++smalls];
    } else {
      parts.large |= (value - small_count_) << (4 * (i - smalls));
    }
  }
  return parts;
}

uint64_t BlockRanker::Join(Parts parts) const {
  uint64_t packed = 0;
  size_t smalls = small_count_;
  for (size_t i = length_; i-- > 0;) {
    if (smalls > 0 && parts.layout >= kChoose[i][smalls]) {
      parts.layout -= kChoose[i][smalls];
      packed |= uint64_t{At(parts.small, --smalls)} << (4 * i);
    } else {
      packed |= (At(parts.large, i - smalls) + small_count_) << (4 * i);
    }
  }
  return packed;
}

// The weightiest digit of the inverse's rank says only which of the last two values comes first.
uint64_t BlockRanker::RankLarge(uint64_t order) const {
  if (!are_last_two_alike_) return large_.Rank(order);
  return large_.Rank(Inverse(order, length_ - small_count_)) % large_orders_;
}

uint64_t BlockRanker::UnrankLarge(uint64_t rank) const {
  const uint64_t order = large_.Unrank(rank);
  return are_last_two_alike_ ? Inverse(order, length_ - small_count_) : order;
}

Blocks::Blocks(const BlockRanker& ranker, const std::vector<std::vector<Move>>& moves_by_group)
    : large_orders_(ranker.large_orders_), reciprocal_(((uint64_t{1} << 63) / large_orders_) + 1) {
  const size_t smalls = ranker.small_count_;
  std::vector<uint64_t> large_orders(large_orders_);
  for (size_t rank = 0; rank < large_orders_; ++rank) large_orders[rank] = ranker.UnrankLarge(rank);

  absl::flat_hash_map<uint64_t, uint32_t> large_tables;
  const auto large_table_for = [&](uint64_t sources) {
    const auto [entry, is_new] = large_tables.try_emplace(sources, large_images_.size());
    for (size_t rank = 0; is_new && rank < large_orders_; ++rank) {
      const uint64_t image = Rearranged(large_orders[rank], sources, ranker.length_ - smalls);
      large_images_.push_back(static_cast<uint32_t>(ranker.RankLarge(image)));
    }
    return entry->second;
  };
  absl::flat_hash_map<uint64_t, uint32_t> shuffle_numbers;
  const auto shuffle_for = [&](uint64_t sources) {
    const auto [entry, is_new] = shuffle_numbers.try_emplace(sources, shuffles_.size());
    if (is_new) shuffles_.emplace_back();
    for (uint64_t place = 0; is_new && place < ranker.small_.count(); ++place) {
      const uint64_t image = Rearranged(ranker.small_.Unrank(place), sources, smalls);
      shuffles_.back().push_back(static_cast<int>(ranker.small_.Rank(image)));
    }
    return entry->second;
  };

  shuffle_for(kIdentity & FirstNibbles(smalls));  // So that there is one, even with no moves.
  for (const std::vector<Move>& moves : moves_by_group) {
    for (uint64_t layout = 0; layout < ranker.layouts_; ++layout) {
      // With both orders ascending, what a move makes of each is the sources of its values.
      const uint64_t ascending = ranker.Join({layout, kIdentity, kIdentity});
      for (const Move& move : moves) {
        const auto image = ranker.Split(Rearranged(ascending, move.sources, ranker.length_));
        moves_.push_back({((move.to_group * ranker.layouts_) + image.layout) * large_orders_,
                          large_table_for(image.large), shuffle_for(image.small)});
      }
      first_moves_.push_back(moves_.size());
    }
  }
}

}  // namespace fanout::permutation
