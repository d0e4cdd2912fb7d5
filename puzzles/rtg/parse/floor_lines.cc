// The forms with one floor a line: a diagram, whose lines are labelled, and bare lists of items.
#include <algorithm>

#include "common/text.h"
#include "rtg/parse/forms.h"
#include "rtg/parse/inventory.h"

namespace fanout::rtg::internal {
namespace {

struct Line {
  size_t number;
  std::string_view text;
  Words whole;
  Words words;  // Without the label.
  std::optional<int> label;
  bool has_items;
  bool is_empty_floor;
};

// Abbreviations among other short words, which are then typing slips; or a list of named items.
bool HasItems(Words words) {
  const auto is_short = [](const Word& word) {
    return text::CharacterCount(word.key) <= 4 || IsFiller(word);
  };
  const auto abbreviations = std::ranges::count_if(words, &Word::is_abbreviation);
  if (abbreviations > 0 &&
      (std::ranges::all_of(words, is_short) || 2 * abbreviations > std::ssize(words))) {
    return true;
  }
  const auto first = std::ranges::find_if_not(words, IsFiller);
  return StartsWithNamedItem({first, words.end()}) && std::ranges::any_of(words, IsKind);
}

Line Classify(size_t number, std::string_view text, Words words) {
  Line line{.number = number,
            .text = text,
            .whole = words,
            .words = words,
            .label{},
            .has_items = false,
            .is_empty_floor = false};
  if (!words.empty()) {
    const std::string_view key = words.front().key;
    const Words rest = words.subspan(1);
    const bool is_numbered =
        text::ToNumber(key) && (HasItems(rest) || std::ranges::all_of(rest, IsFiller));
    if (is_numbered || key.starts_with('f')) {
      line.label = text::ToNumber(key.substr(is_numbered ? 0 : 1));
    }
    if (line.label) line.words = rest;
  }
  line.has_items = HasItems(line.words);
  const auto is_mark = [](char c) { return c == '.' || c == ' ' || c == '-'; };
  line.is_empty_floor = words.empty()
                            ? std::ranges::all_of(text, is_mark) &&
                                  std::ranges::count(text, '-') +
                                          (text.find('.') == std::string_view::npos ? 0 : 1) ==
                                      1
                            : std::ranges::all_of(words, MeansNothing);
  return line;
}

std::vector<Line> LinesOf(Words words, std::string_view text) {
  std::vector<Line> lines;
  size_t number = 0;
  for (const std::string_view line_text : text::Split(text, '\n')) {
    const bool has_words = !words.empty() && words.front().line == number + 1;
    const Words own = has_words ? FirstLineOf(words) : Words();
    words = words.subspan(own.size());
    const Line line = Classify(++number, line_text, own);
    if (line_text.find_first_not_of(' ') != std::string_view::npos) lines.push_back(line);
  }
  return lines;
}

}  // namespace

std::optional<Input> ReadFloorLines(Words words, std::string_view text) {
  const std::vector<Line> lines = LinesOf(words, text);
  if (std::ranges::none_of(lines, &Line::has_items)) return std::nullopt;
  const bool is_labelled =
      std::ranges::any_of(lines, [](const Line& line) { return line.label && line.has_items; });

  Inventory inventory;
  SkippedText skipped;
  int bare_floors = 0;
  size_t last_floor_line = 0;
  bool has_gaps = false;
  const Line* unread = nullptr;  // After a bare floor.
  for (const Line& line : lines) {
    if (is_labelled && line.label) {
      inventory.AddFloor(*line.label, line.number, line.words);
    } else if (is_labelled && line.has_items) {
      throw InputError(line.number,
                       text::Quoted(TextOf(line.words)) + " has no floor, such as F2, before it");
    } else if (!is_labelled && (line.has_items || line.is_empty_floor)) {
      if (unread != nullptr) {
        throw InputError(
            unread->number,
            text::Quoted(unread->text) +
                R"( stands between two floors but is not one; write "-" for an empty floor)");
      }
      has_gaps = has_gaps || (bare_floors > 0 && line.number > last_floor_line + 1);
      last_floor_line = line.number;
      inventory.AddFloor(++bare_floors, line.number, line.words);
    } else {
      if (bare_floors > 0) unread = &line;
      if (!line.whole.empty()) skipped.Add(line.whole);
    }
  }
  std::vector<std::string> notes = skipped.Notes();
  if (has_gaps) {
    notes.emplace_back(R"(blank lines do not count as floors; write "-" for an empty floor)");
  }
  return inventory.Finish(std::move(notes));
}

}  // namespace fanout::rtg::internal
