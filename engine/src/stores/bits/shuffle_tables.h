// Shuffles a block's bits by tables: one lookup for each of its bytes.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include "fanout/internal/level/search_context.h"
#include "stores/bits/block_bits.h"

namespace fanout::internal {

template <size_t kWords>
class ShuffleTables {
 public:
  using Bits = BlockBits<kWords>;

  // Forward, they give the places that some go to. Backward, they give those that go to some.
  ShuffleTables(SearchContext& context, const std::vector<Shuffle>& shuffles, Direction direction)
      : slab_(context.memory(), shuffles.size() * sizeof(Table)), tables_(shuffles.size()) {
    for (size_t index = 0; index < shuffles.size(); ++index) {
      context.ThrowIfStopped();
      if (KeepsEveryPlace(shuffles[index])) continue;
      auto* const table = ::new (slab_.data() + (index * sizeof(Table))) Table;
      Fill(*table, shuffles[index], direction);
      tables_[index] = table;
    }
  }

  [[gnu::always_inline]] Bits Apply(size_t shuffle, const Bits& bits) const {
    const Table* const table = tables_[shuffle];
    if (table == nullptr) return bits;
    Bits moved{};
#pragma GCC unroll 16
    for (size_t byte = 0; byte < table->size(); ++byte) {
      moved |= (*table)[byte][(bits.words[byte / 8] >> (8 * (byte % 8))) & 0xFF];
    }
    return moved;
  }

 private:
  using Table = std::array<std::array<Bits, 256>, sizeof(Bits)>;

  static bool KeepsEveryPlace(const Shuffle& shuffle) {
    for (size_t place = 0; place < shuffle.size(); ++place) {
      if (std::cmp_not_equal(shuffle[place], place)) return false;
    }
    return true;
  }

  static void Fill(Table& table, const Shuffle& shuffle, Direction direction) {
    std::array<Bits, 64 * kWords> images{};
    ForEachPlace(shuffle, direction, [&](size_t from, size_t to) {
      images[from].words[to / 64] |= uint64_t{1} << (to % 64);
    });
    for (size_t byte = 0; byte < table.size(); ++byte) {
      table[byte][0] = Bits();
      for (size_t value = 1; value < 256; ++value) {
        table[byte][value] = table[byte][value & (value - 1)];
        table[byte][value] |= images[(8 * byte) + static_cast<size_t>(std::countr_zero(value))];
      }
    }
  }

  Slab slab_;
  std::vector<const Table*> tables_;  // Null for a shuffle that changes nothing.
};

}  // namespace fanout::internal
