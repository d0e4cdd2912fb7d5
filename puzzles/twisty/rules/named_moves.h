// Moves by name: U is the file's own, U2 makes it twice, and U' and U2' undo those.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>

#include "twisty/rules/definition.h"

namespace fanout::twisty::internal {

struct MovePower {
  const DefinedMove* move;
  int exponent;

  Transform ToTransform() const { return Power(move->transform, exponent); }
};

// The names in a text, which spaces or commas part. A typographic apostrophe becomes a plain one.
void ForEachMoveName(std::string_view text, absl::FunctionRef<void(const std::string&)> visit);

// With ' for each mark that people use in its place.
std::string WithPlainPrimes(std::string_view text);

// Both throw std::invalid_argument for a word that can be read in two ways. The second takes moves
// that are run together too, and throws for a word that cannot be read, which may also be a slip
// for one of the `keywords`.
std::optional<MovePower> FindMove(const Definition& definition, std::string_view name);
std::vector<MovePower> RequireMoves(const Definition& definition, std::string_view word,
                                    std::span<const std::string_view> keywords = {});

// The moves of a search. No two are the same, none changes nothing, and each has its inverse.
struct SearchMoves {
  std::vector<std::string> names;
  std::vector<Transform> transforms;
  bool has_slices = false;  // Or others that turn the whole puzzle, and more besides.
};

SearchMoves ChooseMoves(const Definition& definition, const MoveChoice& choice);

// Throws std::invalid_argument if a solution, read back, could mean other moves.
void RequireClearNames(const Definition& definition, const SearchMoves& moves);

}  // namespace fanout::twisty::internal
