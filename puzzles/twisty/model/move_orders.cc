#include "twisty/model/move_orders.h"

#include <algorithm>
#include <utility>

namespace fanout::twisty::internal {

MoveOrders::MoveOrders(const Model& model, const Budget& budget)
    : walks_every_order_(!model.illegal.empty()),
      followers_(FindFollowers(model, /*wants_all_solutions=*/true, budget)) {
  for (size_t first = 0; first < model.moves.size(); ++first) {
    budget.ThrowIfStopped();
    std::vector<bool>& commutes = commute_.emplace_back();
    for (const Transform& second : model.moves)
      commutes.push_back(Compose(model.moves[first], second) ==
                         Compose(second, model.moves[first]));
    std::vector<bool>& merges = merge_.emplace_back(model.moves.size(), true);
    for (const uint16_t second : followers_[first]) merges[second] = false;
    if (walks_every_order_) continue;
    std::erase_if(followers_[first],
                  [&](size_t second) { return second < first && commutes[second]; });
  }
}

bool MoveOrders::IsNew(const std::vector<int>& moves, Seen& seen, const Budget& budget) const {
  if (HasTwoThatMerge(moves)) return false;
  if (!walks_every_order_) return FirstOrderOf(moves) == moves;
  constexpr size_t kSeenPerLook = 4096;
  if (seen.size() % kSeenPerLook == 0)
    budget.RequireRoomFor(kSeenPerLook * sizeof(int) * (moves.size() + 32));
  return seen.insert(FirstOrderOf(moves)).second;
}

// Two can be brought together unless a move between them must stay after one and before the other.
bool MoveOrders::HasTwoThatMerge(std::span<const int> moves) const {
  for (; !moves.empty(); moves = moves.subspan(1)) {
    std::set<int> staying_after;
    for (const int later : moves.subspan(1)) {
      const bool is_held_off = std::ranges::any_of(
          staying_after, [&](int between) { return !Holds(commute_, between, later); });
      if (!is_held_off && Holds(merge_, moves.front(), later)) return true;
      if (is_held_off || !Holds(commute_, moves.front(), later)) staying_after.insert(later);
    }
  }
  return false;
}

// Each place in turn takes the least move that commutes with all before it.
std::vector<int> MoveOrders::FirstOrderOf(std::vector<int> moves) const {
  for (auto place = moves.begin(); place != moves.end(); ++place) {
    auto least = place;
    for (auto later = place + 1; later != moves.end(); ++later) {
      if (*later < *least &&
          std::all_of(place, later, [&](int before) { return Holds(commute_, before, *later); }))
        least = later;
    }
    std::rotate(place, least, least + 1);
  }
  return moves;
}

}  // namespace fanout::twisty::internal
