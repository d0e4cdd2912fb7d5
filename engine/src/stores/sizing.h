// How large a store is about to be, and how many partitions suit that. A wrong guess costs only
// time or memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

// Foretells the next layers from how the last few grew.
class Forecast {
 public:
  void Add(uint64_t layer_size);

  // The states in so many more layers, together. It errs on the low side.
  uint64_t StatesInNext(int levels) const;

 private:
  std::array<double, 5> last_{};  // The latest first.
};

// One; or, if a table is to end within a few levels, all of those.
inline int LevelsToPlanFor(const SearchContext& context, int depth) {
  constexpr int kMostLevels = 3;
  const int levels_left = context.options().max_depth - depth;
  return levels_left <= kMostLevels ? levels_left : 1;
}

inline constexpr uint64_t kMostPlannedGrowth = 8;

// Into how many parts to cut each partition, so that they suit this many states in this process.
// It is the same in every process.
size_t PartsToCutInto(SearchContext& context, const Partitioning& present, uint64_t states);

// This process's share of these states, if a store must spread out before it loads them.
std::optional<uint64_t> ShareToSpreadFor(const SearchContext& context, Run states);

}  // namespace fanout::internal
