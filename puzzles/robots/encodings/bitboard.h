// A bit for each cell of the maze, row by row. It is canonical by itself, and one shift moves all
// the robots, however many there are.
#pragma once

#include <array>
#include <bit>

#include <absl/numeric/int128.h>

#include "common/encoding.h"
#include "robots/grid.h"

namespace fanout::robots::internal {

inline constexpr size_t kBitboardCells = 128;

// Passes each command as a constant, so that its shift is settled at compile time.
void ForEachCommand(auto work) {
  work(std::integral_constant<size_t, 0>());
  work(std::integral_constant<size_t, 1>());
  work(std::integral_constant<size_t, 2>());
  work(std::integral_constant<size_t, 3>());
}

class Bitboard {
 public:
  using State = absl::uint128;
  using MoveLabel = char;  // The command.

  // A maze of one row has no moves up or down, and its stride could be too long a shift.
  explicit Bitboard(const Grid& grid)
      : grid_(grid), stride_(grid.rows() > 1 ? static_cast<int>(grid.columns()) : 0) {
    for (Cell cell = 0; cell < static_cast<Cell>(grid.cell_count()); ++cell) {
      cell_at_[static_cast<size_t>(IndexOf(cell))] = cell;
      for (size_t command = 0; command < kCommands.size(); ++command) {
        if (grid.Next(cell, command) == cell) walled_[command] |= State(1) << IndexOf(cell);
      }
    }
  }

  State Encode(const Cells& cells) const {
    State robots = 0;
    for (size_t i = 0; i < grid_.robots(); ++i) robots |= State(1) << IndexOf(cells[i]);
    return robots;
  }

  Cells Decode(State robots) const {
    Cells cells{};
    for (size_t i = 0; robots != 0; ++i, robots &= robots - 1) {
      const uint64_t low = absl::Uint128Low64(robots);
      const int index =
          low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(absl::Uint128High64(robots));
      cells[i] = cell_at_[static_cast<size_t>(index)];
    }
    return cells;
  }

  void Successors(State robots, auto&& visit) const {
    ForEachCommand([&](auto command) {
      const State stuck = Stuck(robots, command);
      visit(stuck | Ahead(robots ^ stuck, command), kCommands[command]);
    });
  }

  // As Grid::StepBack: some of the robots that are stuck now have stayed, and the others have come.
  void Predecessors(State robots, auto&& visit) const {
    ForEachCommand([&](auto command) {
      const State must_stay = robots & walled_[Opposite(command)];
      const State stuck = Stuck(robots, command);
      if ((must_stay & ~stuck) != 0) return;
      const State may_stay = stuck ^ must_stay;
      for (State some = may_stay;; some = (some - 1) & may_stay) {
        const State stay = must_stay | some;
        const State blockers = Ahead(stay & ~walled_[command], command);
        if ((blockers & ~stay) == 0)
          visit(stay | Ahead(robots ^ stay, Opposite(command)), kCommands[command]);
        if (some == 0) break;
      }
    });
  }

  int LowerBound(State from, State to) const { return grid_.LowerBound(Decode(from), Decode(to)); }

 private:
  int IndexOf(Cell cell) const {
    return (grid_.PlaceOf(cell).row * stride_) + grid_.PlaceOf(cell).column;
  }

  State Ahead(State cells, size_t command) const {
    const int shift = command % 2 == 0 ? stride_ : 1;
    return kCommands[command] == 'E' || kCommands[command] == 'S' ? cells << shift : cells >> shift;
  }

  // The robots with a wall ahead, and those queued behind them. A shift that wraps round the edge
  // of a row can only name a robot that has the edge ahead, which is stuck already.
  State Stuck(State robots, size_t command) const {
    State stuck = robots & walled_[command];
    while (true) {
      const State queued = robots & ~stuck & Ahead(stuck, Opposite(command));
      if (queued == 0) return stuck;
      stuck |= queued;
    }
  }

  const Grid& grid_;
  int stride_;
  std::array<State, 4> walled_{};  // By command: the cells that it cannot leave.
  std::array<Cell, kBitboardCells> cell_at_{};
};

struct BitboardEntry {
  static constexpr std::string_view kName = "bitboard";

  static void With(const Grid& grid, auto use) {
    if (grid.rows() * grid.columns() > kBitboardCells) {
      throw encoding::TooLarge("at most " + std::to_string(kBitboardCells) +
                               " cells, and this maze has " +
                               std::to_string(grid.rows() * grid.columns()));
    }
    use(Bitboard(grid), grid.start(), std::vector{grid.exits()});
  }
};

}  // namespace fanout::robots::internal
