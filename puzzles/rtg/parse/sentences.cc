// The sentence form. The text is cut at each floor's heading; what follows a heading is the floor's
// list of items for as long as the sentence lasts, and the rest is prose. Prose is skipped with a
// note, unless it looks like a mistyped floor.
#include <algorithm>
#include <array>

#include "common/text.h"
#include "rtg/parse/forms.h"
#include "rtg/parse/inventory.h"

namespace fanout::rtg::internal {
namespace {

using Names = std::array<std::string_view, 12>;
constexpr Names kOrdinals{"first",   "second", "third", "fourth", "fifth",    "sixth",
                          "seventh", "eighth", "ninth", "tenth",  "eleventh", "twelfth"};
constexpr Names kCardinals{"one",   "two",   "three", "four", "five",   "six",
                           "seven", "eight", "nine",  "ten",  "eleven", "twelve"};

struct Heading {
  int floor;
  size_t begin;  // The index of its first word,
  size_t end;    // and of the first word after it.
};

std::optional<int> NumberNamed(std::string_view key, const Names& names) {
  const auto* const name = std::ranges::find(names, key);
  return name == names.end() ? std::nullopt
                             : std::optional(static_cast<int>(name - names.begin()) + 1);
}

std::optional<int> OrdinalOf(const Word& word) {
  const std::string_view key = word.key;
  if (const auto named = NumberNamed(key, kOrdinals)) return named;
  const bool has_suffix =
      key.ends_with("st") || key.ends_with("nd") || key.ends_with("rd") || key.ends_with("th");
  return has_suffix ? text::ToNumber(key.substr(0, key.size() - 2)) : std::nullopt;
}

// The floor that two words name: "third floor", "3rd floor", "floor 3" or "floor three".
std::optional<int> FloorNamed(const Word& first, const Word& second) {
  if (second.key == "floor") return OrdinalOf(first);
  if (first.key != "floor" || second.starts_line) return std::nullopt;
  const std::optional<int> number = text::ToNumber(second.key);
  return number ? number : NumberNamed(second.key, kCardinals);
}

bool IsListNumber(const Word& word) { return text::ToNumber(word.key).has_value(); }

// Looks only a few words ahead, so that reading stays linear.
bool StartsWithItem(Words words, bool or_abbreviation) {
  for (int fillers = 0; fillers < 4 && !words.empty() && IsFiller(words.front()); ++fillers) {
    words = words.subspan(1);
  }
  if (StartsWithNamedItem(words)) return true;
  return or_abbreviation && !words.empty() && words.front().is_abbreviation &&
         (words.size() == 1 || words[1].starts_line || words[1].follows_stop ||
          words[1].is_abbreviation || IsFiller(words[1]));
}

std::optional<Heading> HeadingAt(Words words, size_t at) {
  const std::optional<int> floor = FloorNamed(words[at], words[at + 1]);
  if (!floor) return std::nullopt;
  Heading heading{*floor, at, at + 2};
  for (const std::string_view lead : {"the", "on"}) {
    if (heading.begin > 0 && words[heading.begin - 1].key == lead &&
        !words[heading.begin].follows_stop) {
      --heading.begin;
    }
  }
  if (heading.begin > 0 && words[heading.begin - 1].starts_line &&
      !words[heading.begin].starts_line && IsListNumber(words[heading.begin - 1])) {
    --heading.begin;
  }

  const Words rest = words.subspan(heading.end);
  const bool opens_sentence = words[heading.begin].starts_line || words[heading.begin].follows_stop;
  if (!rest.empty() && (rest[0].key == "contains" ||
                        (opens_sentence && IsOneOf(rest[0], {"contain", "has", "holds"})))) {
    ++heading.end;
    return heading;
  }
  // With no verb it may be prose that merely speaks of a floor.
  const bool lists_items = rest.empty() || rest[0].starts_line || MeansNothing(rest[0]) ||
                           IsElevator(rest[0]) || (rest.size() > 1 && MeansNothing(rest[1])) ||
                           StartsWithItem(rest, true);
  return opens_sentence && lists_items ? std::optional(heading) : std::nullopt;
}

std::vector<Heading> FindHeadings(Words words) {
  std::vector<Heading> headings;
  for (size_t at = 0; at + 1 < words.size(); ++at) {
    const std::optional<Heading> heading = HeadingAt(words, at);
    if (heading && (headings.empty() || heading->begin >= headings.back().end)) {
      headings.push_back(*heading);
    }
  }
  return headings;
}

// How many of the words after a heading are its sentence. With no full stop, that ends at the first
// line break where the list could end and the next line does not go on with it.
size_t SentenceLength(Words words) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].follows_stop) return i;
    if (!words[i].starts_line || MeansNothing(words[i])) continue;
    if (i > 0 && MeansNothing(words[i - 1])) return i;
    const bool could_end = i == 0 || (!words[i - 1].has_comma &&
                                      (IsKind(words[i - 1]) || words[i - 1].is_abbreviation));
    if (could_end && !IsKind(words[i]) && words[i].key != "and" &&
        !StartsWithItem(words.subspan(i), true)) {
      return i;
    }
  }
  return words.size();
}

// "The secnod floor contains", "The second flor contains", "The second floor contians".
void RefuseMistypedHeading(Words line) {
  if (IsListNumber(line.front())) line = line.subspan(1);
  if (!line.empty() && line.front().key == "the") line = line.subspan(1);
  if (line.size() < 3) return;
  const std::array<bool, 3> is_right{OrdinalOf(line[0]).has_value(), line[1].key == "floor",
                                     line[2].key == "contains"};
  if (std::ranges::count(is_right, true) < 2) return;
  if (!is_right[2] && !text::IsSlipFor(line[2].key, "contains") &&
      !StartsWithItem(line.subspan(3), true)) {
    return;
  }
  const auto wrong = static_cast<size_t>(std::ranges::find(is_right, false) - is_right.begin()) % 3;
  constexpr std::array<std::string_view, 2> kOthers{"floor", "contains"};
  const std::string hint = wrong == 0 ? text::DidYouMean(line[0].text, kOrdinals)
                                      : text::DidYouMean(line[wrong].text, kOthers);
  throw InputError(
      line[wrong].line,
      text::Quoted(line[wrong].text) + " is not understood here" +
          (hint.empty() ? R"(; a floor starts like "The second floor contains")" : hint));
}

// Whether prose puts the elevator, or an element that no floor has, on a floor; or sketches a floor
// that no sentence describes. Skipping that would answer another question than the one meant.
bool SaysSomethingNew(Words line, const Inventory& inventory) {
  const auto has = [&](std::string_view key) {
    return std::ranges::find(line, key, &Word::key) != line.end();
  };
  if (line.front().key.starts_with('f') && std::ranges::any_of(line, &Word::is_abbreviation)) {
    const std::optional<int> label = text::ToNumber(line.front().key.substr(1));
    if (label) return !inventory.HasFloor(*label);
  }
  if (!has("floor")) return false;
  if (has("elevator") && has("starts") && !has("first") && !has("1")) return true;
  for (size_t i = 1; i < line.size(); ++i) {
    if (!IsOneOf(line[i - 1], {"a", "an"})) continue;
    std::string_view name = line[i].key;
    const bool is_named = StartsWithNamedItem(line.subspan(i));
    if (!is_named) name.remove_suffix(1);
    if ((is_named || line[i].is_abbreviation) && !inventory.HasElement(name)) return true;
  }
  return false;
}

// `is_amid_floors` says that a floor's sentence comes both before and after.
void SkipProse(Words prose, bool is_amid_floors, const Inventory& inventory, SkippedText& skipped) {
  while (!prose.empty()) {
    const Words line = FirstLineOf(prose);
    for (size_t i = 0; i < line.size(); ++i) {
      if (i == 0 || line[i].follows_stop) RefuseMistypedHeading(prose.subspan(i));
    }
    prose = prose.subspan(line.size());
    // Above or below the floors, a title or a note may well speak of generators; a bare list may
    // not.
    bool has_item = false;
    bool has_other_words = false;
    for (size_t i = 0; i < line.size(); ++i) {
      const bool is_item = StartsWithNamedItem(line.subspan(i));
      has_item = has_item || is_item ||
                 (line[i].is_abbreviation && (is_amid_floors || !line.front().starts_line) &&
                  StartsWithItem(line.subspan(i), true));
      has_other_words =
          has_other_words || !(is_item || IsFiller(line[i]) || IsKind(line[i]) ||
                               line[i].is_abbreviation || line[i].key == "compatible");
    }
    if (has_item && (is_amid_floors || !has_other_words)) {
      throw InputError(line.front().line, text::Quoted(TextOf(line)) +
                                              " names an item outside any floor's sentence; is "
                                              "there a full stop too many before it?");
    }
    if (SaysSomethingNew(line, inventory)) {
      throw InputError(
          line.front().line,
          text::Quoted(TextOf(line)) +
              R"( seems to put something on a floor; write it as "The second floor contains ...", or remove it)");
    }
    skipped.Add(line);
  }
}

}  // namespace

std::optional<Input> ReadSentences(Words words) {
  const std::vector<Heading> headings = FindHeadings(words);
  if (headings.empty()) {
    for (Words rest = words; !rest.empty(); rest = rest.subspan(FirstLineOf(rest).size())) {
      RefuseMistypedHeading(rest);
    }
    return std::nullopt;
  }
  Inventory inventory;
  std::vector<Words> prose{words.first(headings.front().begin)};
  for (size_t i = 0; i < headings.size(); ++i) {
    const Heading& heading = headings[i];
    const bool is_last = i + 1 == headings.size();
    const Words body =
        words.first(is_last ? words.size() : headings[i + 1].begin).subspan(heading.end);
    const size_t length = SentenceLength(body);
    inventory.AddFloor(heading.floor, words[heading.begin].line, body.first(length));
    prose.push_back(body.subspan(length));
  }
  SkippedText skipped;
  for (size_t i = 0; i < prose.size(); ++i) {
    SkipProse(prose[i], i > 0 && i + 1 < prose.size(), inventory, skipped);
  }
  return inventory.Finish(skipped.Notes());
}

}  // namespace fanout::rtg::internal
