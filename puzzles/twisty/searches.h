// All that one choice of moves needs, and keeps from one position to the next.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "twisty/guide/table_set.h"
#include "twisty/model/followers.h"
#include "twisty/model/move_orders.h"
#include "twisty/model/reachability.h"
#include "twisty/model/rotations.h"
#include "twisty/rules/named_moves.h"
#include "twisty/search/meeting_search.h"

namespace fanout::twisty::internal {

// A walk is compiled for positions of so many words, and for kMostWords.
inline constexpr size_t kUsualWords = 8;

struct Searches {
  Searches(const Definition& puzzle, const MoveChoice& choice)
      : definition(puzzle),
        moves(ChooseMoves(definition, choice)),
        reduction(definition, moves.transforms) {
    RequireClearNames(definition, moves);
  }

  const std::vector<Rotation>& Rotations() {
    if (rotations.empty()) rotations = RotationsOf(definition);
    return rotations;
  }

  // Slices move the centres, and so leave no way up: the puzzle then counts as solved in any.
  std::vector<Cells> StartsFor(const Position& position, const Budget& budget) {
    if (moves.has_slices) return StartsFor(position, Rotations(), budget);
    return StartsFor(position, std::array{Rotation{"", definition.identity}}, budget);
  }

  // Those that may be solvable, of the position as it is renamed by each of the rotations. The test
  // may take half of the memory, so that the search has the rest.
  std::vector<Cells> StartsFor(const Position& position, std::span<const Rotation> ways_up,
                               const Budget& budget) {
    constexpr size_t kBytesPerLook = size_t{128} << 10;
    size_t last_bytes = 0;
    const auto check_limits = [&](size_t bytes) {
      budget.ThrowIfStopped();
      if (bytes / kBytesPerLook != std::exchange(last_bytes, bytes) / kBytesPerLook)
        budget.RequireRoomFor(bytes);
    };
    std::vector<Cells> starts;
    for (const Rotation& rotation : ways_up) {
      const std::optional<Cells> cells =
          reduction.CellsOf(RenamedBy(definition, rotation.transform, position));
      if (cells && std::ranges::count(starts, *cells) == 0 &&
          group.MayBeReachable(*cells, check_limits))
        starts.push_back(*cells);
    }
    return starts;
  }

  // As WorkToTabulate() counts it.
  double WorkOfVisits(double visits) const {
    constexpr double kWorkOfLookup = 45;
    return kWorkOfLookup * visits * static_cast<double>(model.moves.size());
  }

  Solution SolutionOf(const Position& start, const MovePath& found) const {
    Solution solution{{found}};
    if (found.moves) solution.path.push_back(start);
    for (const int label : found.labels) {
      const auto move = static_cast<size_t>(label);
      solution.move_names.push_back(moves.names[move]);
      solution.path.push_back(Apply(solution.path.back(), moves.transforms[move]));
    }
    return solution;
  }

  const Definition& definition;
  SearchMoves moves;
  Reduction reduction;
  const Model& model = reduction.model();
  Packing packing{model};
  GroupTest group{model};
  TableSet tables{model};
  MeetingSearch meeting{model, packing};
  // These three are made when they are first needed.
  std::vector<Rotation> rotations;
  std::optional<MoveOrders> orders;
  std::array<std::optional<Followers>, 2> followers;  // For one solution, and for all.
  double meeting_work = 0;  // Of the bidirectional searches since the last tables.
};

}  // namespace fanout::twisty::internal
