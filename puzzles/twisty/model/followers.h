// Which moves are worth making after which.
//
// No shortest solution has two moves in a row that one move, or none, can replace. And the first of
// the shortest solutions, in dictionary order, has no two that an earlier pair can replace, such as
// D U on a cube. That second rule is not used if every solution is wanted, nor with Illegal, which
// may forbid the position between the earlier pair.
#pragma once

#include <cstdint>
#include <vector>

#include "fanout/budget.h"
#include "twisty/model/model.h"

namespace fanout::twisty::internal {

// For each move.
using Followers = std::vector<std::vector<uint16_t>>;

Followers FindFollowers(const Model& model, bool wants_all_solutions, const Budget& budget);

// How many sequences of moves there are of this length.
double CountSequences(const Followers& followers, int length);

}  // namespace fanout::twisty::internal
