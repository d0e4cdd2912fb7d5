// Reads a .tws file.
#include <algorithm>
#include <array>
#include <list>
#include <set>

#include <absl/strings/str_format.h>

#include "fanout/text.h"
#include "twisty/parse/lines.h"
#include "twisty/rules/notation.h"

namespace fanout::twisty::internal {
namespace {

constexpr std::array<std::string_view, 9> kPuzzleKeywords{
    "Name",      "Set",          "Solved", "StartState", "Move", "MoveTransformation",
    "MoveAlias", "MoveSequence", "Illegal"};

bool TurnsWholePuzzle(std::string_view name) {
  if (name.find_first_of("xyz") == 0)
    return name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'";
  return name.size() > 1 && name.back() == 'v' &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == name.size() - 1;
}

void RequirePermutation(const SetRows& rows, int first_number) {
  std::vector<int> uses(kMostInSet + 1);
  for (const Piece piece : rows.pieces) ++uses[static_cast<size_t>(piece.number)];
  const auto missing = std::find(uses.begin() + 1, uses.end(), 0) - uses.begin();
  for (const Piece piece : rows.pieces) {
    const bool is_outside = piece.number > std::ssize(rows.pieces);
    if (!is_outside && uses[static_cast<size_t>(piece.number)] == 1) continue;
    const int written = piece.number - 1 + first_number;
    rows.pieces_line.Fail(absl::StrFormat(
        "a move names each place of set %s once, but %d %s and %d is missing; should a %d be a %d?",
        rows.set.name, written, is_outside ? "is not one of them" : "is repeated",
        missing - 1 + first_number, written, missing - 1 + first_number));
  }
}

class PuzzleReader {
 public:
  PuzzleReader(std::string_view text, const Budget& budget)
      : budget_(budget), lines_(text, kPuzzleKeywords, budget) {}

  Definition Read() {
    while (const std::optional<Line> line = lines_.Next()) ReadStatement(*line);
    const Line last{std::max<size_t>(lines_.number(), 1)};
    if (puzzle_.sets.empty()) last.Fail("there is no Set line, so this is not a .tws file");
    if (puzzle_.solved.empty()) last.Fail("the file ends with no Solved block");
    DefineSequences();
    if (std::ranges::none_of(puzzle_.moves, &DefinedMove::is_searched)) {
      last.Fail(puzzle_.moves.empty()
                    ? "the file ends with no Move"
                    : "every move has the name of a turn of the whole puzzle, such as x or Uv; "
                      "rename those that are not");
    }
    puzzle_.illegal.assign(illegal_.begin(), illegal_.end());
    return std::move(puzzle_);
  }

 private:
  void ReadStatement(const Line& line) {
    const std::string_view keyword = line.words.front();
    if (keyword == "End") line.Fail("this End closes no block; remove it");
    if (std::ranges::find(kPuzzleKeywords, keyword) == kPuzzleKeywords.end()) {
      RefuseKsolveStatement(line);
      const std::string hint = text::DidYouMean(keyword, kPuzzleKeywords);
      line.Fail(text::Quoted(keyword) + " begins nothing in a .tws file" +
                (hint.empty() ? "; expected Set, Solved or Move" : hint));
    }
    if (keyword == "Name") return;
    if (keyword == "Set") return ReadSet(line);
    if (puzzle_.sets.empty()) line.Fail("a Set line must come before this");
    if (keyword == "Solved" || keyword == "StartState") return ReadSolved(line);
    if (puzzle_.solved.empty()) line.Fail("the Solved block must come before this");
    if (keyword == "Illegal") return ReadIllegal(line);
    if (keyword == "Move" || keyword == "MoveTransformation") return ReadMove(line);
    if (line.words.size() < 3) line.RequireWords(3, std::string(keyword) + " NAME MOVES...");
    ClaimName(line);
    sequences_.push_back(line);
  }

  void ReadSet(const Line& line) {
    if (!puzzle_.solved.empty()) line.Fail("every Set line must come before the Solved block");
    line.RequireWords(4, "Set NAME PIECES ORIENTATIONS");
    const std::string name(line.words[1]);
    if (name.find_first_of("0123456789?-") == 0 || name == "End")
      line.Fail("a set cannot be called " + text::Quoted(name) + "; begin its name with a letter");
    if (!puzzle_.set_by_name.emplace(name, puzzle_.sets.size()).second)
      line.Fail("there is a set " + name + " already; rename one of them");
    const PieceSet set{name, puzzle_.identity.size(),
                       static_cast<size_t>(line.NumberAt(2, "the size of a set", 1, kMostInSet)),
                       line.NumberAt(3, "a set's orientations", 1, kMostOrientations)};
    if (set.first + set.size > kMostPlaces)
      line.Fail(absl::StrFormat("the sets have over %d pieces, which is the limit", kMostPlaces));
    for (size_t place = set.first; place < set.first + set.size; ++place) {
      puzzle_.identity.push_back(
          {static_cast<uint16_t>(place), 0, static_cast<uint8_t>(set.orientations)});
    }
    puzzle_.sets.push_back(set);
  }

  void ReadSolved(const Line& line) {
    if (!puzzle_.solved.empty()) line.Fail("there is a Solved block already; remove one of them");
    line.RequireWords(1, line.words.front());
    for (const PieceSet& set : puzzle_.sets) {
      for (size_t number = 1; number <= set.size; ++number)
        puzzle_.solved.push_back({static_cast<int16_t>(number)});
    }
    const int first_number = line.words.front() == "Solved" ? 1 : 0;
    for (const SetRows& rows : ReadSetRows(lines_, line, puzzle_, first_number)) {
      std::ranges::copy(rows.pieces, rows.set.In(puzzle_.solved).begin());
      for (const Piece piece : rows.pieces) {
        if ((piece.orientation == kAnyOrientation) ==
            TakesAnyOrientation(puzzle_, rows.set, piece.number))
          continue;
        rows.orientations_line.Fail(absl::StrFormat(
            "the pieces numbered %d are identical, so give ? to all of them or to none",
            piece.number - 1 + first_number));
      }
    }
  }

  void ReadMove(const Line& line) {
    line.RequireWords(2, std::string(line.words.front()) + " NAME");
    ClaimName(line);
    const int first_number = line.words.front() == "Move" ? 1 : 0;
    Transform move = puzzle_.identity;
    for (const SetRows& rows : ReadSetRows(lines_, line, puzzle_, first_number)) {
      RequirePermutation(rows, first_number);
      for (size_t place = 0; place < rows.set.size; ++place) {
        const auto source = static_cast<size_t>(rows.pieces[place].number - 1);
        const int twist = rows.pieces[first_number == 1 ? source : place].orientation;
        if (twist == kAnyOrientation)
          rows.orientations_line.Fail("a move's twists must be numbers; ? belongs in Solved");
        rows.set.In(move)[place].source = static_cast<uint16_t>(rows.set.first + source);
        rows.set.In(move)[place].twist = static_cast<uint8_t>(twist);
      }
    }
    Define(line, {std::move(move)});
  }

  void ReadIllegal(const Line& line) {
    if (line.words.size() < 4) line.RequireWords(4, "Illegal SET PLACE PIECES...");
    const PieceSet& set = RequireSet(puzzle_, line, 1);
    const auto place =
        static_cast<size_t>(line.NumberAt(2, "the place", 1, static_cast<int>(set.size)) - 1);
    std::set<int> numbers;
    for (const Piece piece : set.In(puzzle_.solved)) numbers.insert(piece.number);
    // With a gap, twsearch would take a number to mean another piece.
    if (*numbers.rbegin() != std::ssize(numbers))
      line.Fail("Illegal needs the pieces of set " + set.name + " to be numbered with no gaps");
    for (size_t word = 3; word < line.words.size(); ++word) {
      budget_.ThrowIfStopped();
      const int number = line.NumberAt(word, "a piece", 1, *numbers.rbegin());
      if (set.In(puzzle_.solved)[place].number == number) {
        line.Fail(absl::StrFormat(
            "this forbids the solved position, which has piece %d there; Illegal counts from 1",
            number));
      }
      illegal_.insert({set.first + place, number});
    }
  }

  void ClaimName(const Line& line) {
    const std::string_view name = line.words[1];
    size_t parts = 0;
    ForEachMoveName(name, [&](const std::string& read) { parts += read == name ? 1U : 2U; });
    if (parts != 1 || name == "End")
      line.Fail("a scramble could not name a move " + text::Quoted(name) + "; rename it");
    const auto [earlier, is_new] = line_of_name_.emplace(name, line.number);
    if (!is_new) {
      line.Fail(absl::StrFormat("line %d has a move %s already; rename one of them",
                                earlier->second, std::string(name)));
    }
    if (line_of_name_.size() > kMostMoves)
      line.Fail(absl::StrFormat("there are over %d moves, which is the limit", kMostMoves));
  }

  void Define(const Line& line, Effect effect) {
    const std::string name(line.words[1]);
    const int order = OrderOf(effect.moves);
    if (order > kMostOrder) {
      line.Fail(absl::StrFormat("this move takes over %d turns to come round, which is the limit",
                                kMostOrder));
    }
    const bool is_searched = line.words.front() != "MoveAlias" && !TurnsWholePuzzle(name);
    if (TurnsWholePuzzle(name)) effect.rotation = effect.moves;
    // The search can undo such a move, whatever it is made of.
    if (is_searched || effect.rotation == puzzle_.identity) effect.rotation.clear();
    puzzle_.move_by_name.emplace(name, puzzle_.moves.size());
    puzzle_.moves.push_back(
        {name, std::move(effect.moves), order, is_searched, std::move(effect.rotation)});
  }

  // One may use another that comes later in the file. Each pass goes on where the last was stuck.
  void DefineSequences() {
    struct Waiting {
      const Line* line;
      size_t next_word;
      Sequence so_far;
    };
    std::list<Waiting> waiting;
    for (const Line& line : sequences_) waiting.push_back({&line, 2, Sequence(puzzle_)});
    MovePlayer player(puzzle_, budget_);
    const auto finish = [&](Waiting& sequence) {
      const Line& line = *sequence.line;
      for (size_t& word = sequence.next_word; word < line.words.size(); ++word) {
        if (!line.Blame([&] { return AreDefined(line.words[word]); })) return false;
        line.Blame([&] { player.Play(line.words[word], sequence.so_far); });
      }
      Define(line, line.Blame([&] { return MovePlayer::EffectOf(sequence.so_far); }));
      return true;
    };
    while (waiting.remove_if(finish) > 0) {
    }
    for (const auto& [line, word, so_far] : waiting) {
      line->Fail(text::Quoted(line->words[word]) +
                 " is not a move, or is made of moves that are not; define it by a Move block");
    }
  }

  // A name such as F2 must wait for its own definition, even if it reads as a power of F.
  bool AreDefined(std::string_view names) const {
    bool are_defined = true;
    const auto is_defined = [&](std::string_view name) {
      return line_of_name_.contains(name) ? puzzle_.move_by_name.contains(name)
                                          : FindMove(puzzle_, name).has_value();
    };
    ForEachMoveName(names, [&](const std::string& word) {
      budget_.ThrowIfStopped();
      are_defined &= is_defined(word) || (!line_of_name_.contains(word) &&
                                          std::ranges::all_of(NamesInBrackets(word), is_defined));
    });
    return are_defined;
  }

  Budget budget_;
  Lines lines_;
  Definition puzzle_;
  std::map<std::string_view, size_t> line_of_name_;
  std::vector<Line> sequences_;  // And aliases.
  std::set<IllegalPiece> illegal_;
};

}  // namespace

Definition ParseDefinition(std::string_view text, const Budget& budget) {
  return PuzzleReader(text, budget).Read();
}

}  // namespace fanout::twisty::internal
