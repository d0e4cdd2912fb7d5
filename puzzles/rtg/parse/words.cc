#include "rtg/parse/words.h"

#include <algorithm>
#include <utility>

#include "common/text.h"

namespace fanout::rtg::internal {
namespace {

bool IsWordCharacter(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (c < 0x80) return within('0', '9') || within('a', 'z') || within('A', 'Z');
  // In any script, all but the blocks of punctuation, bullets and box drawing.
  const bool is_joiner_or_index =
      within(0x200C, 0x200D) || within(0x2070, 0x209F) || within(0xB2, 0xB5) || c == 0xB9;
  return is_joiner_or_index || !(within(0x80, 0xBF) || within(0x2000, 0x2BFF) ||
                                 within(0x3008, 0x3011) || within(0xE000, 0xF8FF));
}

bool StartsWithWordCharacter(std::string_view text) {
  return !text.empty() && IsWordCharacter(text::TakeCharacter(text));
}

// Signs inside a word are part of it, as in uranium-235 or R&D; those that part a list are not.
std::string_view TakeWord(std::string_view& text) {
  constexpr std::string_view kParting = " \n#,;:.!?|/()[]*";
  size_t length = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t character = text::TakeCharacter(rest);
    if (IsWordCharacter(character)) {
      length = text.size() - rest.size();
    } else if (character >= 0x80 ||
               kParting.find(static_cast<char>(character)) != std::string_view::npos) {
      break;
    }
  }
  return std::exchange(text, text.substr(length)).substr(0, length);
}

// The word, or the name and the ending of a word such as "radium-compatible".
std::vector<std::string_view> PartsOf(std::string_view word) {
  constexpr std::string_view kEnding = "compatible";
  const size_t hyphen = word.rfind('-');
  if (hyphen != std::string_view::npos &&
      text::IsSlipFor(text::FoldCase(word.substr(hyphen + 1)), kEnding)) {
    return {word.substr(0, hyphen), word.substr(hyphen + 1)};
  }
  const size_t name_size = word.size() - std::min(word.size(), kEnding.size());
  if (name_size > 0 && text::FoldCase(word.substr(name_size)) == kEnding) {
    return {word.substr(0, name_size), word.substr(name_size)};
  }
  return {word};
}

void MarkAbbreviations(std::vector<Word>& words) {
  // "RTG" is far more often the puzzle's name than a generator.
  const bool has_rtm =
      std::ranges::any_of(words, [](const Word& word) { return word.key == "rtm"; });
  for (Word& word : words) {
    const size_t length = text::CharacterCount(word.key);
    const std::string_view end =
        word.text.substr(word.text.size() - std::min<size_t>(word.text.size(), 2));
    const bool is_like_zinc_g = end.front() >= 'a' && end.front() <= 'z' && end.back() <= 'Z';
    word.is_abbreviation = length >= 2 && (length <= 4 || is_like_zinc_g) &&
                           (word.key.ends_with('g') || word.key.ends_with('m')) &&
                           (has_rtm || word.key != "rtg");
  }
}

}  // namespace

std::vector<Word> SplitIntoWords(std::string_view text) {
  std::vector<Word> words;
  size_t line = 1;
  bool after_stop = false;
  bool after_hash = false;
  while (!text.empty()) {
    if (!StartsWithWordCharacter(text)) {
      const char32_t sign = text::TakeCharacter(text);
      if (sign == '\n') ++line;
      after_hash = sign == '#' || (after_hash && sign != '\n');
      if (sign == ',' && !words.empty()) words.back().has_comma = true;
      continue;
    }
    for (const std::string_view part : PartsOf(TakeWord(text))) {
      const bool starts_line = words.empty() || words.back().line != line;
      words.push_back({part, text::FoldCase(part), line, starts_line,
                       std::exchange(after_stop, false), after_hash});
    }
    // Only a stop that touches its word counts: a diagram's empty places are dots too.
    after_stop = text.starts_with('.') || text.starts_with('!');
  }
  MarkAbbreviations(words);
  return words;
}

Words FirstLineOf(Words words) {
  size_t size = 1;
  while (size < words.size() && !words[size].starts_line) ++size;
  return words.first(size);
}

std::string_view TextOf(Words words) {
  return {words.front().text.data(), words.back().text.data() + words.back().text.size()};
}

void SkippedText::Add(Words words) {
  if (words.data() != end_of_last_) runs_.push_back({words, 0});
  runs_.back().last_line = words.back().line;
  end_of_last_ = words.data() + words.size();
}

std::vector<std::string> SkippedText::Notes() const {
  std::vector<std::string> notes;
  for (const auto& [words, last_line] : runs_) {
    const size_t first_line = words.front().line;
    const std::string start = text::Quoted(TextOf(words));
    notes.push_back(first_line == last_line
                        ? "line " + std::to_string(first_line) + ": skipped " + start
                        : "lines " + std::to_string(first_line) + " to " +
                              std::to_string(last_line) + ": skipped the text that starts " +
                              start);
  }
  return notes;
}

}  // namespace fanout::rtg::internal
