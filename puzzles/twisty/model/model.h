// A puzzle with all that its moves cannot change taken out, which is what the searches work on.
//
// An *orbit* is a set of places that the moves join. A piece's *kind* is all about it that no move
// changes, and its *twist* is the rest of its orientation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "twisty/rules/definition.h"

namespace fanout::twisty::internal {

struct Cell {
  uint8_t kind = 0;
  uint8_t twist = 0;  // 0 if it does not matter.

  bool operator==(const Cell&) const = default;
};

// By place, orbit after orbit.
using Cells = std::vector<Cell>;

// Each position as the state of some search.
auto StatesOf(std::span<const Cells> positions, auto state_of) {
  const auto states = std::views::transform(positions, state_of);
  return std::vector(states.begin(), states.end());
}

struct Orbit {
  size_t first;
  size_t size;
  int twists;                  // How many there are.
  std::vector<size_t> counts;  // Of each kind.
  size_t twisted_kinds;        // These come first. The twists of the others do not matter.
  bool keeps_twist_sum = false;
  // Its pieces all differ, and where the last two are follows from the others and earlier orbits.
  bool is_parity_settled = false;

  auto In(auto& whole) const { return std::span(whole).subspan(first, size); }

  int TwistSum(const Cells& cells) const {
    int sum = 0;
    for (const Cell cell : In(cells)) sum += cell.twist;
    return sum % twists;
  }
};

struct IllegalKind {
  size_t place;
  uint8_t kind;
};

// Some orbits of distinct pieces, of which every move permutes an even number oddly.
using ParityLaw = std::vector<size_t>;

struct Model {
  std::vector<Orbit> orbits;
  Cells solved;
  std::vector<Transform> moves;
  std::vector<IllegalKind> illegal;
  std::vector<ParityLaw> parity_laws;
};

// Makes the model, and takes positions to it.
class Reduction {
 public:
  Reduction(const Definition& definition, const std::vector<Transform>& moves);

  const Model& model() const { return model_; }

  // Nothing if the position differs from the solved one in what no move changes.
  std::optional<Cells> CellsOf(const Position& position) const;

 private:
  struct Kind {
    bool has_no_twist;
    int number;
    int fixed_orientation;

    auto operator<=>(const Kind&) const = default;
  };
  // An orbit, in the places of the definition.
  struct Region {
    std::vector<size_t> places;
    int orientations;
    int step;                 // Every twist is a multiple of it, once the offsets are taken off.
    std::vector<Kind> kinds;  // Of the solved position's pieces, in order, with repeats.
    std::vector<Kind> distinct_kinds;
    bool is_in_model;
  };

  Region FindRegion(size_t first, const std::vector<Transform>& moves, std::vector<bool>& is_found);
  void AddOrbit(Region& region, const Definition& definition, const std::vector<Transform>& moves);
  int Measured(int orientation, size_t place, const Region& region) const;
  Kind KindOf(Piece piece, size_t place, const Region& region) const;

  std::vector<Region> regions_;
  std::vector<int> offsets_;  // By place: the orientation that counts as none there.
  Model model_;
};

// The same graph of states, in fewer kinds: wherever parity settles the last two, they are alike.
Model WithSettledPiecesAlike(Model model);

// All that a model is, as text.
std::string TextOfRules(const Model& model);

// For a checkpoint. It is stored, and so must not change between releases.
std::string NameOfRules(const Model& model);

}  // namespace fanout::twisty::internal
