// Prose in a shape in which it is easy to look for what it says of the rules.
#pragma once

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

// "two" and "second".
std::optional<int> CardinalNamed(std::string_view key);
std::optional<int> OrdinalNamed(std::string_view key);

}  // namespace fanout::rtg::internal
