#include <cstdint>
#include <iostream>

#include <fanout/search.h>

// The Tower of Hanoi on four pegs. A state has two bits for each disc's peg, smallest disc first.
struct Hanoi {
  using State = uint32_t;
  static constexpr bool kReversible = true;
  static constexpr int kDiscs = 10;

  void Successors(State state, auto&& visit) const {
    unsigned covered = 0;  // The pegs that hold a smaller disc.
    for (int disc = 0; disc < kDiscs; ++disc) {
      const unsigned from = (state >> (2 * disc)) & 3;
      const bool is_on_top = (covered & (1U << from)) == 0;
      covered |= 1U << from;
      for (unsigned to = 0; is_on_top && to < 4; ++to) {
        if ((covered & (1U << to)) == 0) visit(state ^ ((from ^ to) << (2 * disc)));
      }
    }
  }
};

int main() {
  const Hanoi::State start = 0;
  const Hanoi::State goal = (1U << (2 * Hanoi::kDiscs)) - 1;

  const auto found = fanout::ShortestPath(Hanoi{}, start, goal);
  if (found.moves) std::cout << "Fewest moves: " << *found.moves << '\n';

  const auto table = fanout::Explore(Hanoi{}, start);
  std::cout << "Positions: " << table.states << '\n';
}
