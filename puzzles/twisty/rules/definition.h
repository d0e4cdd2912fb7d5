// A puzzle as its file describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "twisty/rules/transform.h"

namespace fanout::twisty::internal {

inline constexpr int kMostInSet = 255;
inline constexpr int kMostOrientations = 127;
inline constexpr size_t kMostPlaces = 4096;
inline constexpr size_t kMostMoves = 1024;  // Both of a file, and of a search with their powers.

struct PieceSet {
  std::string name;
  size_t first;  // Places are numbered through all the sets.
  size_t size;
  int orientations;

  // Its share of a position or a transform.
  auto In(auto& whole) const { return std::span(whole).subspan(first, size); }
};

struct DefinedMove {
  std::string name;
  Transform transform;
  int order;
  bool is_searched;    // Unless it is an alias, or turns the whole puzzle.
  Transform rotation;  // The part of it that does that. Empty if there is none.

  bool IsRotation() const { return rotation == transform; }
};

struct IllegalPiece {
  size_t place;
  int number;

  auto operator<=>(const IllegalPiece&) const = default;
};

struct Definition {
  std::vector<PieceSet> sets;
  std::map<std::string, size_t, std::less<>> set_by_name;
  Position solved;
  Transform identity;
  std::vector<DefinedMove> moves;
  std::map<std::string, size_t, std::less<>> move_by_name;
  std::vector<IllegalPiece> illegal;
};

Definition ParseDefinition(std::string_view text, const Budget& budget = {});

// Whether the first solved piece with this number does. There must be one.
bool TakesAnyOrientation(const Definition& definition, const PieceSet& set, int number);

// These throw std::invalid_argument, which says what is wrong.
void RequireSamePieces(const Definition& definition, const PieceSet& set, const Position& position,
                       int first_number = 1);
void RequireLegal(const Definition& definition, const Position& position);

// For a caller's position: checks those and the orientations, and marks those that do not matter.
Position CheckedPosition(const Definition& definition, Position position);

}  // namespace fanout::twisty::internal
