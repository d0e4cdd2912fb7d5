#include "twisty/parse/lines.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include "fanout/text.h"

namespace fanout::twisty::internal {
namespace {

bool IsRow(const Line& line) {
  return std::string_view("0123456789?-").find(line.words.front().front()) != std::string::npos;
}

void RequireRowLength(const Line& line, const PieceSet& set, std::string_view what) {
  const size_t count = line.words.size();
  if (count == set.size) return;
  const bool has_commas = line.From(0).find(',') != std::string::npos;
  const std::string fix = has_commas ? "part them by spaces, not commas"
                          : count < set.size
                              ? absl::StrFormat("add %d on this line", set.size - count)
                              : absl::StrFormat("remove %d", count - set.size);
  line.Fail(absl::StrFormat("set %s has %s, but this line has %s; %s", set.name,
                            text::Counted(set.size, "place"), text::Counted(count, what), fix));
}

void ReadPieces(const Line& line, const Line& opening, int first_number, SetRows& rows) {
  RequireRowLength(line, rows.set, "number");
  for (size_t place = 0; place < rows.set.size; ++place) {
    if (first_number == 1 && text::ToNumber(line.words[place]) == 0) {
      line.Fail(absl::StrFormat(
          "a %s block counts from 1, but this line has a 0; add 1 to each number, or is the line "
          "of pieces missing before it?",
          std::string(opening.words.front())));
    }
    const int number = line.NumberAt(place, "a piece", first_number, kMostInSet - 1 + first_number);
    rows.pieces.push_back({static_cast<int16_t>(number + 1 - first_number)});
  }
  rows.pieces_line = rows.orientations_line = line;
}

void ReadOrientations(const Line& line, SetRows& rows) {
  RequireRowLength(line, rows.set, "orientation");
  const std::string what = "an orientation in set " + rows.set.name;
  for (size_t place = 0; place < rows.set.size; ++place) {
    const int any = rows.set.orientations > 1 ? kAnyOrientation : 0;
    rows.pieces[place].orientation = static_cast<int16_t>(
        line.words[place] == "?" ? any : line.NumberAt(place, what, 0, rows.set.orientations - 1));
  }
  rows.orientations_line = line;
}

}  // namespace

void Line::Fail(const std::string& cause) const {
  text::RefuseUndecodable(From(0), number);
  throw InputError(number, cause);
}

void Line::RequireWords(size_t count, std::string_view form) const {
  if (words.size() != count)
    Fail("expected " + text::Quoted(form) + " on this line, not " + text::Quoted(From(0)));
}

int Line::NumberAt(size_t word, std::string_view what, int least, int most) const {
  const std::optional<int> value = text::ToNumber(words[word]);
  if (value && *value >= least && *value <= most) return *value;
  Fail(absl::StrFormat("%s must be a number from %d to %d, not %s", std::string(what), least, most,
                       text::Quoted(words[word])));
}

std::string_view Line::From(size_t word) const {
  if (word >= words.size()) return {};
  return {words[word].data(), words.back().data() + words.back().size()};
}

std::string_view WithoutComment(std::string_view line) {
  return line.substr(0, line.starts_with('#') ? 0 : std::min(line.find(" #"), line.find("//")));
}

Lines::Lines(std::string_view bytes, std::span<const std::string_view> keywords, Budget budget)
    : text_(text::Normalise(bytes)),
      rest_(text_),
      keywords_(keywords),
      budget_(std::move(budget)) {}

std::optional<Line> Lines::Next() {
  while (!rest_.empty()) {
    budget_.ThrowIfStopped();
    const size_t end = rest_.find('\n');
    Line line{++number_};
    const std::string_view whole = rest_.substr(0, end);
    const std::string_view own = WithoutComment(whole);
    for (const auto word :
         absl::StrSplit(absl::string_view(own.data(), own.size()), ' ', absl::SkipEmpty()))
      line.words.emplace_back(word.data(), word.size());
    if (!line.words.empty())
      line.with_comment = {line.words.front().data(),
                           whole.data() + whole.find_last_not_of(' ') + 1};
    rest_.remove_prefix(end + 1);
    if (!line.words.empty()) return line;
  }
  return std::nullopt;
}

std::optional<Line> Lines::NextInBlock(const Line& opening,
                                       absl::FunctionRef<bool(const Line&)> is_own) {
  std::optional<Line> line = Next();
  if (!line) opening.Fail("this block has no End; add one, or is the file cut short?");
  const std::string_view first = line->words.front();
  if (first == "End") {
    line->RequireWords(1, "End");
    return std::nullopt;
  }
  if (!is_own(*line) && std::ranges::find(keywords_, first) != keywords_.end()) {
    line->Fail(absl::StrFormat("the block that begins on line %d has no End; add one before this",
                               opening.number));
  }
  return line;
}

void RefuseKsolveStatement(const Line& line) {
  constexpr std::string_view kNoEquivalent = "remove it, and any block that it begins";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kStatements{
      {{"Ignore", "in Solved, give those pieces equal numbers, or ? for their orientations"},
       {"MaxDepth", "remove it, and give --max-depth"},
       {"Slack", "remove it, and give --all-paths --slack"},
       {"QTM", "remove it, and give --quarter-turns"},
       {"HTM", "remove it, since that is the default"},
       {"Block", "an Illegal line may say the same"},
       {"ForbiddenPairs", kNoEquivalent},
       {"ForbiddenGroups", kNoEquivalent},
       {"MoveLimits", kNoEquivalent},
       {"Multiplicators", kNoEquivalent},
       {"ParallelMoves", kNoEquivalent},
       {"RandomScramble", kNoEquivalent}}};
  for (const auto& [statement, fix] : kStatements) {
    if (line.words.front() == statement)
      line.Fail(text::Quoted(statement) + " is a statement of ksolve that fanout does not read; " +
                std::string(fix));
  }
}

const PieceSet& RequireSet(const Definition& puzzle, const Line& line, size_t word) {
  const std::string_view name = line.words[word];
  if (const auto entry = puzzle.set_by_name.find(name); entry != puzzle.set_by_name.end())
    return puzzle.sets[entry->second];
  std::vector<std::string_view> names;
  for (const PieceSet& known : puzzle.sets) names.emplace_back(known.name);
  if (word == 0) names.emplace_back("End");
  const std::string hint = text::DidYouMean(name, names);
  line.Fail("there is no set " + text::Quoted(name) +
            (hint.empty() ? "; a Set line must name it first" : hint));
}

std::vector<SetRows> ReadSetRows(Lines& lines, const Line& opening, const Definition& puzzle,
                                 int first_number) {
  const auto names_set = [&](const Line& line) {
    return puzzle.set_by_name.contains(line.From(0));
  };
  std::vector<SetRows> block;
  std::set<const PieceSet*> listed;
  while (true) {
    const std::optional<Line> line = lines.NextInBlock(opening, names_set);
    if (line && IsRow(*line)) {
      if (block.empty()) line->Fail("the name of a set must come before its numbers");
      SetRows& rows = block.back();
      if (rows.orientations_line.number != rows.pieces_line.number) {
        line->Fail("set " + rows.set.name +
                   " has its pieces and orientations already; is the next set's name missing?");
      }
      rows.pieces.empty() ? ReadPieces(*line, opening, first_number, rows)
                          : ReadOrientations(*line, rows);
      continue;
    }
    if (!block.empty() && block.back().pieces.empty())
      block.back().pieces_line.Fail("a line of numbers must follow the name of a set");
    if (!line) return block;
    const PieceSet& set = RequireSet(puzzle, *line, 0);
    if (line->words.size() > 1) line->Fail("a set's numbers go on the line after its name");
    if (!listed.insert(&set).second)
      line->Fail("this block has set " + set.name + " already; is another set meant?");
    block.push_back({set, {}, *line, *line});
  }
}

}  // namespace fanout::twisty::internal
