#include "twisty/model/rotations.h"

#include <algorithm>

#include "twisty/rules/named_moves.h"

namespace fanout::twisty::internal {

std::vector<Rotation> RotationsOf(const Definition& definition) {
  constexpr size_t kMostRotations = 60;  // No solid has more.
  MoveChoice choice;
  for (const DefinedMove& move : definition.moves) {
    if (move.IsRotation() && move.order <= static_cast<int>(kMostRotations) / 2 &&
        choice.names.size() < kMostRotations / 2)
      choice.names.push_back(move.name);
  }
  std::vector<Rotation> all{{"", definition.identity}};
  if (choice.names.empty()) return all;
  const SearchMoves steps = ChooseMoves(definition, choice);
  for (size_t next = 0; next < all.size(); ++next) {
    for (size_t step = 0; step < steps.names.size() && all.size() < kMostRotations; ++step) {
      const Transform both = Compose(all[next].transform, steps.transforms[step]);
      if (std::ranges::find(all, both, &Rotation::transform) == all.end())
        all.push_back({all[next].name + (next == 0 ? "" : " ") + steps.names[step], both});
    }
  }
  return all;
}

// Of identical pieces, any may be taken to have come from any home.
Position RenamedBy(const Definition& definition, const Transform& rotation,
                   const Position& position) {
  if (rotation == definition.identity) return position;
  Transform from_solved = definition.identity;
  std::vector<bool> is_taken(position.size());
  for (const PieceSet& set : definition.sets) {
    for (size_t place = set.first; place < set.first + set.size; ++place) {
      size_t home = set.first;
      while (is_taken[home] || definition.solved[home].number != position[place].number) ++home;
      is_taken[home] = true;
      const int twist = position[place].orientation - definition.solved[home].orientation;
      from_solved[place].source = static_cast<uint16_t>(home);
      from_solved[place].twist =
          static_cast<uint8_t>((twist + set.orientations) % set.orientations);
    }
  }
  return Apply(definition.solved, Compose(Inverse(rotation), from_solved));
}

}  // namespace fanout::twisty::internal
