// A second opinion that shares no attack table, order or pruning with the other trees. It goes
// column by column, and keeps a list of the squares that no piece attacks.
#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "queens/algorithms.h"

namespace fanout::queens::internal {
namespace {

using Squares = std::vector<Square>;

class PlainTree {
 public:
  // The two levels spell out the index of the first piece's square in the list.
  using Node = int;

  PlainTree(const Question& question, Invariance invariance)
      : question_(question),
        invariance_(invariance),
        knights_(question.piece == Piece::kSuperqueen),
        pieces_left_(PiecesOf(question)) {
    for (int column = 0; column < question.size; ++column) {
      for (int row = 0; row < question.size; ++row) safe_.push_back({row, column});
    }
    for (const Square square : RequiredSquares(question, invariance)) {
      pieces_left_ = pieces_left_ > 0 && Place(square, safe_) ? pieces_left_ - 1 : -1;
    }
  }

  TreeLabel Label() const { return {Describe(question_), "plain/1", "plain"}; }
  static Node Root() { return 0; }
  int Width() const { return question_.size; }
  static int UnitDepth() { return 2; }
  std::optional<Node> Child(Node node, int choice) const { return (node * Width()) + choice; }

  Count CountBelow(Node node, const std::stop_token& stop) const {
    const auto index = static_cast<size_t>(node);
    if (pieces_left_ <= 0) return pieces_left_ == 0 && index == 0 ? 1 : 0;
    if (index >= safe_.size()) return 0;
    return CountFromFirst(std::span(safe_).subspan(index), pieces_left_, stop);
  }

 private:
  // Whether the square was safe.
  bool Place(Square piece, Squares& safe) const {
    if (std::ranges::find(safe, piece) == safe.end()) return false;
    std::erase_if(safe, [&](Square square) {
      const int down = std::abs(square.row - piece.row);
      const int across = std::abs(square.column - piece.column);
      return down == 0 || across == 0 || down == across || (knights_ && down * across == 2);
    });
    return true;
  }

  // Counts the boards that use the first of the safe squares.
  Count CountFromFirst(std::span<const Square> squares, int pieces_left,
                       const std::stop_token& stop) const {
    // Each piece needs a column of its own.
    int columns = 1;
    for (size_t i = 1; i < squares.size(); ++i) {
      columns += squares[i].column != squares[i - 1].column ? 1 : 0;
    }
    if (columns < pieces_left || stop.stop_requested()) return 0;

    Squares safe(squares.begin(), squares.end());
    Square square = squares.front();
    do {
      if (pieces_left-- == 0 || !Place(square, safe)) return 0;
      square = Image(square, invariance_, Width());
    } while (square != squares.front());
    if (pieces_left == 0) return 1;
    if (pieces_left == 1 && invariance_ == kAnyBoard) return safe.size();
    Count count = 0;
    for (size_t next = 0; next < safe.size() && Width() - safe[next].column >= pieces_left;
         ++next) {
      count += CountFromFirst(std::span(safe).subspan(next), pieces_left, stop);
    }
    return count;
  }

  Question question_;
  Invariance invariance_;
  bool knights_;
  int pieces_left_;  // Negative if the given pieces cannot stand.
  Squares safe_;
};

}  // namespace

std::unique_ptr<AnyTree> MakePlainTree(const Question& question, Invariance invariance) {
  return std::make_unique<TreeAdapter<PlainTree>>(question, invariance);
}

}  // namespace fanout::queens::internal
