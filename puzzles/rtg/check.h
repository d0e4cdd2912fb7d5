// Judges a user's own solution against the shortest ones.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/rtg.h"
#include "rtg/names.h"

namespace fanout::rtg::checking {

struct Judgement {
  std::string_view verdict{};        // "optimal", "wasteful", "illegal" or "unfinished".
  size_t legal_moves = 0;            // Up to the first illegal one.
  std::vector<std::string> notes{};  // On text that was skipped.

  // From 1: the first illegal move, or else the first after which the optimum is out of reach.
  std::optional<size_t> move{};
  size_t line = 0;
  std::optional<std::string> fault{};  // Why it is illegal.
  int fewest_with_move = 0;      // If it is wasted: the shortest solution that goes on from it,
  std::optional<Trip> better{};  // and a move that wastes nothing, unless none was needed.

  // These are known unless a move is illegal or there is no solution.
  std::optional<int> fewest{};      // From the start.
  std::optional<int> moves_left{};  // From where the moves end.
};

// It must settle its question or throw.
using Solver = absl::FunctionRef<Solution(const Facility&)>;

// Reads the moves in any of the forms in docs/puzzles.md, or throws InputError. If the text has
// those of both parts, it takes those of `part`. `solve` is called about log2(moves) times.
Judgement Judge(const Facility& facility, const naming::Names& names, std::string_view moves,
                std::optional<int> part, Solver solve, const Budget& budget = {});

// The verdict and its reasons, in up to three lines.
std::string Describe(const Judgement& judgement, const naming::Names& names);

}  // namespace fanout::rtg::checking
