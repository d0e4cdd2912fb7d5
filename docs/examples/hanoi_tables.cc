#include <cstdint>
#include <iostream>

#include <fanout/distance_table.h>

// The Tower of Hanoi on four pegs. A state has two bits for each disc's peg, and is its own rank.
struct Hanoi {
  using State = uint32_t;
  static constexpr bool kReversible = true;

  void Successors(State state, auto&& visit) const {
    unsigned covered = 0;
    for (int disc = 0; disc < discs; ++disc) {
      const unsigned from = (state >> (2 * disc)) & 3;
      const bool is_on_top = (covered & (1U << from)) == 0;
      covered |= 1U << from;
      for (unsigned to = 0; is_on_top && to < 4; ++to) {
        if ((covered & (1U << to)) == 0) visit(state ^ ((from ^ to) << (2 * disc)));
      }
    }
  }

  uint64_t RankCount() const { return uint64_t{1} << (2 * discs); }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  int discs;
};

// A move is of one of the three small discs or of one of the nine large ones, and never of both.
struct GuidedHanoi : Hanoi {
  int GoalBound(State state) const {
    return fanout::SumOfBounds({small.Bound(state % 64), large.Bound(state / 64)});
  }

  fanout::DistanceTable<Hanoi> small;
  fanout::DistanceTable<Hanoi> large;
};

int main() {
  const auto small = fanout::BuildDistanceTable(Hanoi{3}, 0).table;
  const auto built = fanout::BuildDistanceTable(Hanoi{9}, 0).table;
  if (built) built->Save("nine-discs.table", "Hanoi, four pegs");
  const auto large =
      fanout::LoadDistanceTable(Hanoi{9}, 0, "nine-discs.table", "Hanoi, four pegs").table;
  if (!small || !large) return 1;

  std::cout << "9 discs: " << large->Distance((1U << 18) - 1).value_or(-1) << '\n';
  const auto found = fanout::ShortestPath(GuidedHanoi{{12}, *small, *large}, (1U << 24) - 1, 0);
  std::cout << "12 discs: " << found.moves.value_or(-1) << '\n';
}
