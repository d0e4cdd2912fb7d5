// The numbers and floors that words name; and prose as terms, in which rules are easy to look for.
#pragma once

#include <optional>
#include <vector>

#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

// A run of letters, or a number: "Elevator=2nd" has two.
struct Term {
  std::string_view key;  // "#" for a number, and "floor" for the F of F2.
  const Word* word;
  int number = 0;
  bool is_ordinal = false;
};

using Terms = std::span<const Term>;

std::vector<Term> TermsOf(Words words);

// `keys` has a space between each two.
bool IsAmong(std::string_view key, std::string_view keys);
const Term* FindAny(Terms terms, std::string_view keys);

// "second" or "2nd".
std::optional<int> OrdinalOf(const Word& word);

// The number in a word such as F2.
std::optional<int> FloorLabel(const Word& word);

// The floor that the first two words name: "third floor", "3rd floor", "floor 3" or "floor three".
std::optional<int> FloorNamed(Words words);

}  // namespace fanout::rtg::internal
