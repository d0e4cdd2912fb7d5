// Chooses, for one board, whether to fill rows or columns and in what order.
//
// All the boards in a vector must branch on the same line, so the kernel cannot pick the best line
// for each of them. It gets much of that gain by planning afresh for every board that it is given.
// The plan only affects speed: every order counts the same completions.
#pragma once

#include <array>
#include <bit>

#include <hwy/highway.h>

#include "queens/lines/kernels/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {

inline constexpr size_t kMaxLines = kMaxKernelRows;

// The free rows of a board, or of its transpose. The last is filled first.
struct Plan {
  size_t size = 0;
  std::array<int, kMaxLines> rows{};
  std::array<Mask, kMaxLines> open{};
  Mask free_columns = 0;
  float log_cost = 0;
};

// The log of the chance that a random piece on one row leaves a random square of another open.
inline float LogSurvival(Mask one, Mask other, int distance, float one_over_pairs, bool knights) {
  const auto meetings = [=](int reach) {
    return std::popcount((one << reach) & other) + std::popcount((one >> reach) & other);
  };
  int clashes = std::popcount(one & other) + meetings(distance);
  if (knights && distance <= 2) clashes += meetings(3 - distance);
  const float hit = static_cast<float>(clashes) * one_over_pairs;
  return -hit * (1 + (hit * 0.6F));  // Near enough to log(1 - hit).
}

// Greedily takes the row that has the fewest squares left and closes the most elsewhere, treating
// all clashes as independent. Every row must have an open square.
inline Plan PlanRows(const Rows& open, Mask free_rows, Mask free_columns, bool knights) {
  constexpr float kWeightOfClosing = 0.7F;  // Tuned for the fewest boards at sizes 20 to 26.
  constexpr size_t kRowsLeftAtWidest = 7;
  constexpr float kTaken = 1e6;
  static const auto kLogs = [] {
    std::array<float, kMaxLines + 1> logs{};
    for (size_t count = 1; count < logs.size(); ++count) {
      logs[count] = std::log(static_cast<float>(count));
    }
    return logs;
  }();
  using Scores = std::array<float, kMaxLines>;

  Plan given;
  Scores log_open{};
  Scores one_over_open{};
  for (const int row : SetBits(free_rows)) {
    const size_t i = given.size++;
    given.rows[i] = row;
    given.open[i] = open[static_cast<size_t>(row)];
    log_open[i] = kLogs[static_cast<size_t>(std::popcount(given.open[i]))];
    one_over_open[i] = 1 / static_cast<float>(std::popcount(given.open[i]));
  }
  std::array<Scores, kMaxLines> survival{};
  for (size_t i = 0; i < given.size; ++i) {
    for (size_t j = 0; j < i; ++j) {
      survival[i][j] = survival[j][i] =
          LogSurvival(given.open[i], given.open[j], given.rows[i] - given.rows[j],
                      one_over_open[i] * one_over_open[j], knights);
    }
  }
  Scores score = log_open;
  for (const Scores& row : survival) {
    for (size_t j = 0; j < kMaxLines; ++j) score[j] += kWeightOfClosing * row[j];
  }

  Plan plan{.size = given.size, .free_columns = free_columns};
  for (size_t left = plan.size; left > 0; --left) {
    size_t best = 0;
    float best_score = score[0];
    for (size_t i = 1; i < plan.size; ++i) {
      best = score[i] < best_score ? i : best;
      best_score = std::min(best_score, score[i]);
    }
    plan.rows[left - 1] = given.rows[best];
    plan.open[left - 1] = given.open[best];
    if (left > kRowsLeftAtWidest) plan.log_cost += log_open[best];
    score[best] = kTaken;
    for (size_t j = 0; j < kMaxLines; ++j) {
      log_open[j] += survival[best][j];
      score[j] += (1 - kWeightOfClosing) * survival[best][j];
    }
  }
  return plan;
}

// Has no rows if some line has no open square, which leaves no way to complete the board.
inline Plan BestPlan(const Board& board, bool knights) {
  Rows transposed{};
  Mask covered = 0;
  for (const int row : SetBits(board.free_rows)) {
    if (board.OpenIn(row) == 0) return {};
    covered |= board.OpenIn(row);
    for (const int column : SetBits(board.OpenIn(row))) {
      transposed[static_cast<size_t>(column)] |= Bit(row);
    }
  }
  if (covered != board.free_columns) return {};
  // Transposing changes no attack, so the transpose has as many completions.
  const Plan by_rows = PlanRows(board.open, board.free_rows, board.free_columns, knights);
  const Plan by_columns = PlanRows(transposed, board.free_columns, board.free_rows, knights);
  return by_rows.log_cost <= by_columns.log_cost ? by_rows : by_columns;
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
