// Queens and superqueens by the letter of their rules.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "fanout/queens.h"

namespace fanout::reference {

using Squares = std::vector<queens::Square>;

inline bool Attack(queens::Square a, queens::Square b, queens::Piece piece) {
  const int down = std::abs(a.row - b.row);
  const int across = std::abs(a.column - b.column);
  const bool leaps = (down == 1 && across == 2) || (down == 2 && across == 1);
  return down == 0 || across == 0 || down == across ||
         (piece == queens::Piece::kSuperqueen && leaps);
}

inline Squares SquaresOf(const queens::Placement& placement) {
  Squares squares;
  for (size_t row = 0; row < placement.size(); ++row) {
    if (placement[row] != queens::kEmptyRow) {
      squares.push_back({static_cast<int>(row), placement[row]});
    }
  }
  return squares;
}

inline Squares Turned(Squares board, int size) {
  for (queens::Square& square : board) square = {square.column, size - 1 - square.row};
  std::ranges::sort(board);
  return board;
}

inline bool IsFirstOfClass(const Squares& board, int size) {
  Squares image = board;
  for (int i = 0; i < 8; ++i) {
    for (queens::Square& square : image) {
      square.column = i == 4 ? size - 1 - square.column : square.column;
    }
    image = Turned(image, size);
    if (image < board) return false;
  }
  return true;
}

inline bool Answers(const Squares& board, const queens::Question& question) {
  const Squares turned = Turned(board, question.size);
  if (question.symmetry == queens::Symmetry::kQuarterTurn && turned != board) return false;
  if (question.symmetry == queens::Symmetry::kHalfTurn && Turned(turned, question.size) != board) {
    return false;
  }
  const auto is_there = [&](queens::Square square) {
    return std::ranges::count(board, square) == 1;
  };
  return std::ranges::all_of(question.given, is_there) &&
         (!question.unique || IsFirstOfClass(board, question.size));
}

inline void Extend(const queens::Question& question, Squares& board, std::vector<Squares>& found) {
  const int left = question.pieces.value_or(question.size) - static_cast<int>(board.size());
  if (left == 0) {
    if (Answers(board, question)) found.push_back(board);
    return;
  }
  for (int row = board.empty() ? 0 : board.back().row + 1; row + left <= question.size; ++row) {
    for (int column = 0; column < question.size; ++column) {
      const auto attacks = [&](queens::Square other) {
        return Attack({row, column}, other, question.piece);
      };
      if (std::ranges::any_of(board, attacks)) continue;
      board.push_back({row, column});
      Extend(question, board, found);
      board.pop_back();
    }
  }
}

// In ascending order.
inline std::vector<Squares> AllBoards(const queens::Question& question) {
  std::vector<Squares> found;
  Squares board;
  Extend(question, board, found);
  return found;
}

}  // namespace fanout::reference
