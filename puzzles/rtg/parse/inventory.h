// Reads lists of items, and checks that together they make whole pairs.
#pragma once

#include <array>

#include "fanout/rtg.h"
#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

inline bool MeansNothing(const Word& w) { return w.Is({"nothing", "relevant", "empty", "none"}); }
inline bool IsElevator(const Word& w) { return w.Is({"e", "elevator"}); }
inline bool MeansNoItems(const Word& w) { return MeansNothing(w) || IsElevator(w); }
inline bool IsKind(const Word& w) { return w.Is({"generator", "microchip", "chip"}); }
inline bool EndsItem(const Word& w) { return IsKind(w) || w.is_abbreviation; }
bool IsFiller(const Word& word);  // It may stand between items.

// Whether the words start with a name and then a kind or "compatible", even a misspelt one.
bool StartsWithNamedItem(Words words);
bool StartsWithItem(Words words, bool or_abbreviation);  // After a few fillers.
bool IsOnlyItems(Words words);

[[noreturn]] void RefuseAmongFloors(const Word& word);  // With the likely fix.
[[noreturn]] void RefuseNameless(const Word& kind);

class Inventory {
 public:
  explicit Inventory(const Source& source) : source_(source) {}

  // Throws InputError for any word that is neither an item nor a filler.
  void AddFloor(int floor, size_t line, Words contents);

  bool HasElement(std::string_view key) const { return index_by_key_.contains(std::string(key)); }
  bool HasFloor(int floor) const { return line_by_floor_.contains(floor); }

  // The top floor is the highest that was added, and the elevator is on floor 0 if no floor has it.
  // Throws InputError if an item lacks its other half.
  Input Finish() const;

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

  const Source& source_;
  std::vector<Element> elements_;
  std::map<std::string, size_t> index_by_key_;
  std::map<int, size_t> line_by_floor_;
  Mention elevator_;
  std::string bullet_;
};

}  // namespace fanout::rtg::internal
