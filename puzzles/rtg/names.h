// What the pairs are called, in what fanout prints and in what its users write.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/rtg.h"

namespace fanout::rtg::naming {

using Names = std::vector<std::string>;  // One for each pair.

// The input's names, and names that clash with none of them for the other pairs. The first two
// extra pairs are part 2's: elerium and dilithium.
Names NamesFor(const Input& input, size_t pairs);

bool HasPairsOfPartTwo(const Names& names);

// All different, and of three characters at most, so that with G or M each reads as an item. Where
// it can be, each is the shortest start of its name that no other name has.
Names AbbreviationsOf(const Names& names);

// As in "tin generator".
std::string NameOf(Item item, const Names& names);

class ElementFinder {
 public:
  explicit ElementFinder(const Names& names);

  bool IsName(const std::string& key) const { return whole_names_.contains(key); }

  // The pair that a word means: by its name, its abbreviation in a diagram, its chemical symbol or
  // the start of its name. Throws InputError, for that line, unless there is just one.
  size_t Find(std::string_view word, size_t line) const;

 private:
  const Names& names_;
  std::map<std::string, size_t> whole_names_;  // These two are by the folded case.
  std::map<std::string, size_t> abbreviations_;
};

}  // namespace fanout::rtg::naming
