// Packed floors with the pairs sorted, so that swapping two elements gives the same state.
#pragma once

#include <array>

#include <absl/numeric/int128.h>

#include "rtg/encodings/itemised.h"
#include "rtg/encodings/items.h"

namespace fanout::rtg::internal {

template <typename Word>
class SortedPairs : public PackedFloors<Word> {
 public:
  explicit SortedPairs(const Facility& facility)
      : PackedFloors<Word>(facility), pairs_(facility.start.pairs.size()) {}

  Word Canonical(Word state) const {
    const int floor_bits = this->Shift(1);
    const int pair_bits = this->Shift(2);
    std::array<uint8_t, 32> pairs{};
    Word rest = state >> floor_bits;
    for (size_t i = 0; i < pairs_; ++i, rest >>= pair_bits) {
      pairs[i] = static_cast<uint8_t>(static_cast<unsigned>(rest) & ((1U << pair_bits) - 1));
    }
    SortPairs(pairs, pairs_);
    Word sorted = 0;
    for (size_t i = pairs_; i-- > 0;) sorted = (sorted << pair_bits) | pairs[i];
    return (sorted << floor_bits) | static_cast<Word>(this->Get(state, 0));
  }

 private:
  size_t pairs_;
};

struct PairsEntry {
  static constexpr std::string_view kName = "pairs";

  static void With(const Facility& facility, auto use) {
    if (facility.start.pairs.size() <= SortedPairs<uint64_t>::MostPairs(facility.floors)) {
      return UseItemised<SortedPairs<uint64_t>>(facility, use);
    }
    UseItemised<SortedPairs<absl::uint128>>(facility, use);
  }
};

}  // namespace fanout::rtg::internal
