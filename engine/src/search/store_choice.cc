#include "search/store_choice.h"

#include <algorithm>
#include <numeric>

#include "stores/bits/rank_bits.h"
#include "stores/sizing.h"

namespace fanout::internal {

namespace {

// Every bit is cleared and scanned, so bits pay only if one rank in so many is a state: of the
// whole table; of one layer; and of one layer with blocks, which pass over what is empty far
// faster.
constexpr uint64_t kRanksPerState = 32;
constexpr uint64_t kRanksPerLayerState = 2048;
constexpr uint64_t kRanksPerLayerStateInBlocks = 65536;

// Whether enough states are to come to repay clearing and scanning all the bits.
bool IsLargeEnough(const SearchContext& context, std::span<const uint64_t> layers) {
  constexpr int kMostLevelsAhead = 64;
  const int max_depth = context.options().max_depth;
  if (max_depth == kNoDepthLimit) return true;
  Forecast forecast;
  for (const uint64_t layer : layers) forecast.Add(layer);
  const int levels = std::min(max_depth - static_cast<int>(layers.size() - 1), kMostLevelsAhead);
  return std::reduce(layers.begin(), layers.end()) + forecast.StatesInNext(levels) >=
         context.puzzle().RankCount() / kRanksPerState;
}

// Without blocks, bits must unrank every state, and repay that only by the moves that they need not
// try once they turn round. With few moves a state, the frontier store is up to twice as fast.
bool HasTooFewMoves(SearchContext& context, uint64_t expanded) {
  constexpr uint64_t kEnoughMoves = 4;
  if (context.traits().has_blocks || !context.traits().is_reversible) return false;
  return context.Sum(context.Cost().successors) < kEnoughMoves * expanded;
}

}  // namespace

bool AreBitsFaster(SearchContext& context, std::span<const uint64_t> layers, uint64_t expanded) {
  const uint64_t worth_a_scan =
      context.puzzle().RankCount() /
      (context.traits().has_blocks ? kRanksPerLayerStateInBlocks : kRanksPerLayerState);
  if (layers.back() <= worth_a_scan) return false;
  const bool is_faster = !HasTooFewMoves(context, expanded) && IsLargeEnough(context, layers);
  // The other stores slow down as memory runs short, long before they must stop.
  const size_t used = context.memory().slab_bytes();
  const bool is_cramped = used > std::max(RankBits::LeastBytes(context), kHugePage) &&
                          !context.memory().Allows(2 * used);
  return context.Sum(is_faster || is_cramped ? 1 : 0) > 0;
}

}  // namespace fanout::internal
