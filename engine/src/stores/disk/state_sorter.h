// Sorts states by the puzzle's <, in memory.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

class StateSorter {
 public:
  explicit StateSorter(SearchContext& context) : context_(context) {}

  // Returns each of the states once, in order, in their own memory or in `spare`, which is as
  // large. Many threads may call it at once.
  Run Sort(std::span<std::byte> states, std::byte* spare);

 private:
  Run MergeSort(std::span<std::byte> states, std::byte* spare, bool ends_in_spare) const;

  SearchContext& context_;
  std::atomic<bool> may_sort_as_numbers_ = true;
};

}  // namespace fanout::internal
