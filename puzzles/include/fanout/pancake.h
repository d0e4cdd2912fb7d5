// Sorting pancakes by flipping the top k. Bad sizes and stacks throw std::invalid_argument.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "fanout/puzzle.h"
#include "fanout/search_options.h"

namespace fanout::pancake {

inline constexpr int kMaxPancakes = 128;

// Sizes from 1, top first.
using Stack = std::vector<int>;

struct Solution : PathResult<Stack> {
  std::vector<int> flips{};  // The k of each.
};

// These read the forms in docs/puzzles.md, and number each stack's sizes from 1. Without the number
// of pancakes, each line is a stack, or each list that is wrapped inside its brackets. ParseMany()
// throws StoppedAtLimit at a limit.
Stack Parse(std::string_view text, int pancakes);
std::vector<Stack> ParseMany(std::string_view text, std::optional<int> pancakes = std::nullopt,
                             const Budget& budget = {});

// The number of stacks at each distance from the sorted one.
ExploreResult CountLayers(int pancakes, const SearchOptions& options = {});

Solution Solve(const Stack& stack, const SearchOptions& options = {});

// Solve(), which also shows each shortest solution to `visit` for as long as that returns true.
Solution ListSolutions(const Stack& stack, const std::function<bool(const Solution&)>& visit,
                       const SearchOptions& options = {});

}  // namespace fanout::pancake
