// A lower bound for any number of pairs, from a table whose size does not depend on that number.
//
// A pair's *kind* is the floors of its generator and its chip. A few pairs of a kind allow the same
// moves as a thousand, so the table *caps* each kind's count, and a full count stands for that many
// or more. What the pairs above the cap will cost is kept by giving each kind a *price*.
//
// Why it is a lower bound, whatever the caps and the prices are. A state's price is the sum over
// its pairs, and the goal's is 0. Call a move's *surcharge* 1 + the price after - the price before.
// Along any path to the goal these add up to its length minus the price of its start. Every real
// move is also a move between the capped states, with the same surcharge, if taking an item from a
// full count may leave it full. So the least total surcharge from a capped state to the goal, plus
// the real state's price, is at most the length of any real path; and if the capped state cannot
// reach the goal, nor can the real one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "fanout/rtg.h"

namespace fanout::rtg::internal {

class CappedTable {
 public:
  // A fifth floor would make the table some hundred times as large.
  static constexpr int kMostFloors = 4;
  static constexpr size_t kBytes = size_t{4} << 20;  // At most, while it is built.
  static constexpr size_t kKinds = size_t{kMostFloors} * kMostFloors;
  using PairCounts = std::array<int, kKinds>;

  // Floors count from 0.
  static constexpr size_t Kind(int generator, int chip) {
    return (kMostFloors * static_cast<size_t>(generator)) + static_cast<size_t>(chip);
  }

  static bool Serves(const Facility& facility);

  // It is built at the first call, in about a twentieth of a second, and then kept.
  static const CappedTable& For(int floors);

  // For a safe state of a facility that it serves. It may be kUnreachable.
  int Bound(int elevator, const PairCounts& counts) const;

 private:
  using Packed = uint64_t;  // Four bits for each kind's capped count.

  struct State {
    Packed counts;
    int elevator;
  };

  // In a safe state, the floors that have generators settle which kinds can occur: at most six. So
  // each set of such floors has its own block of the table.
  struct Block {
    size_t first = 0;
    std::array<uint32_t, kKinds> strides{};
  };

  explicit CappedTable(int floors);

  void LayOutBlocks();
  void Fill();
  size_t IndexOf(State state) const;
  static uint32_t LoadsOn(int floor, Packed counts);
  template <int kRoom>
  void Carry(State state, int from, uint32_t loads, int price_change, auto& visit) const;

  int floors_;
  PairCounts prices_{};
  std::array<Block, size_t{1} << kMostFloors> blocks_{};
  std::vector<int16_t> surcharges_;
};

}  // namespace fanout::rtg::internal
