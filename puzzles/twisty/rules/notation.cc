#include "twisty/rules/notation.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include "fanout/text.h"

namespace fanout::twisty::internal {
namespace {

constexpr std::string_view kMarks = "()[]:";
constexpr size_t kMostNesting = 32;
constexpr int kMostRepeats = 1'000'000;

// Takes off the start of the text, up to this place or its end.
std::string_view TakeUpTo(std::string_view& text, size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  return !TakeUpTo(text, text.starts_with(prefix) ? prefix.size() : 0).empty();
}

bool StartsWithDigit(std::string_view text) {
  return !text.empty() && absl::ascii_isdigit(static_cast<unsigned char>(text.front()));
}

}  // namespace

std::vector<std::string_view> NamesInBrackets(std::string_view word) {
  std::vector<std::string_view> names;
  for (bool is_after_closing = false; !word.empty();) {
    const std::string_view name = TakeUpTo(word, word.find_first_of(kMarks));
    if (!name.empty() && !is_after_closing) names.push_back(name);
    is_after_closing = word.starts_with(')') || word.starts_with(']');
    TakeUpTo(word, 1);
  }
  return names;
}

void MovePlayer::Play(std::string_view text, Sequence& sequence,
                      std::span<const std::string_view> keywords) {
  while (!text.empty()) {
    budget_.ThrowIfStopped();
    PlayWord(TakeUpTo(text, text.find_first_of(" ,\n")), sequence, keywords);
    if (TakeUpTo(text, 1) == "," && sequence.open_.back().opening == '[') PlayMark(',', sequence);
  }
}

// A file may give a move any name, so that is tried first.
void MovePlayer::PlayWord(std::string_view word, Sequence& sequence,
                          std::span<const std::string_view> keywords) {
  if (word.empty()) return;
  // Nobody writes a rotation so.
  if (std::exchange(sequence.ends_in_bracket_, word.ends_with(')') || word.ends_with(']')) &&
      word == "x3")
    throw std::invalid_argument("to repeat a bracket, write (R U)3; for the rotation, write x'");
  if (const std::optional<MovePower> power = FindMove(definition_, word))
    return PlayMove(*power, sequence);
  const std::string plain = WithPlainPrimes(word);
  for (std::string_view rest = plain; !rest.empty();) {
    budget_.ThrowIfStopped();
    if (const std::string_view names = TakeUpTo(rest, rest.find_first_of(kMarks)); !names.empty()) {
      for (const MovePower power : RequireMoves(definition_, names, keywords))
        PlayMove(power, sequence);
    } else if (rest.front() == ')' || rest.front() == ']') {
      Close(rest, sequence);
    } else {
      PlayMark(TakeUpTo(rest, 1).front(), sequence);
    }
  }
}

void MovePlayer::PlayMove(MovePower power, Sequence& sequence) {
  Append({power.move->transform, power.move->rotation}, power.exponent, sequence.open_.back().last);
  ++sequence.open_.back().items;
}

void MovePlayer::PlayMark(char mark, Sequence& sequence) {
  if (mark == '(' || mark == '[') {
    if (sequence.open_.size() > kMostNesting)
      throw std::invalid_argument(
          absl::StrFormat("brackets are nested over %d deep, which is the limit", kMostNesting));
    sequence.open_.push_back({{definition_.identity}, 0, mark});
    return;
  }
  Sequence::Group& group = sequence.open_.back();
  if (group.opening != '[')
    throw std::invalid_argument("a colon belongs in square brackets, as in [R: U]");
  if (group.items == 0 || group.first || (mark == ':' && group.setup))
    throw std::invalid_argument(
        "square brackets hold [A, B], [A: B] or [A: B, C], where each is some moves");
  (mark == ':' ? group.setup : group.first) = std::exchange(group.last, {definition_.identity});
  group.items = 0;
}

void MovePlayer::Close(std::string_view& word, Sequence& sequence) {
  const std::string closing(TakeUpTo(word, 1));
  const Sequence::Group group = sequence.open_.back();
  if (group.opening != (closing == ")" ? '(' : '['))
    throw std::invalid_argument("this " + closing + " closes no bracket of its kind");
  if (group.items == 0) throw std::invalid_argument("there is no move before this " + closing);
  // Some write a rotation as [r].
  if (closing == "]" && group.items == 1 && !group.setup && !group.first)
    throw std::invalid_argument(
        "there is just one move in square brackets; remove them, or write a rotation as x, y or z");
  Effect whole{definition_.identity};
  if (group.setup) Append(*group.setup, 1, whole);
  if (group.first) Append(*group.first, 1, whole);
  Append(group.last, 1, whole);
  if (group.first) {
    Append(*group.first, -1, whole);
    Append(group.last, -1, whole);
  }
  if (group.setup) Append(*group.setup, -1, whole);
  sequence.open_.pop_back();
  Append(whole, TakeRepeats(word), sequence.open_.back().last);
  ++sequence.open_.back().items;
}

// Such as 3, *3 or 3', straight after a bracket. They are negative for the inverse.
int MovePlayer::TakeRepeats(std::string_view& word) const {
  const bool is_inverse = TakePrefix(word, "'");
  if (word.starts_with('x') && StartsWithDigit(word.substr(1))) {
    if (FindMove(definition_, "x"))
      throw std::invalid_argument(
          "an x after a bracket may repeat it or be a rotation; to repeat it, leave out the x, "
          "and for a rotation, put a space before it");
    word.remove_prefix(1);
  }
  const bool has_sign =
      TakePrefix(word, "*") || TakePrefix(word, "^") || TakePrefix(word, "\u00D7");
  if (!has_sign && !StartsWithDigit(word)) return is_inverse ? -1 : 1;
  const std::string_view digits = TakeUpTo(word, word.find_first_not_of("0123456789"));
  const int repeats = text::ToNumber(digits).value_or(0);
  if (repeats < 1 || repeats > kMostRepeats) {
    throw std::invalid_argument(
        absl::StrFormat("the repeats after a bracket must be from 1 to %d, not %s", kMostRepeats,
                        text::Quoted(digits)));
  }
  const auto is_numbered = [](const DefinedMove& move) { return StartsWithDigit(move.name); };
  if (!word.empty() && absl::ascii_isalpha(static_cast<unsigned char>(word.front())) &&
      std::ranges::any_of(definition_.moves, is_numbered))
    throw std::invalid_argument(
        "the number after a bracket may repeat it or begin a move; put a space after the bracket "
        "or the number");
  return is_inverse || TakePrefix(word, "'") ? -repeats : repeats;
}

void MovePlayer::Append(const Effect& more, int exponent, Effect& effect) {
  constexpr size_t kMostPiecesMoved = size_t{1} << 28;
  pieces_moved_ += more.moves.size() * std::bit_width(static_cast<unsigned>(std::abs(exponent)));
  if (pieces_moved_ > kMostPiecesMoved)
    throw std::invalid_argument("there are too many moves for a puzzle of this size");
  effect.moves = Compose(effect.moves, Power(more.moves, exponent));
  if (more.rotation.empty()) return;
  effect.rotation = Compose(effect.rotation.empty() ? definition_.identity : effect.rotation,
                            Power(more.rotation, exponent));
}

const Effect& MovePlayer::EffectOf(const Sequence& sequence) {
  const Sequence::Group& group = sequence.open_.back();
  if (group.opening != 0)
    throw std::invalid_argument(absl::StrFormat("a %c is not closed", group.opening));
  return group.last;
}

// To undo the rotation first leaves the moves as they are seen in the end.
Position MovePlayer::PositionAfter(const Sequence& sequence) const {
  const auto& [moves, rotation] = EffectOf(sequence);
  return Apply(definition_.solved, rotation.empty() ? moves : Compose(Inverse(rotation), moves));
}

}  // namespace fanout::twisty::internal
