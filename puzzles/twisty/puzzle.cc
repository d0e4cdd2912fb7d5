// The public face of a Definition.
#include <absl/strings/str_join.h>

#include "twisty/rules/definition.h"

namespace fanout::twisty {

Puzzle::Puzzle(std::string_view tws_text, const Budget& budget)
    : definition_(
          std::make_shared<internal::Definition>(internal::ParseDefinition(tws_text, budget))) {}

Position Puzzle::Solved() const { return definition_->solved; }

std::string Puzzle::Write(const Position& position) const {
  const Position checked = internal::CheckedPosition(*definition_, position);
  std::string lines;
  for (const internal::PieceSet& set : definition_->sets) {
    std::vector<int> numbers;
    std::vector<std::string> orientations;
    for (const auto [number, orientation] : set.In(checked)) {
      numbers.push_back(number);
      orientations.push_back(orientation == kAnyOrientation ? "?" : std::to_string(orientation));
    }
    lines += set.name + '\n' + absl::StrJoin(numbers, " ") + '\n';
    if (set.orientations > 1) lines += absl::StrJoin(orientations, " ") + '\n';
  }
  return lines;
}

}  // namespace fanout::twisty
