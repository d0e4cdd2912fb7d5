// The plain way to search pancakes a block at a time. A block is the places and the order of the
// large pancakes, and has a bit for each order of the five smallest. Every level pushes, and every
// flip permutes its block's bits anew, a byte at a time.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <numeric>

#include "baselines/baselines.h"

namespace fanout::baselines {
namespace {

__extension__ using Block = unsigned __int128;
using ByteTables = std::array<std::array<Block, 256>, 15>;

constexpr size_t kSmallPancakes = 5;

// For each count from 0 to `length`: what reversing so many first things makes of each order's
// number.
std::vector<std::vector<uint32_t>> ReversalTables(size_t length) {
  std::vector<int> order(length);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<int>> orders{order};
  while (std::ranges::next_permutation(order).found) orders.push_back(order);
  std::vector<std::vector<uint32_t>> tables(length + 1);
  for (size_t count = 0; count <= length; ++count) {
    for (std::vector<int> image : orders) {
      std::reverse(image.begin(), image.begin() + static_cast<ptrdiff_t>(count));
      tables[count].push_back(
          static_cast<uint32_t>(std::ranges::lower_bound(orders, image) - orders.begin()));
    }
  }
  return tables;
}

class PancakeSearch {
 public:
  explicit PancakeSearch(size_t pancakes)
      : pancakes_(pancakes),
        large_(ReversalTables(pancakes - kSmallPancakes)),
        set_numbers_(size_t{1} << pancakes) {
    for (uint32_t set = 0; set < set_numbers_.size(); ++set) {
      if (static_cast<size_t>(std::popcount(set)) != pancakes - kSmallPancakes) continue;
      set_numbers_[set] = sets_.size();
      sets_.push_back(set);
    }
    const std::vector<std::vector<uint32_t>> small = ReversalTables(kSmallPancakes);
    for (size_t count = 2; count <= kSmallPancakes; ++count) {
      for (size_t entry = 0; entry < small[count].size() * 256; ++entry) {
        const size_t bit = entry / 256;
        const size_t byte = entry % 256;
        small_[count][bit / 8][byte] |= Block{(byte >> (bit % 8)) & 1} << small[count][bit];
      }
    }
  }

  std::vector<uint64_t> Layers() {
    std::vector<Block> seen(sets_.size() * orders());
    std::vector<Block> layer(seen.size());
    std::vector<Block> reached(seen.size());
    reached[(sets_.size() - 1) * orders()] = 1;  // The last set has the large ones at the bottom.
    std::vector<uint64_t> sizes;
    while (true) {
      uint64_t size = 0;
      for (size_t i = 0; i < seen.size(); ++i) {
        layer[i] = reached[i] & ~seen[i];
        seen[i] |= reached[i];
        size += static_cast<uint64_t>(std::popcount(static_cast<uint64_t>(layer[i])) +
                                      std::popcount(static_cast<uint64_t>(layer[i] >> 64)));
      }
      if (size == 0) return sizes;
      sizes.push_back(size);
      for (size_t set = 0; set < sets_.size(); ++set)
        FlipAll(sets_[set], &layer[set * orders()], reached.data());
    }
  }

 private:
  size_t orders() const { return large_.front().size(); }

  void FlipAll(uint32_t set, const Block* blocks, Block* reached) {
    occupied_.resize(orders());
    size_t count = 0;
    for (uint32_t order = 0; order < orders(); ++order) {
      occupied_[count] = order;
      count += blocks[order] != 0 ? 1 : 0;
    }
    occupied_.resize(count);
    for (size_t top = 2; top <= pancakes_; ++top) {
      uint32_t image = set >> top << top;
      for (size_t place = 0; place < top; ++place)
        image |= ((set >> place) & 1) << (top - 1 - place);
      const auto large = static_cast<size_t>(std::popcount(set & ((1U << top) - 1)));
      const uint32_t* const images = large_[large].data();
      const ByteTables& tables = small_[top - large];
      Block* const to = reached + (set_numbers_[image] * orders());
      for (const uint32_t order : occupied_) {
        to[images[order]] |= top - large < 2 ? blocks[order] : Permuted(blocks[order], tables);
      }
    }
  }

  static Block Permuted(Block block, const ByteTables& tables) {
    Block permuted = 0;
    for (size_t byte = 0; byte < tables.size(); ++byte)
      permuted |= tables[byte][static_cast<uint8_t>(block >> (8 * byte))];
    return permuted;
  }

  size_t pancakes_;
  std::vector<std::vector<uint32_t>> large_;
  std::vector<ByteTables> small_{kSmallPancakes + 1};
  std::vector<uint32_t> sets_;  // Of the large pancakes' places.
  std::vector<size_t> set_numbers_;
  std::vector<uint32_t> occupied_;
};

}  // namespace

std::vector<uint64_t> PancakeBlocks(int pancakes) {
  return PancakeSearch(static_cast<size_t>(pancakes)).Layers();
}

}  // namespace fanout::baselines
