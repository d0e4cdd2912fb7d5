#include "queens/question.h"

#include <set>
#include <stdexcept>

#include "common/text.h"

namespace fanout::queens {
namespace internal {
namespace {

std::string NameOf(Square square) {
  return std::to_string(int64_t{square.row} + 1) + ',' + std::to_string(int64_t{square.column} + 1);
}

}  // namespace

void CheckQuestion(const Question& question, int max_size) {
  const int size = question.size;
  text::RequireRange("the board's size", size, 1, max_size);
  if (PiecesOf(question) < 0) {
    throw std::invalid_argument("the number of pieces cannot be negative");
  }
  for (const Square square : question.given) {
    if (std::min(square.row, square.column) < 0 || std::max(square.row, square.column) >= size) {
      throw std::invalid_argument("the square " + NameOf(square) +
                                  " is off the board, which runs from 1,1 to " +
                                  NameOf({size - 1, size - 1}));
    }
  }
  if (question.unique && (question.symmetry != Symmetry::kNone || !question.given.empty())) {
    throw std::invalid_argument(
        "unique boards cannot be asked for with a symmetry or given pieces");
  }
}

Invariance InvarianceOf(const Question& question) {
  if (question.symmetry == Symmetry::kNone) return kAnyBoard;
  return question.symmetry == Symmetry::kHalfTurn ? kHalfTurn : kQuarterTurn;
}

std::vector<Square> RequiredSquares(const Question& question, Invariance invariance) {
  std::set<Square> squares;
  for (Square square : question.given) {
    while (squares.insert(square).second) {
      square = Image(square, invariance.generator, question.size);
    }
  }
  return {squares.begin(), squares.end()};
}

std::optional<Board> StartingBoard(const Question& question, const Rules& rules,
                                   Invariance invariance) {
  Board board = rules.EmptyBoard();
  for (const Square square : RequiredSquares(question, invariance)) {
    if (!board.IsOpen(square)) return std::nullopt;
    rules.Place(square, board);
  }
  return board;
}

std::string Describe(const Question& question) {
  std::string text = question.piece == Piece::kSuperqueen ? "superqueens " : "queens ";
  text += std::to_string(question.size);
  if (PiecesOf(question) != question.size) {
    text += " --pieces " + std::to_string(PiecesOf(question));
  }
  if (question.unique) text += " --unique";
  if (question.symmetry != Symmetry::kNone) {
    text.append(" --symmetry ").append(InvarianceOf(question).name);
  }
  for (const Square square : RequiredSquares(question, kAnyBoard)) {
    text += " --place " + NameOf(square);
  }
  return text;
}

}  // namespace internal

void Check(const Question& question) { internal::CheckQuestion(question, kMaxSizeForOne); }

}  // namespace fanout::queens
