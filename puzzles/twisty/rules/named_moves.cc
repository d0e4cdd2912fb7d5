#include "twisty/rules/named_moves.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <stdexcept>

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "fanout/text.h"

namespace fanout::twisty::internal {
namespace {

// The shorter way round, and at half way the forward one.
std::string NameOfPower(const DefinedMove& move, int exponent) {
  const int forward = ((exponent % move.order) + move.order) % move.order;
  const int turns = std::min(forward, move.order - forward);
  return move.name + (turns == 1 ? "" : std::to_string(turns)) + (turns == forward ? "" : "'");
}

bool EndsInDigit(std::string_view name) {
  return !name.empty() && absl::ascii_isdigit(static_cast<unsigned char>(name.back()));
}

// Only powers below the order are read, so that among flips F2 to F11, F12 and F21 are faults.
std::optional<int> ExponentIn(std::string_view digits, const DefinedMove& move) {
  if (digits.empty()) return 1;
  const int exponent = text::ToNumber(digits).value_or(0);
  const int least = EndsInDigit(move.name) ? 2 : 1;
  if (digits.front() == '0' || exponent < least || exponent >= move.order) return std::nullopt;
  return exponent;
}

std::string HintAtMove(const Definition& definition, std::string_view name,
                       std::span<const std::string_view> keywords) {
  constexpr size_t kMostListed = 20;
  if (std::string hint = text::DidYouMean(name, keywords); !hint.empty()) return hint;
  std::string hint = "; the moves are";
  for (size_t i = 0; i < std::min(kMostListed, definition.moves.size()); ++i)
    hint += ' ' + definition.moves[i].name;
  return hint + (definition.moves.size() > kMostListed ? " ..." : "") + ", and their powers";
}

// R'2 is how some write R2'.
std::optional<MovePower> FindMoveInAnyOrder(const Definition& definition, std::string_view name) {
  if (const std::optional<MovePower> found = FindMove(definition, name)) return found;
  const size_t prime = name.find_last_not_of("0123456789");
  if (prime == std::string::npos || name[prime] != '\'' || prime + 1 == name.size())
    return std::nullopt;
  return FindMove(definition, std::string(name).erase(prime, 1) + '\'');
}

// Nobody writes a move twice in a row, so a word that has that is something else. Returns no moves
// for a word that cannot be cut into any.
std::vector<MovePower> CutIntoMoves(const Definition& definition, std::string_view word) {
  constexpr size_t kMostBytes = 1000;
  constexpr size_t kMostBytesOfMove = 16;
  if (word.size() > kMostBytes) {
    throw std::invalid_argument(
        absl::StrFormat("%s is over %d characters, which is the limit for moves with no space",
                        text::Quoted(word), kMostBytes));
  }
  struct Reading {
    int ways = 0;  // From here to the end. Two stands for more.
    size_t next = 0;
    MovePower power{};
  };
  std::vector<Reading> from(word.size() + 1);
  from.back().ways = 1;
  for (size_t at = word.size(); at-- > 0;) {
    for (size_t next = at + 1; next <= std::min(word.size(), at + kMostBytesOfMove); ++next) {
      if (from[next].ways == 0) continue;
      if (const auto power = FindMoveInAnyOrder(definition, word.substr(at, next - at)))
        from[at] = {std::min(from[at].ways + from[next].ways, 2), next, *power};
    }
  }
  if (from.front().ways > 1)
    throw std::invalid_argument(text::Quoted(word) +
                                " can be cut into moves in several ways; put spaces between them");
  std::vector<MovePower> moves;
  for (size_t at = 0; at < word.size() && from[at].ways == 1; at = from[at].next) {
    if (!moves.empty() && moves.back().move == from[at].power.move) return {};
    moves.push_back(from[at].power);
  }
  return moves;
}

// Those that the choice names, as in "R,U" or "<R,U>".
std::vector<MovePower> NamedMoves(const Definition& definition, const MoveChoice& choice) {
  std::vector<MovePower> chosen;
  for (const std::string& names : choice.names) {
    ForEachMoveName(text::Normalise(names), [&](const std::string& name) {
      const std::string bare =
          FindMove(definition, name)
              ? name
              : absl::StrReplaceAll(name, {{"<", ""}, {">", ""}, {"\u27E8", ""}, {"\u27E9", ""}});
      if (!bare.empty())
        std::ranges::copy(RequireMoves(definition, bare), std::back_inserter(chosen));
    });
  }
  return chosen;
}

}  // namespace

void ForEachMoveName(std::string_view text, absl::FunctionRef<void(const std::string&)> visit) {
  const std::string plain = absl::StrReplaceAll(std::string(text), {{"\u2032", "'"}});
  for (const auto name : absl::StrSplit(plain, absl::ByAnyChar(" ,\n"), absl::SkipEmpty()))
    visit(std::string(name));
}

std::optional<MovePower> FindMove(const Definition& definition, std::string_view name) {
  const auto defined = [&](std::string_view own) {
    const auto entry = definition.move_by_name.find(own);
    return entry == definition.move_by_name.end() ? nullptr : &definition.moves[entry->second];
  };
  if (const DefinedMove* move = defined(name)) return MovePower{move, 1};
  const int sign = name.ends_with('\'') ? -1 : 1;
  const std::string_view forward = name.substr(0, name.size() - (sign < 0 ? 1 : 0));
  std::optional<MovePower> found;
  for (std::string_view own = forward;; own.remove_suffix(1)) {
    const DefinedMove* const move = defined(own);
    if (const auto times = move ? ExponentIn(forward.substr(own.size()), *move) : std::nullopt) {
      const MovePower power{move, sign * *times};
      if (found && found->ToTransform() != power.ToTransform()) {
        throw std::invalid_argument(text::Quoted(name) + " may be a power of " + move->name +
                                    " or of " + found->move->name + "; rename one of them");
      }
      found = power;
    }
    constexpr size_t kMostDigits = 6;  // Of an exponent below kMostOrder.
    if (!EndsInDigit(own) || forward.size() - own.size() == kMostDigits) return found;
  }
}

std::string WithPlainPrimes(std::string_view text) {
  return absl::StrReplaceAll(std::string(text), {{"`", "'"},
                                                 {"\u00B4", "'"},
                                                 {"\u02B9", "'"},
                                                 {"\u02BC", "'"},
                                                 {"\u2018", "'"},
                                                 {"\u2019", "'"},
                                                 {"\u2032", "'"},
                                                 {"\u2035", "'"}});
}

std::vector<MovePower> RequireMoves(const Definition& definition, std::string_view word,
                                    std::span<const std::string_view> keywords) {
  if (const std::optional<MovePower> found = FindMove(definition, word)) return {*found};
  std::vector<MovePower> moves = CutIntoMoves(definition, WithPlainPrimes(word));
  if (!moves.empty()) return moves;
  throw std::invalid_argument("there is no move " + text::Quoted(word) +
                              HintAtMove(definition, word, keywords));
}

SearchMoves ChooseMoves(const Definition& definition, const MoveChoice& choice) {
  std::vector<MovePower> chosen = NamedMoves(definition, choice);
  for (const DefinedMove& move : definition.moves) {
    if (choice.names.empty() && move.is_searched) chosen.push_back({&move, 1});
  }
  if (chosen.empty()) throw std::invalid_argument("no move is chosen");

  SearchMoves moves;
  absl::flat_hash_set<Transform> known{definition.identity};
  const auto add = [&](MovePower power) {
    Transform transform = power.ToTransform();
    if (!known.insert(transform).second) return;
    if (moves.names.size() == kMostMoves) {
      throw std::invalid_argument(absl::StrFormat(
          "with their powers there are over %d moves, which is the limit; choose fewer, or count "
          "quarter turns",
          kMostMoves));
    }
    moves.names.push_back(NameOfPower(*power.move, power.exponent));
    moves.transforms.push_back(std::move(transform));
  };
  for (const auto [move, exponent] : chosen) {
    moves.has_slices |= !move->rotation.empty() && !move->IsRotation();
    if (choice.quarter_turns) {
      add({move, exponent});
      add({move, -exponent});
      continue;
    }
    const int step = std::gcd(exponent, move->order);
    for (int times = step; times < move->order; times += step) add({move, times});
  }
  return moves;
}

void RequireClearNames(const Definition& definition, const SearchMoves& moves) {
  for (size_t i = 0; i < moves.names.size(); ++i) {
    if (RequireMoves(definition, moves.names[i]).front().ToTransform() == moves.transforms[i])
      continue;
    throw std::invalid_argument(text::Quoted(moves.names[i]) +
                                " names both a move and a power of another; rename one of them");
  }
}

}  // namespace fanout::twisty::internal
