// A random way down a tree, as in Knuth's estimate (Mathematics of Computation 29, 1975). Whatever
// is measured at its end, divided by the chance of coming that way, has the tree's total as its
// mean.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "counting/units.h"
#include "fanout/internal/system/mix.h"

namespace fanout::internal {

struct Descent {
  AnyTree::Node node;
  double chance = 1;
  UnitNumber number = 0;  // Its choices as digits, for a descent to the units.
};

// Picks each child with a chance in proportion to its guessed size. Nothing, at a dead end.
inline std::optional<Descent> Descend(const AnyTree& tree, int levels, uint64_t seed) {
  // Repeatable random numbers below 1, cheap enough to seed afresh for every descent.
  auto random = [counter = Mix(Mix(seed))]() mutable {
    return static_cast<double>(Mix(Mix(counter += kGoldenRatio)) >> 11) * 0x1p-53;
  };
  const int width = tree.Width();
  Descent descent{tree.Root()};
  for (int depth = 0; depth < levels; ++depth) {
    const AnyTree::Node parent = std::exchange(descent.node, {});
    double total = 0;
    double picked_guess = 0;
    int picked = 0;
    for (int choice = 0; choice < width; ++choice) {
      std::optional<AnyTree::Node> child = tree.Child(parent, choice);
      if (!child) continue;
      const double guess = tree.Guess(*child);
      total += guess;
      if (random() * total < guess) {
        descent.node = *std::move(child);
        picked_guess = guess;
        picked = choice;
      }
    }
    if (!(picked_guess > 0)) return std::nullopt;
    descent.chance *= picked_guess / total;
    descent.number = (descent.number * width) + picked;
  }
  return descent;
}

}  // namespace fanout::internal
