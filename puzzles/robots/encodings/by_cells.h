// The rules, for encodings that unpack to a list of cells. A Code says how that is packed:
//
//   using State = ...;
//   State Pack(const Cells&) const;
//   Cells Unpack(State) const;
//   State Canonical(State) const;   If several states are to count as one.
#pragma once

#include "common/encoding.h"
#include "robots/grid.h"

namespace fanout::robots::internal {

template <typename Code>
class ByCells : public Code {
 public:
  using State = typename Code::State;
  using MoveLabel = char;  // The command.

  explicit ByCells(const Grid& grid) : Code(grid), grid_(grid) {}

  State Encode(const Cells& cells) const { return Code::Pack(cells); }

  void Successors(const State& state, auto&& visit) const {
    const Cells cells = Code::Unpack(state);
    for (size_t command = 0; command < kCommands.size(); ++command) {
      visit(Encode(grid_.Step(cells, command)), kCommands[command]);
    }
  }

  void Predecessors(const State& state, auto&& visit) const {
    const Cells cells = Code::Unpack(state);
    for (size_t command = 0; command < kCommands.size(); ++command) {
      grid_.StepBack(cells, command,
                     [&](const Cells& from) { visit(Encode(from), kCommands[command]); });
    }
  }

  int LowerBound(const State& from, const State& to) const {
    return grid_.LowerBound(Code::Unpack(from), Code::Unpack(to));
  }

 private:
  const Grid& grid_;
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
