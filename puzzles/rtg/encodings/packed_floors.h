// Every item's floor in one word: two bits each on up to four floors, and otherwise four.
#pragma once

#include <cstddef>

#include "fanout/rtg.h"

namespace fanout::rtg::internal {

template <typename Word>
class PackedFloors {
 public:
  using State = Word;

  static size_t MostPairs(int floors) {
    return ((8 * sizeof(Word) / static_cast<size_t>(BitsFor(floors))) - 1) / 2;
  }

  explicit PackedFloors(const Facility& facility) : bits_(BitsFor(facility.floors)) {}

  int Get(Word state, size_t slot) const {
    return static_cast<int>(state >> Shift(slot)) & ((1 << bits_) - 1);
  }

  void Set(Word& state, size_t slot, int floor) const {
    state ^= static_cast<Word>(Get(state, slot) ^ floor) << Shift(slot);
  }

  static Word Canonical(Word state) { return state; }

 protected:
  int Shift(size_t slot) const { return static_cast<int>(slot) * bits_; }

 private:
  static int BitsFor(int floors) { return floors <= 4 ? 2 : 4; }

  int bits_;
};

}  // namespace fanout::rtg::internal
