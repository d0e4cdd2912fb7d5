// Chooses what a symmetric table keeps: a colouring of each of the puzzle's two largest orbits.
//
// The symmetries that keep an axis, and both colourings, make the table smaller. Each of the others
// turns another axis into that one, and so gives another *view* of a position in the same table.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "twisty/symmetry/symmetries.h"

namespace fanout::twisty::internal {

struct SymmetricPuzzle {
  TwoOrbits orbits;
  Symmetries symmetries;
};

struct SymmetricPlan {
  struct Part {
    size_t orbit;
    Colouring colouring;
  };

  std::shared_ptr<const SymmetricPuzzle> puzzle;
  std::vector<size_t> kept;   // Symmetries, from the identity on.
  std::vector<size_t> views;  // And so are these.
  // The table has a row for each class of the first part's arrangements. It has a column for each
  // pair of the other two's, which are of one orbit.
  std::array<Part, 3> parts;

  // Estimates. Work is counted as WorkToTabulate() counts it.
  double work_to_build;
  double work_to_load;
  double bytes;       // While it is built.
  double bytes_kept;  // At least.
  double strength;    // The size of a plain table that would prune as much.
};

// Each takes more work than the last, and is stronger. There may be none. Where there are few
// symmetries, there are very many colourings: so it returns nothing if planning would not be small
// beside this `work`. From a second of work on, it makes do with the colourings that it has found.
std::optional<std::vector<SymmetricPlan>> PlanSymmetricTables(const Model& model, size_t most_views,
                                                              double work);

}  // namespace fanout::twisty::internal
