// Sorting up to 16 pancakes by flipping the top k. Bad sizes and stacks throw
// std::invalid_argument.
#pragma once

#include <string_view>
#include <vector>

#include "fanout/search_options.h"

namespace fanout::pancake {

// Sizes from 1, top first.
using Stack = std::vector<int>;

struct Solution : PathResult<Stack> {
  std::vector<int> flips{};  // The k of each.
};

// Reads numbers parted by spaces, commas or rows.
Stack Parse(std::string_view text, int pancakes);

// The number of stacks at each distance from the sorted one.
ExploreResult CountLayers(int pancakes, const SearchOptions& options = {});

Solution Solve(const Stack& stack, const SearchOptions& options = {});

}  // namespace fanout::pancake
