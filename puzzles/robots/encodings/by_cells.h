// The rules, for encodings that unpack to a list of cells. A Code says how that is packed:
//
//   using State = ...;
//   State Pack(const Cells&) const;
//   Cells Unpack(State) const;
//   State Canonical(State) const;
#pragma once

#include "common/encoding.h"
#include "robots/grid.h"

namespace fanout::robots::internal {

template <typename Code>
class ByCells {
 public:
  using State = typename Code::State;
  using MoveLabel = char;  // The command.

  explicit ByCells(const Grid& grid) : grid_(grid), code_(grid) {}

  State Encode(const Cells& cells) const { return code_.Pack(cells); }
  Cells Decode(const State& state) const { return code_.Unpack(state); }
  State Canonical(const State& state) const { return code_.Canonical(state); }

  void Successors(const State& state, auto&& visit) const {
    const Cells cells = Decode(state);
    for (size_t command = 0; command < kCommands.size(); ++command) {
      visit(Encode(grid_.Step(cells, command)), kCommands[command]);
    }
  }

  void Predecessors(const State& state, auto&& visit) const {
    const Cells cells = Decode(state);
    for (size_t command = 0; command < kCommands.size(); ++command) {
      grid_.StepBack(cells, command,
                     [&](const Cells& from) { visit(Encode(from), kCommands[command]); });
    }
  }

  int LowerBound(const State& from, const State& to) const {
    return grid_.LowerBound(Decode(from), Decode(to));
  }

 private:
  const Grid& grid_;
  Code code_;
};

// Sixteen bits for each robot's cell, in a word with room for them all.
template <typename Word>
struct PackedCells {
  using State = Word;
  static constexpr size_t kSlots = sizeof(Word) / sizeof(Cell);

  static Word Pack(const Cells& cells) {
    Word word = 0;
    for (size_t i = kSlots; i-- > 0;) word = (word << 16) | cells[i];
    return word;
  }

  static Cells Unpack(Word word) {
    Cells cells{};
    for (size_t i = 0; i < kSlots; ++i, word >>= 16) cells[i] = static_cast<Cell>(word);
    return cells;
  }
};

}  // namespace fanout::robots::internal
