// The amphipods of Advent of Code 2021, day 23. Each must get to its own room, through a hallway in
// which nobody can pass. A step costs 1, 10, 100 or 1,000, by its kind.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

struct Amphipods {
  static constexpr size_t kHallway = 11;
  using State = std::array<char, kHallway + 16>;  // The hallway, then the rooms' rows from the top.

  struct MoveLabel {
    char kind;
    size_t steps;
  };

  static int MoveCost(MoveLabel move) {
    constexpr std::array kEnergy{1, 10, 100, 1000};
    return kEnergy[RoomOf(move.kind)] * static_cast<int>(move.steps);
  }

  static State WithRooms(std::string_view rows) {
    State state;
    state.fill('.');
    std::ranges::copy(rows, state.begin() + kHallway);
    return state;
  }

  void Successors(const State& state, auto&& visit) const {
    const auto move = [&](size_t from, size_t to, size_t steps) {
      State next = state;
      std::swap(next[from], next[to]);
      visit(next, MoveLabel{state[from], steps});
    };
    for (size_t room = 0; room < 4; ++room) {
      const size_t door = 2 + (2 * room);
      const auto cell = [&](size_t row) { return kHallway + (4 * row) + room; };
      size_t free_rows = 0;
      bool has_stranger = false;
      for (size_t row = 0; row < depth; ++row) {
        free_rows += state[cell(row)] == '.' ? 1 : 0;
        has_stranger |= state[cell(row)] != '.' && RoomOf(state[cell(row)]) != room;
      }
      // The top one leaves a room with a stranger in it. Any other room takes its own kind in.
      for (const bool goes_left : {true, false}) {
        for (size_t steps = 1; steps <= (goes_left ? door : kHallway - 1 - door); ++steps) {
          const size_t spot = goes_left ? door - steps : door + steps;
          if (state[spot] != '.') {
            if (!has_stranger && RoomOf(state[spot]) == room) {
              move(spot, cell(free_rows - 1), steps + free_rows);
            }
            break;
          }
          const bool is_door = spot % 2 == 0 && spot > 0 && spot < kHallway - 1;
          if (has_stranger && !is_door) move(cell(free_rows), spot, steps + free_rows + 1);
        }
      }
    }
  }

  static size_t RoomOf(char kind) { return static_cast<size_t>(kind - 'A'); }

  size_t depth;  // Of the rooms.
};
