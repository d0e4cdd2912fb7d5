#include <bit>
#include <iostream>
#include <optional>

#include <fanout/count.h>

// Counts the orders of 11 things in which none keeps its place.
struct Derangements {
  using Node = unsigned;  // The things placed so far.

  static Node Root() { return 0; }
  static int Width() { return 11; }
  static int UnitDepth() { return 4; }

  static std::optional<Node> Child(Node placed, int thing) {
    if (thing == std::popcount(placed) || ((placed >> thing) & 1) != 0) return std::nullopt;
    return placed | (1U << thing);
  }

  static fanout::Count CountBelow(Node placed, const std::stop_token& stop) {
    fanout::Count count = std::popcount(placed) == Width() ? 1 : 0;
    for (int thing = 0; thing < Width(); ++thing) {
      if (const auto child = Child(placed, thing)) count += CountBelow(*child, stop);
    }
    return count;
  }
};

int main() {
  const fanout::CountResult result = fanout::CountSolutions(Derangements{});
  if (result.count) std::cout << fanout::ToDecimal(*result.count) << '\n';
}
