#include <bit>

#include <absl/container/flat_hash_set.h>

#include "baselines/baselines.h"

namespace fanout::baselines {

std::vector<uint64_t> TilesSerial(int depth) {
  const uint64_t solved = 0xFEDCBA9876543210;  // A nibble a cell; 0 is the gap.
  absl::flat_hash_set<uint64_t> seen{solved};
  std::vector<uint64_t> layer{solved};
  std::vector<uint64_t> next;
  std::vector<uint64_t> sizes{1};
  while (std::ssize(sizes) <= depth) {
    next.clear();
    for (const uint64_t board : layer) {
      const uint64_t filled = board | board >> 1 | board >> 2 | board >> 3;
      const int gap = std::countr_zero(~filled & 0x1111111111111111);
      const auto slide = [&](int from) {
        const uint64_t tile = board >> from & 15;
        const uint64_t moved = board ^ tile << from ^ tile << gap;
        if (seen.insert(moved).second) next.push_back(moved);
      };
      if (gap >= 16) slide(gap - 16);
      if (gap < 48) slide(gap + 16);
      if (gap % 16 != 0) slide(gap - 4);
      if (gap % 16 != 12) slide(gap + 4);
    }
    layer.swap(next);
    sizes.push_back(layer.size());
  }
  return sizes;
}

}  // namespace fanout::baselines
