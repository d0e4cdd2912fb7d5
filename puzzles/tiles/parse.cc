// Reads boards. A board has each tile just once, so a wrong way of reading one all but never gives
// a board. Each way is tried in turn; if none works, the fault is that of the likeliest.
#include <algorithm>
#include <optional>
#include <span>
#include <stdexcept>

#include <absl/strings/str_format.h>

#include "common/number_lines.h"
#include "common/permutation.h"
#include "common/text.h"
#include "fanout/tiles.h"
#include "tiles/frame.h"

namespace fanout::tiles {
namespace {

using text::NumberLine;
using Lines = std::span<const NumberLine>;

struct Form {
  bool is_run_together = false;  // A character for each cell.
  bool is_numbered = false;      // The first word is the board's number.
};

struct Reading {
  Board board;
  std::vector<size_t> row_lengths;
  size_t lines = 0;
  std::optional<std::string> fault;
  size_t faulty_line = 0;  // Among those that it has read.
};

class BoardReader {
 public:
  BoardReader(std::string_view text, Size size)
      : size_(size),
        cells_(internal::Frame(size).cells()),
        text_(text, {"tiles", "board", "state", "puzzle", "position", "start"}) {}

  std::vector<Board> ReadAll() {
    const Lines all = text_.lines();
    if (all.empty()) throw std::invalid_argument("there is no board");
    std::vector<Board> boards;
    std::optional<int> announced;
    for (Lines rest = all; !rest.empty();) {
      if (const std::optional<Reading> reading = ReadBoard(rest)) {
        RefuseTurnedRound(rest.front(), *reading);
        boards.push_back(reading->board);
        rest = rest.subspan(reading->lines);
        continue;
      }
      const bool is_size = rest.size() > 1 && IsSize(rest.front());
      if (!is_size) {
        announced = rest.size() == all.size() ? NumberBeforeBoards(rest) : std::nullopt;
        if (!announced) RefuseBoard(rest);
      }
      rest = rest.subspan(1);
    }
    if (announced && std::cmp_not_equal(*announced, boards.size())) {
      text_.Refuse(
          all.front(),
          absl::StrFormat(
              "%d is neither the size of a %dx%d board nor the number of boards, which is %d",
              *announced, size_.width, size_.height, boards.size()));
    }
    return boards;
  }

 private:
  // As in "4", "4 3" or "4x3". Files differ in whether the rows come first.
  bool IsSize(const NumberLine& line) const {
    const auto [width, height] = size_;
    std::string words;
    for (const std::string& word : line.words) words += word == "x" ? "" : 'x' + word;
    return words == absl::StrFormat("x%dx%d", width, height) ||
           words == absl::StrFormat("x%dx%d", height, width) ||
           (width == height && words == absl::StrFormat("x%d", width));
  }

  // A first line of one number may say how many boards there are, unless it is part of one.
  std::optional<int> NumberBeforeBoards(Lines lines) const {
    if (lines.size() < 2 || lines.front().words.front().size() >= std::max<size_t>(cells_ - 1, 3))
      return std::nullopt;
    const bool is_list = text::LoneNumberIn(lines[1]) &&
                         lines[1].words.front().size() <= lines[0].words.front().size() &&
                         !IsSize(lines[1]);
    return is_list ? std::nullopt : text::LoneNumberIn(lines.front());
  }

  std::optional<Reading> ReadBoard(Lines lines) {
    for (const bool is_numbered : {false, true}) {
      if (is_numbered && (lines.front().is_labelled || lines.front().words.size() < 2)) break;
      for (const bool is_run_together : {false, true}) {
        Reading reading = Read(lines, {is_run_together, is_numbered});
        if (reading.fault) continue;
        if (is_numbered) RefuseDoubtfulNumber(lines, reading);
        return reading;
      }
    }
    return std::nullopt;
  }

  Reading Read(Lines lines, Form form) const {
    Reading reading;
    for (; reading.board.size() < cells_ && reading.lines < lines.size() && !reading.fault;
         ++reading.lines) {
      const NumberLine& line = lines[reading.lines];
      if (reading.lines > 0 && (line.is_labelled || line.words.size() >= cells_)) break;
      auto word = line.words.begin();
      for (const size_t row_length : line.row_lengths) {
        const size_t before = reading.board.size();
        for (size_t i = 0; i < row_length && !reading.fault; ++i, ++word) {
          const bool is_number =
              form.is_numbered && reading.lines == 0 && word == line.words.begin();
          if (!(is_number ? text::ToNumber(*word).has_value()
                          : AddTiles(*word, form, reading.board))) {
            reading.fault = text::Quoted(*word) + " is not a number";
            reading.faulty_line = reading.lines;
          }
        }
        if (reading.board.size() > before)
          reading.row_lengths.push_back(reading.board.size() - before);
      }
    }
    if (reading.fault) return reading;
    reading.fault = permutation::FindFault(reading.board, cells_, 0);
    if (reading.fault && reading.board.size() != cells_) {
      reading.fault =
          absl::StrFormat("there are %d numbers for the %d cells of a %dx%d board: %s",
                          reading.board.size(), cells_, size_.width, size_.height, *reading.fault);
    }
    return reading;
  }

  // Run together, the tiles from 10 on are letters, as in hexadecimal.
  bool AddTiles(std::string_view word, Form form, Board& board) const {
    const auto is_gap = [](std::string_view mark) {
      return mark.size() == 1 && std::string_view("x_b.-*").find(mark) != std::string_view::npos;
    };
    if (!form.is_run_together) {
      const std::optional<int> tile = is_gap(word) || word == "__" ? 0 : text::ToNumber(word);
      if (tile) board.push_back(*tile);
      return tile.has_value();
    }
    for (const char sign : word) {
      const size_t tile = std::string_view("0123456789abcdefghijklmno")
                              .substr(0, std::max<size_t>(cells_, 10))
                              .find(sign);
      if (tile == std::string_view::npos && !is_gap({&sign, 1})) return false;
      board.push_back(tile == std::string_view::npos ? 0 : static_cast<int>(tile));
    }
    return true;
  }

  // If the first number is the last too, either may be the one that is not a tile.
  void RefuseDoubtfulNumber(Lines lines, const Reading& reading) {
    const int number = text::ToNumber(lines.front().words.front()).value_or(0);
    const bool follows = std::exchange(last_number_, number) == number - 1;
    const bool leads = reading.lines < lines.size() &&
                       text::ToNumber(lines[reading.lines].words.front()) == number + 1;
    if (number != reading.board.back() || follows || leads) return;
    text_.Refuse(
        lines.front(),
        absl::StrFormat("there is a number too many, and it could be the first %d or the last; "
                        "if the first numbers the board, write it as \"%d:\"",
                        number, number));
  }

  // Rows of the other length are most likely this board's size the wrong way round.
  void RefuseTurnedRound(const NumberLine& line, const Reading& reading) const {
    const auto [width, height] = size_;
    if (width == height || std::min(width, height) == 1 ||
        reading.row_lengths !=
            std::vector(static_cast<size_t>(width), static_cast<size_t>(height))) {
      return;
    }
    text_.Refuse(line,
                 absl::StrFormat(
                     "the rows have %d tiles each, and the width comes first; did you mean %dx%d?",
                     height, height, width));
  }

  [[noreturn]] void RefuseBoard(Lines lines) const {
    const std::vector<std::string>& words = lines.front().words;
    const bool is_run_together =
        words.size() < std::min<size_t>(cells_, 6) && words.back().size() > 2;
    if (is_run_together && cells_ > 10 && std::ranges::all_of(words, [](const std::string& word) {
          return text::ToNumber(word).has_value();
        })) {
      text_.Refuse(lines.front(),
                   "digits that are run together are ambiguous on a board of more than 10 cells; "
                   "part the numbers by spaces");
    }
    const bool is_numbered = last_number_ && !lines.front().is_labelled && words.size() > 1;
    const Reading reading = Read(lines, {is_run_together, is_numbered});
    text_.Refuse(lines[reading.faulty_line], reading.fault.value_or("this is not a board"));
  }

  Size size_;
  size_t cells_;
  text::NumberLines text_;
  std::optional<int> last_number_;  // Of the last board that had one.
};

}  // namespace

std::vector<Board> ParseMany(std::string_view text, Size size) {
  return BoardReader(text, size).ReadAll();
}

Board Parse(std::string_view text, Size size) {
  const std::vector<Board> boards = ParseMany(text, size);
  if (boards.size() == 1) return boards.front();
  throw std::invalid_argument("there are " + std::to_string(boards.size()) +
                              " boards, but there must be one");
}

}  // namespace fanout::tiles
