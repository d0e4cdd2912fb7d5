// A file's lines of words, and the blocks of sets that puzzle files and scramble files both have.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/budget.h"
#include "twisty/rules/definition.h"

namespace fanout::twisty::internal {

struct Line {
  [[noreturn]] void Fail(const std::string& cause) const;

  // Puts this line's number on any fault that `work` finds.
  auto Blame(auto work) const try { return work(); } catch (const std::invalid_argument& fault) {
    Fail(fault.what());
  }

  // `form` shows what the line should look like.
  void RequireWords(size_t count, std::string_view form) const;
  int NumberAt(size_t word, std::string_view what, int least, int most) const;
  std::string_view From(size_t word) const;  // To the last word.

  size_t number = 0;
  std::vector<std::string_view> words{};
  std::string_view with_comment{};  // From the first word to the last character that is no space.
};

// A comment runs from a word that begins with #, or from //.
std::string_view WithoutComment(std::string_view line);

// It passes over blank lines and comments.
class Lines {
 public:
  // A line that begins with one of the `keywords` cannot be inside a block.
  Lines(std::string_view bytes, std::span<const std::string_view> keywords, Budget budget);
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;

  std::optional<Line> Next();

  // Nothing at the End of the block that `opening` began. `is_own` accepts a line as the block's
  // even if it looks like the start of something else.
  std::optional<Line> NextInBlock(const Line& opening, absl::FunctionRef<bool(const Line&)> is_own);

  size_t number() const { return number_; }  // Of the last line that was read.

 private:
  std::string text_;
  std::string_view rest_;
  std::span<const std::string_view> keywords_;
  Budget budget_;
  size_t number_ = 0;
};

// Fails if the line begins with a statement that only ksolve has.
void RefuseKsolveStatement(const Line& line);

const PieceSet& RequireSet(const Definition& puzzle, const Line& line, size_t word);

// What a block says of one set. Whichever way the file counts, numbers here are from 1.
struct SetRows {
  const PieceSet& set;
  std::vector<Piece> pieces;
  Line pieces_line;
  Line orientations_line;  // The same line, if there is no other.
};

// Reads to the End of the block, whose pieces are counted from `first_number`.
std::vector<SetRows> ReadSetRows(Lines& lines, const Line& opening, const Definition& puzzle,
                                 int first_number);

}  // namespace fanout::twisty::internal
