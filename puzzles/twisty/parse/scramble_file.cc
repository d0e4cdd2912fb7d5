// Reads a .scr file, or a scramble on each line.
#include <algorithm>
#include <array>

#include <absl/strings/str_format.h>

#include "twisty/parse/lines.h"
#include "twisty/rules/named_moves.h"

namespace fanout::twisty {
namespace internal {
namespace {

constexpr std::array<std::string_view, 4> kScrambleKeywords{"Scramble", "ScrambleState",
                                                            "StartState", "ScrambleAlg"};

class ScrambleReader {
 public:
  ScrambleReader(const Definition& puzzle, std::string_view text, const Budget& budget)
      : puzzle_(puzzle), lines_(text, kScrambleKeywords, budget), player_(puzzle, budget) {}

  std::vector<Scramble> Read() {
    constexpr size_t kMostPieces = size_t{1} << 23;
    const size_t most = kMostPieces / puzzle_.solved.size();
    std::vector<Scramble> scrambles;
    while (const std::optional<Line> line = lines_.Next()) {
      if (scrambles.size() == most) {
        line->Fail(absl::StrFormat(
            "there are over %d scrambles, which is the limit for this puzzle; split the file",
            most));
      }
      scrambles.push_back(ReadScramble(*line));
      line->Blame([&] { RequireLegal(puzzle_, scrambles.back().position); });
    }
    if (scrambles.empty()) throw InputError(1, "there is no scramble");
    return scrambles;
  }

 private:
  Scramble ReadScramble(const Line& line) {
    const std::string_view first = line.words.front();
    if (first == "End") line.Fail("this End closes no block; remove it, or begin one above");
    Transform moves = puzzle_.identity;
    if (std::ranges::find(kScrambleKeywords, first) == kScrambleKeywords.end()) {
      line.Blame([&] { player_.Play(line.From(0), moves, kScrambleKeywords); });
      return {"", Apply(puzzle_.solved, moves)};
    }
    // More words could be moves or numbers, which a name must not swallow.
    if (line.words.size() > 1) line.RequireWords(2, std::string(first) + " NAME");
    const std::string name(line.From(1));
    if (first != "ScrambleAlg") return {name, ReadPosition(line, first == "Scramble" ? 1 : 0)};
    bool is_empty = true;
    while (const auto own = lines_.NextInBlock(line, [](const Line&) { return false; })) {
      own->Blame(
          [&] { player_.Play(own->From(0), moves, std::array<std::string_view, 1>{"End"}); });
      is_empty = false;
    }
    if (is_empty && line.Blame([&] { return FindMove(puzzle_, name); }))
      line.Fail("this block is empty; its moves go on the lines after its name");
    return {name, Apply(puzzle_.solved, moves)};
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
};

}  // namespace
}  // namespace internal

std::vector<Scramble> Puzzle::ParseScrambles(std::string_view text, const Budget& budget) const {
  return internal::ScrambleReader(*definition_, text, budget).Read();
}

}  // namespace fanout::twisty
