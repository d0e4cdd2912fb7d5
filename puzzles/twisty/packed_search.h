// Searches with no bound, on positions that are packed into as few words as hold them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "fanout/search.h"
#include "twisty/packing.h"

namespace fanout::twisty::internal {

inline constexpr size_t kMostWords = 128;

// Throws std::invalid_argument if they are more.
void RequireFewEnoughWords(const Packing& packing);

// A solution, by the numbers of the model's moves.
struct MovePath : PathSummary {
  std::vector<uint16_t> labels{};
};

using MovePathVisitor = std::function<bool(const MovePath&)>;

template <typename Puzzle, typename State = typename Puzzle::State>
MovePath FindMovePath(const Puzzle& puzzle, const std::vector<State>& starts, const State& goal,
                      const SearchOptions& options, const MovePathVisitor& visit) {
  PathVisitor<Puzzle> visit_path;
  if (visit) visit_path = [&](const auto& found) { return visit({found, found.labels}); };
  const auto found = ShortestPath(puzzle, starts, goal, options, visit_path);
  return {found, found.labels};
}

ExploreResult ExplorePacked(const Model& model, const SearchOptions& options);

// With no start, the engine still checks the options.
MovePath SolvePacked(const Model& model, const Packing& packing, const std::optional<Cells>& start,
                     const SearchOptions& options, const MovePathVisitor& visit);

}  // namespace fanout::twisty::internal
