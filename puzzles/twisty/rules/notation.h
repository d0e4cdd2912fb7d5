// Sequences of moves as cubers write them: (R U)3, the commutator [R, U], and the conjugate [R: U].
//
// A rotation only changes how the puzzle is held. So a scramble leads to the position that its
// other moves make, under the names that they have as the puzzle is held in the end.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "fanout/budget.h"
#include "twisty/rules/named_moves.h"

namespace fanout::twisty::internal {

struct Effect {
  Transform moves;
  Transform rotation{};  // That the moves' rotations make by themselves. Empty if there are none.
};

// A sequence that is being read, with the brackets that are still open.
class Sequence {
 public:
  explicit Sequence(const Definition& definition) : open_{Group{{definition.identity}}} {}

  bool is_empty() const { return open_.size() == 1 && open_.front().items == 0; }

 private:
  friend class MovePlayer;

  struct Group {
    Effect last;       // Since its last colon or comma.
    size_t items = 0;  // In that.
    char opening = 0;
    std::optional<Effect> setup{};  // Before a colon.
    std::optional<Effect> first{};  // Before a comma.
  };

  std::vector<Group> open_;
  bool ends_in_bracket_ = false;
};

// Its members throw std::invalid_argument. It keeps a file that is very long from taking very long.
class MovePlayer {
 public:
  MovePlayer(const Definition& definition, Budget budget)
      : definition_(definition), budget_(std::move(budget)) {}

  // An unknown word may be a slip for one of the `keywords`.
  void Play(std::string_view text, Sequence& sequence,
            std::span<const std::string_view> keywords = {});

  // Every bracket must be closed.
  static const Effect& EffectOf(const Sequence& sequence);
  Position PositionAfter(const Sequence& sequence) const;

 private:
  void PlayWord(std::string_view word, Sequence& sequence,
                std::span<const std::string_view> keywords);
  void PlayMove(MovePower power, Sequence& sequence);
  void PlayMark(char mark, Sequence& sequence);
  void Close(std::string_view& word, Sequence& sequence);
  int TakeRepeats(std::string_view& word) const;

  void Append(const Effect& more, int exponent, Effect& effect);

  const Definition& definition_;
  Budget budget_;
  size_t pieces_moved_ = 0;
};

// Those in a word that is not itself a move, without its brackets and their repeats.
std::vector<std::string_view> NamesInBrackets(std::string_view word);

}  // namespace fanout::twisty::internal
