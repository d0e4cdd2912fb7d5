// Counts tiles. kernel/count_units.cc is compiled once for each instruction set.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <stop_token>

#include "fanout/choice_tree.h"
#include "queens/colours/tile.h"

namespace fanout::queens::internal {

class ColourKernel {
 public:
  virtual ~ColourKernel() = default;

  // The sum of WeightOf() over a tile's boards. Called from many threads at once. Once told to
  // stop, it may return anything.
  virtual Count CountTile(const Tile& tile, const std::stop_token& stop) = 0;
  // The core time that that would take, from some of its steps, which the seed chooses.
  virtual std::chrono::nanoseconds PriceTile(const Tile& tile, uint32_t seed,
                                             const std::stop_token& stop) = 0;
};

// A kernel takes the sets of even columns a batch at a time: the larger, the faster.
inline constexpr size_t kLeastBatch = 32;
inline constexpr size_t kLargestBatch = 256;

// A batch has a 16-bit sum for each of its black combinations, and an eighth as many for white.
constexpr size_t BytesOfSums(int size, size_t batch) {
  const auto odd_columns = static_cast<size_t>(size / 2);
  size_t most_sets = 1;
  for (size_t taken = 0; taken < odd_columns / 2; ++taken)
    most_sets = most_sets * (odd_columns - taken) / (taken + 1);
  return (kTileRowSets + 1) * kTileRowSets * batch * most_sets * sizeof(uint16_t);
}

// A thread has some arrays of fixed sizes. Half of the rest is for sums, and half for lists.
inline constexpr size_t kFixedColourThreadBytes = size_t{7} << 20;

constexpr size_t ColourThreadBytes(int size, size_t batch) {
  constexpr size_t kLeastForLists = size_t{64} << 10;
  constexpr size_t kMostInAll = size_t{240} << 20;
  const size_t half = std::max(BytesOfSums(size, batch), kLeastForLists);
  return std::min(kFixedColourThreadBytes + (2 * half), kMostInAll);
}

struct ColourSettings {
  int size = 0;
  size_t thread_bytes = 0;  // At least ColourThreadBytes(size, kLeastBatch).
  // A colour with this many placements has them counted one by one. Only tests lower it.
  uint16_t too_many = 0xFFFF;
};

using MakeColourKernel = std::unique_ptr<ColourKernel>(const ColourSettings& settings);

MakeColourKernel ColoursPortably;
MakeColourKernel ColoursWithNeon;
MakeColourKernel ColoursWithSse4;
MakeColourKernel ColoursWithAvx2;
MakeColourKernel ColoursWithAvx512bw;
MakeColourKernel ColoursWithAvx512;

}  // namespace fanout::queens::internal
