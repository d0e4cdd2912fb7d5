// Packed floors with no use of symmetry: the cheapest state to make, and by far the most of them.
#pragma once

#include <cstddef>

#include "rtg/encodings/itemised.h"

namespace fanout::rtg::internal {

// Every item's floor in one word: two bits each on up to four floors, and otherwise four.
template <typename Word>
class PackedFloors {
 public:
  using State = Word;

  static size_t MostPairs(int floors) {
    return ((8 * sizeof(Word) / static_cast<size_t>(BitsPerFloor(floors))) - 1) / 2;
  }

  explicit PackedFloors(const Facility& facility) : bits_(BitsPerFloor(facility.floors)) {}

  int Get(Word state, size_t slot) const {
    return static_cast<int>(state >> Shift(slot)) & ((1 << bits_) - 1);
  }

  void Set(Word& state, size_t slot, int floor) const {
    state ^= static_cast<Word>(Get(state, slot) ^ floor) << Shift(slot);
  }

 protected:
  int Shift(size_t slot) const { return static_cast<int>(slot) * bits_; }

 private:
  static int BitsPerFloor(int floors) { return floors <= 4 ? 2 : 4; }

  int bits_;
};

struct ItemsEntry {
  static constexpr std::string_view kName = "items";

  static void With(const Facility& facility, auto use) {
    UseItemised<PackedFloors<uint64_t>>(facility, use);
  }
};

}  // namespace fanout::rtg::internal
