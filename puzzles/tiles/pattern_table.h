// A pattern's distances to its goal, in one bit each. A byte each would not fit the cache, and a
// search does little else than wait for them.
//
// A move takes one tile one cell, so it changes the distance by just one, up or down. Those two
// differ in their second bit, which is all that need be kept (Clausecker and Reinefeld, 2019).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "fanout/table_work.h"
#include "tiles/pattern.h"

namespace fanout::tiles::internal {

class PatternTable {
 public:
  // `homes` and `gap` are the goal's cells. Throws StoppedAtLimit.
  PatternTable(const PatternMoves& moves, std::vector<uint8_t> homes, size_t gap,
               const SearchOptions& options);

  // For the cache. It is empty for a table with fewer states than this, which is quick to build.
  static constexpr uint64_t kLeastStatesCached = 50'000'000;
  static std::string RulesOf(const Frame& frame, std::span<const uint8_t> homes, size_t gap);

  const PatternMoves& moves() const { return *moves_; }

  // A state's bit, and the value that it has if the last move has led nearer.
  struct Entry {
    int Change() const { return ((*byte ^ if_nearer) & mask) == 0 ? -1 : 1; }

    const uint8_t* byte;
    uint32_t mask;
    uint32_t if_nearer;
  };

  struct Reader {
    // For a state that is one move from another at this distance.
    Entry EntryNextTo(int distance, PatternState state) const {
      const uint32_t rank = mover.Rank(state);
      const uint32_t second_bit = (static_cast<uint32_t>(distance - 1) >> 1) & 1;
      return {second_bits + (rank / 8), 1U << (rank % 8), 0 - second_bit};
    }

    PatternMoves::Mover mover;
    const uint8_t* second_bits;
  };
  Reader reader() const { return {PatternMoves::Mover(*moves_), second_bits_.all().data()}; }

  // Of a state that can reach the goal, and has its tiles in these cells.
  int Distance(std::span<const uint8_t> cells, PatternState state) const;

 private:
  void Build(SearchOptions options);

  const PatternMoves* moves_;
  std::vector<uint8_t> homes_;
  uint32_t goal_;
  TableArray<uint8_t> second_bits_;
};

}  // namespace fanout::tiles::internal
