// Moves by name: U is the file's own, U2 makes it twice, and U' and U2' undo those.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/budget.h"
#include "twisty/rules/definition.h"

namespace fanout::twisty::internal {

struct MovePower {
  const DefinedMove* move;
  int exponent;

  Transform ToTransform() const { return Power(move->transform, exponent); }
};

// The names in a text, which spaces or commas part. A typographic apostrophe becomes a plain one.
void ForEachMoveName(std::string_view text, absl::FunctionRef<void(const std::string&)> visit);

// Both throw std::invalid_argument for a name that can be read in two ways; and the second for one
// that cannot be read, which may also be a slip for one of the `keywords`.
std::optional<MovePower> FindMove(const Definition& definition, std::string_view name);
MovePower RequireMove(const Definition& definition, std::string_view name,
                      std::span<const std::string_view> keywords = {});

// Makes the named moves in turn, and keeps a file that is very long from taking very long.
class MovePlayer {
 public:
  MovePlayer(const Definition& definition, Budget budget)
      : definition_(definition), budget_(std::move(budget)) {}

  void Play(std::string_view names, Transform& so_far,
            std::span<const std::string_view> keywords = {});

 private:
  const Definition& definition_;
  Budget budget_;
  size_t pieces_moved_ = 0;
};

// The moves of a search. No two are the same, none changes nothing, and each has its inverse.
struct SearchMoves {
  std::vector<std::string> names;
  std::vector<Transform> transforms;
};

SearchMoves ChooseMoves(const Definition& definition, const MoveChoice& choice);

// Throws std::invalid_argument if a solution, read back, could mean other moves.
void RequireClearNames(const Definition& definition, const SearchMoves& moves);

}  // namespace fanout::twisty::internal
