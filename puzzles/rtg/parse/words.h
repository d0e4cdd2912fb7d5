// RTG's text as words, and what kind of word each is.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fanout::rtg::internal {

struct Word {
  std::string_view text;
  std::string key;  // With its case folded.
  size_t line;
  bool starts_line;
  bool follows_stop = false;   // The word before it ended a sentence.
  bool is_after_hash = false;  // A # stands before it on its line.
  bool has_comma = false;
  bool is_abbreviation = false;  // Such as PG, com or ZincG, by its shape.
};

using Words = std::span<const Word>;

// The words point into the text, which is normalised. "-compatible" becomes a word of its own.
std::vector<Word> SplitIntoWords(std::string_view text);

inline bool IsOneOf(const Word& word, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (word.key == key) return true;
  }
  return false;
}

// The words up to the end of the first one's line.
Words FirstLineOf(Words words);

// The text from the first word to the last.
std::string_view TextOf(Words words);

// Collects notes on skipped text, one for each run of lines.
class SkippedText {
 public:
  void Add(Words words);
  std::vector<std::string> Notes() const;

 private:
  struct Run {
    Words first_words;
    size_t last_line;
  };

  std::vector<Run> runs_;
  const Word* end_of_last_ = nullptr;
};

}  // namespace fanout::rtg::internal
