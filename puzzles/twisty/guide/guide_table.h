// A table of a simpler puzzle's distances, as a search asks it. A solution of the whole puzzle
// solves the simpler one too, so each distance is a lower bound.
#pragma once

#include <cstdint>
#include <span>

#include "twisty/encodings/move_tables.h"

namespace fanout::twisty::internal {

inline constexpr size_t kMostTables = 6;

// A position's place in one table, and what the table says there.
struct Lookup {
  uint64_t rank;
  int distance;
};

class GuideTable {
 public:
  virtual ~GuideTable() = default;

  virtual Lookup Find(const Cells& cells) const = 0;

  // That Locate() will soon be asked about this rank.
  virtual void Expect(uint64_t /*rank*/) const {}

  // Where each of the moves takes a rank. It begins to fetch those entries.
  virtual void Locate(uint64_t rank, MoveList moves, uint64_t* next) const = 0;

  // For ranks that are one move from another at this distance.
  virtual void Read(int distance, std::span<const uint64_t> ranks, int* distances) const = 0;
};

}  // namespace fanout::twisty::internal
