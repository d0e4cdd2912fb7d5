// Korf's method of 1985. The board is changed in place, and the bound is updated move by move.
#include <array>
#include <cstdlib>
#include <iostream>

#include "baselines/baselines.h"

namespace fanout::baselines {
namespace {

constexpr auto kApart = [] {
  const auto apart = [](int a, int b) { return a > b ? a - b : b - a; };
  std::array<std::array<int, 16>, 16> table{};
  for (int a = 0; a < 16; ++a) {
    for (int b = 0; b < 16; ++b) {
      table[static_cast<size_t>(a)][static_cast<size_t>(b)] =
          apart(a / 4, b / 4) + apart(a % 4, b % 4);
    }
  }
  return table;
}();

constexpr size_t kNoCell = 16;

// Each list ends in kNoCell.
constexpr auto kNextTo = [] {
  std::array<std::array<size_t, 5>, 16> table{};
  for (size_t cell = 0; cell < 16; ++cell) {
    table[cell].fill(kNoCell);
    for (size_t other = 0, count = 0; other < 16; ++other) {
      if (kApart[cell][other] == 1) table[cell][count++] = other;
    }
  }
  return table;
}();

std::array<size_t, 16> board;

bool IsSolvedWithin(int moves, size_t gap, size_t last_gap, int bound) {
  if (bound == 0) return true;
  for (const size_t* cell = kNextTo[gap].data(); *cell != kNoCell; ++cell) {
    const size_t tile = board[*cell];
    const int next_bound = bound + kApart[tile][gap] - kApart[tile][*cell];
    if (*cell == last_gap || next_bound >= moves) continue;
    board[gap] = tile;
    if (IsSolvedWithin(moves - 1, *cell, gap, next_bound)) return true;
    board[*cell] = tile;
  }
  return false;
}

}  // namespace

void TilesIda(std::istream& in, std::ostream& out) {
  while (true) {
    size_t gap = 0;
    int bound = 0;
    for (size_t cell = 0; cell < board.size(); ++cell) {
      if (!(in >> board[cell])) return;
      board[cell] == 0 ? void(gap = cell) : void(bound += kApart[board[cell]][cell]);
    }
    int moves = bound;
    while (!IsSolvedWithin(moves, gap, kNoCell, bound)) moves += 2;
    out << moves << '\n';
  }
}

}  // namespace fanout::baselines
