// Reads a .scr file, or a scramble on each line.
#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include "fanout/text.h"
#include "twisty/parse/cube_stickers.h"
#include "twisty/parse/lines.h"
#include "twisty/parse/scramble_lists.h"
#include "twisty/rules/notation.h"

namespace fanout::twisty {
namespace internal {
namespace {

constexpr std::array<std::string_view, 4> kScrambleKeywords{"Scramble", "ScrambleState",
                                                            "StartState", "ScrambleAlg"};

class ScrambleReader {
 public:
  ScrambleReader(const Definition& puzzle, std::string_view text, const Budget& budget)
      : puzzle_(puzzle), lines_(text, kScrambleKeywords, budget), player_(puzzle, budget) {}

  std::vector<Scramble> ReadEach() {
    constexpr size_t kMostPieces = size_t{1} << 23;
    const size_t most = kMostPieces / puzzle_.solved.size();
    std::vector<Scramble> scrambles;
    while (const std::optional<Line> line = lines_.Next()) {
      std::optional<Scramble> scramble = ReadScramble(*line);
      if (!scramble) continue;
      if (scrambles.size() == most) {
        line->Fail(absl::StrFormat(
            "there are over %d scrambles, which is the limit for this puzzle; split the file",
            most));
      }
      line->Blame([&] { RequireLegal(puzzle_, scramble->position); });
      scrambles.push_back(*std::move(scramble));
    }
    if (list_.is_in_heading())
      throw InputError(lines_.number(), "the timer's heading never ends in a line \"Time List:\"");
    if (scrambles.empty()) throw InputError(1, "there is no scramble");
    return scrambles;
  }

  // All the lines as one scramble. Throws std::invalid_argument.
  Position ReadWhole() {
    std::string moves;
    for (bool is_first = true; const std::optional<Line> line = lines_.Next(); is_first = false) {
      const std::optional<std::string> own = is_first ? MovesIn(*line) : std::string(line->From(0));
      if (!own) throw std::invalid_argument("this is a list of scrambles, and not one");
      moves += *own + '\n';
    }
    const Position position = PositionAfter(moves, {});
    RequireLegal(puzzle_, position);
    return position;
  }

 private:
  // Nothing for a line of a heading.
  std::optional<Scramble> ReadScramble(const Line& line) {
    const std::string_view first = line.words.front();
    if (first == "End") line.Fail("this End closes no block; remove it, or begin one above");
    if (std::ranges::find(kScrambleKeywords, first) != kScrambleKeywords.end() &&
        !line.Blame([&] { return IsNumberedScramble(line); }))
      return ReadBlock(line);
    if (!line.Blame([&] { return FindMove(puzzle_, first); })) RefuseKsolveStatement(line);
    return line.Blame([&]() -> std::optional<Scramble> {
      const std::optional<std::string> moves = MovesIn(line);
      if (!moves) return std::nullopt;
      return Scramble{"", PositionAfter(*moves, kScrambleKeywords)};
    });
  }

  // Such as "Scramble 1: R U", which opens no block.
  bool IsNumberedScramble(const Line& line) const {
    if (line.words.size() < 3 || line.words[0] != "Scramble") return false;
    const std::string_view number = line.words[1];
    return number.substr(std::min(number.find_first_not_of("0123456789"), number.size())) == ":" &&
           AreMoves(line.words[2]);
  }

  // A file may call its moves 1, 2 and 3. A timer's remark may have # in it.
  std::optional<std::string> MovesIn(const Line& line) {
    if (!list_.is_in_heading() && FindMove(puzzle_, line.words.front())) {
      list_.RefuseIfNumbered();
      return std::string(line.From(0));
    }
    RefuseSplitMove(line);
    const std::optional<std::string> rest = list_.MovesIn(line.with_comment);
    if (!rest) return std::nullopt;
    std::string moves(WithoutComment(*rest));
    if (moves.find_first_not_of(' ') == std::string::npos)
      throw std::invalid_argument("there are no moves after this line's number or time");
    return moves;
  }

  // On a large cube, "3 Rw" may be the first of a list, or 3Rw.
  void RefuseSplitMove(const Line& line) const {
    if (list_.is_numbered() || line.words.size() < 2 ||
        !std::ranges::all_of(line.words[0], absl::ascii_isdigit))
      return;
    const std::string joined = std::string(line.words[0]).append(line.words[1]);
    if (FindMove(puzzle_, joined))
      throw std::invalid_argument("for the move " + text::Quoted(joined) +
                                  ", remove the space; after a line's number, put a full stop");
  }

  Position PositionAfter(std::string_view text, std::span<const std::string_view> keywords) {
    const bool has_long_words = AreLongWordsOfLetters(text) &&
                                !FindMove(puzzle_, text.substr(0, text.find_first_of(" \n")));
    if (has_long_words || AreNineOfSixLetters(text)) {
      if (!cube_) cube_ = CubeStickers::Of(puzzle_);
      if (*cube_) return (*cube_)->Read(text);
      if (has_long_words &&
          std::ranges::count_if(text, absl::ascii_isalpha) == CubeStickers::kCount)
        throw std::invalid_argument(
            "54 letters are a cube's stickers, which need a 3x3x3 with the moves U, R, F, D, L and "
            "B, and no Move that changes its centres");
    }
    Sequence sequence(puzzle_);
    player_.Play(text, sequence, keywords);
    return player_.PositionAfter(sequence);
  }

  Scramble ReadBlock(const Line& opening) {
    const std::string_view keyword = opening.words.front();
    const std::string name(opening.From(1));
    if (opening.words.size() > 2 && opening.Blame([&] { return HoldsMoreThanName(opening); })) {
      opening.Fail("expected " + text::Quoted(std::string(keyword) + " NAME") +
                   " on this line, but " + text::Quoted(name) +
                   " seems to hold moves or pieces; those go on the lines after it");
    }
    if (keyword != "ScrambleAlg")
      return {name, ReadPosition(opening, keyword == "Scramble" ? 1 : 0)};
    Sequence sequence(puzzle_);
    while (const auto own = lines_.NextInBlock(opening, [](const Line&) { return false; })) {
      own->Blame(
          [&] { player_.Play(own->From(0), sequence, std::array<std::string_view, 1>{"End"}); });
    }
    if (sequence.is_empty() && opening.Blame([&] { return AreMoves(name); }))
      opening.Fail("this block is empty; its moves go on the lines after its name");
    return {name, opening.Blame([&] { return player_.PositionAfter(sequence); })};
  }

  // A name of several words must not swallow what belongs in the block.
  bool HoldsMoreThanName(const Line& opening) const {
    if (opening.words.front() == "ScrambleAlg") return AreMoves(opening.words.back());
    return std::ranges::any_of(std::span(opening.words).subspan(1), [&](std::string_view word) {
      return puzzle_.set_by_name.contains(word);
    });
  }

  bool AreMoves(std::string_view word) const try {
    const std::vector<std::string_view> names = NamesInBrackets(word);
    for (const std::string_view name : names) RequireMoves(puzzle_, name);
    return !names.empty();
  } catch (const std::invalid_argument&) {
    return FindMove(puzzle_, word).has_value();
  }

  Position ReadPosition(const Line& opening, int first_number) {
    Position position = puzzle_.solved;
    for (SetRows& rows : ReadSetRows(lines_, opening, puzzle_, first_number)) {
      const auto own = rows.set.In(position);
      std::ranges::copy(rows.pieces, own.begin());
      rows.pieces_line.Blame([&] { RequireSamePieces(puzzle_, rows.set, position, first_number); });
      for (Piece& piece : own) {
        if (TakesAnyOrientation(puzzle_, rows.set, piece.number)) {
          piece.orientation = kAnyOrientation;
        } else if (piece.orientation == kAnyOrientation) {
          rows.orientations_line.Fail(
              absl::StrFormat("the orientation of piece %d matters, so give a number for its ?",
                              piece.number - 1 + first_number));
        }
      }
    }
    return position;
  }

  const Definition& puzzle_;
  Lines lines_;
  MovePlayer player_;
  ScrambleList list_;
  std::optional<std::optional<CubeStickers>> cube_;  // Once it has been looked for.
};

}  // namespace
}  // namespace internal

Position Puzzle::After(std::string_view moves, const Budget& budget) const {
  return internal::ScrambleReader(*definition_, moves, budget).ReadWhole();
}

std::vector<Scramble> Puzzle::ParseScrambles(std::string_view text, const Budget& budget) const {
  return internal::ScrambleReader(*definition_, text, budget).ReadEach();
}

}  // namespace fanout::twisty
