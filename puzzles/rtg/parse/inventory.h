// Reads lists of items, and checks that together they make whole pairs.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rtg/parse/words.h"
#include "rtg/rules.h"

namespace fanout::rtg::internal {

// Words that may stand between items, and words that say that there are none.
bool IsFiller(const Word& word);
bool MeansNothing(const Word& word);
bool IsElevator(const Word& word);

// "generator", "microchip" or "chip".
bool IsKind(const Word& word);

// Whether the words start with a name and then a kind or "compatible", even a misspelt one.
bool StartsWithNamedItem(Words words);

class Inventory {
 public:
  // Throws InputError for any word that is neither an item nor a filler.
  void AddFloor(int floor, size_t line, Words contents);

  bool HasElement(std::string_view key) const { return index_by_key_.contains(std::string(key)); }
  bool HasFloor(int floor) const { return line_by_floor_.contains(floor); }

  // Throws InputError if an item lacks its other half.
  Input Finish(std::vector<std::string> notes) const;

 private:
  struct Mention {
    int floor = 0;
    size_t line = 0;
  };

  struct Element {
    std::string_view name;
    std::array<Mention, 2> items{};  // The generator, then the chip.
  };

  size_t ReadItem(Words words, int floor);
  void AddItem(std::string_view name, bool is_chip, Mention mention);
  [[noreturn]] void ThrowUnmatched(const Element& element, bool is_chip) const;

  std::vector<Element> elements_;
  std::map<std::string, size_t> index_by_key_;
  std::map<int, size_t> line_by_floor_;
  Mention elevator_;
};

}  // namespace fanout::rtg::internal
