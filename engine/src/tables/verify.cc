// Checks a loaded table against every move of the puzzle.
//
// Why that proves it: if no move leads to a state more cheaply than the table says, no distance is
// too high, by induction along a shortest path. Call a move *tight* if it costs just the difference
// of its ends' distances. If every distance is *supported*, by a goal or by a tight move, none is
// too low, by induction on the distance. Moves that cost nothing could support each other in a
// circle, so they count only from a state that is supported already.
#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "stores/bits/bit_moves.h"
#include "tables/distance_arrays.h"
#include "tables/rank_loops.h"

namespace fanout::internal {
namespace {

class TableCheck {
 public:
  TableCheck(SearchContext& context, const Distances& distances)
      : context_(context),
        distances_(distances),
        ranks_(distances.arrays().ranks),
        supported_(context.memory(), RoundUp(ranks_, 64) / 8) {
    FillSlab(context, supported_, 0);
  }

  bool Passes(Run goals) {
    std::vector<uint64_t> ranks;
    if (!goals.empty()) RankAll(context_, goals, ranks);
    for (const uint64_t rank : ranks) {
      if (distances_.Bound(rank) != 0) return false;
      Support(rank);
    }
    ForEachReached([&](std::vector<uint64_t>& some) { CheckMoves(some); });
    if (has_free_moves_)
      ForEachReached([&](std::vector<uint64_t>& some) { FollowFreeMoves(some); });
    ForEachReached([&](const std::vector<uint64_t>& some) {
      if (!std::ranges::all_of(some, [&](uint64_t rank) { return IsSupported(rank); }))
        has_failed_ = true;
    });
    return !has_failed_;
  }

 private:
  void CheckMoves(std::span<const uint64_t> some) {
    ForEachMove(some, [&](int64_t from, int cost, uint64_t to) {
      const int64_t offered = std::min<int64_t>(from + cost, distances_.beyond());
      const int known = distances_.Bound(to);
      if (offered < known) has_failed_ = true;
      if (offered != known) return;
      if (cost > 0) {
        Support(to);
      } else if (!has_free_moves_) {
        has_free_moves_ = true;
      }
    });
  }

  void FollowFreeMoves(std::vector<uint64_t>& open) {
    std::erase_if(open, [&](uint64_t rank) { return !IsSupported(rank); });
    while (!open.empty()) {
      ForEachMove(std::exchange(open, {}), [&](int64_t from, int cost, uint64_t to) {
        if (cost == 0 && distances_.Bound(to) == from && Support(to)) open.push_back(to);
      });
    }
  }

  // Passes on the ranks that have a distance, some at a time and on all threads.
  void ForEachReached(absl::FunctionRef<void(std::vector<uint64_t>&)> visit) {
    constexpr uint64_t kRanksPerTask = 1024;
    ForEachStretch(context_, ranks_, kRanksPerTask, [&](uint64_t begin, uint64_t end) {
      if (has_failed_) return;
      std::vector<uint64_t> some;
      for (uint64_t rank = begin; rank < end; ++rank) {
        if (distances_.Bound(rank) < distances_.beyond()) some.push_back(rank);
      }
      visit(some);
    });
  }

  // Calls `visit(distance before, cost, rank after)`.
  void ForEachMove(std::span<const uint64_t> some, auto visit) {
    ForEachMoveFrom(context_, some, [&](uint64_t from, int cost, uint64_t to) {
      if (to >= ranks_) ThrowRankTooHigh();
      visit(distances_.Bound(from), cost, to);
    });
  }

  std::atomic_ref<uint64_t> WordOf(uint64_t rank) const {
    return std::atomic_ref(reinterpret_cast<uint64_t*>(supported_.data())[rank / 64]);
  }

  bool IsSupported(uint64_t rank) const {
    return ((WordOf(rank).load(std::memory_order_relaxed) >> (rank % 64)) & 1) != 0;
  }

  // Returns true if it was not yet.
  bool Support(uint64_t rank) {
    const uint64_t bit = uint64_t{1} << (rank % 64);
    return !IsSupported(rank) && (WordOf(rank).fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
  }

  SearchContext& context_;
  const Distances& distances_;
  uint64_t ranks_;
  Slab supported_;  // A bit for each rank.
  std::atomic<bool> has_failed_ = false;
  std::atomic<bool> has_free_moves_ = false;
};

}  // namespace

bool AreRightDistances(SearchContext& context, Run goals, const Distances& distances) {
  return TableCheck(context, distances).Passes(goals);
}

}  // namespace fanout::internal
