// Reads stacks. Any distinct numbers are a stack, so a wrong way of reading one would seldom show.
// What could be read in two ways is therefore refused.
#include <algorithm>
#include <span>
#include <stdexcept>

#include <absl/strings/str_format.h>

#include "common/number_lines.h"
#include "common/permutation.h"
#include "common/text.h"
#include "fanout/pancake.h"

namespace fanout::pancake {
namespace {

using text::NumberLine;
using Lines = std::span<const NumberLine>;

// From 0 or from 1.
bool HasEverySize(const std::vector<int>& sizes) {
  return !permutation::FindFault(sizes, sizes.size(), 0) ||
         !permutation::FindFault(sizes, sizes.size(), 1);
}

class StackReader {
 public:
  StackReader(std::string_view text, std::optional<int> pancakes)
      : text_(text, {"stack", "pancakes", "sizes", "permutation", "state"}) {
    if (!pancakes) return;
    text::RequireRange("the number of pancakes", *pancakes, 1, kMaxPancakes);
    pancakes_ = static_cast<size_t>(*pancakes);
  }

  std::vector<Stack> ReadAll() const {
    Lines rest = text_.lines();
    if (rest.empty()) throw std::invalid_argument("there is no stack");
    if (IsNumberOfStacks(rest) || IsSizeOfAll(rest)) rest = rest.subspan(1);
    if (!pancakes_) RefuseOtherReadings(rest);
    std::vector<Stack> stacks;
    while (!rest.empty()) {
      if (IsSizeOfNext(rest)) rest = rest.subspan(1);
      const NumberLine& first = rest.front();
      stacks.push_back(StackOf(first, pancakes_ ? TakeSizes(rest) : TakeLine(rest)));
    }
    return stacks;
  }

 private:
  // One word is digits run together if they are every size, and otherwise one size.
  std::vector<int> SizesIn(const NumberLine& line) const {
    std::vector<int> sizes;
    if (line.words.size() == 1 &&
        pancakes_.value_or(line.words.front().size()) == line.words.front().size()) {
      for (const char digit : line.words.front()) sizes.push_back(digit - '0');
      if (sizes.size() <= 10 && text::ToNumber(line.words.front()) && HasEverySize(sizes))
        return sizes;
      sizes.clear();
    }
    for (const std::string& word : line.words) sizes.push_back(text_.NumberIn(line, word));
    return sizes;
  }

  bool IsSizeOfNext(Lines lines) const {
    const std::optional<int> size = text::LoneNumberIn(lines.front());
    if (!size || lines.size() < 2 || *size < 2 ||
        std::cmp_not_equal(*size, pancakes_.value_or(*size)))
      return false;
    return std::cmp_equal(SizesIn(lines[1]).size(), *size);
  }

  // Where stacks take several lines, only the number of sizes in all can tell.
  bool IsSizeOfAll(Lines lines) const {
    if (pancakes_.value_or(0) < 2 ||
        std::cmp_not_equal(text::LoneNumberIn(lines.front()).value_or(0), pancakes_.value_or(0)))
      return false;
    size_t sizes = 0;
    for (const NumberLine& line : lines.subspan(1)) sizes += line.words.size();
    return sizes > 0 && sizes % pancakes_.value_or(1) == 0 && lines[1].words.size() < pancakes_;
  }

  // As in a judge's input.
  bool IsNumberOfStacks(Lines lines) const {
    const std::optional<int> count = text::LoneNumberIn(lines.front());
    if (!count || pancakes_ == 1 || IsSizeOfNext(lines)) return false;
    size_t stacks = 0;
    for (Lines rest = lines.subspan(1); !rest.empty(); rest = rest.subspan(1), ++stacks) {
      if (IsSizeOfNext(rest)) rest = rest.subspan(1);
      if (SizesIn(rest.front()).size() < pancakes_.value_or(2)) return false;
    }
    return stacks > 0 && std::cmp_equal(stacks, *count);
  }

  // Only the number of pancakes could tell whether these have numbers that are not sizes.
  void RefuseOtherReadings(Lines lines) const {
    const auto refuse = [&](const std::string& doubt) {
      text_.Refuse(lines.front(), doubt + "; give the number of pancakes");
    };
    if (text_.has_other_columns()) refuse("if a column were empty, a size would pass for it");
    const std::vector<int> first = SizesIn(lines.front());
    const auto is_announced = [&](const NumberLine& line) {
      return std::cmp_equal(line.words.size(), first.back());
    };
    if (first.size() == 2 && first.back() > 2 && std::cmp_equal(first.front(), lines.size() - 1) &&
        first.front() > 0 && std::ranges::all_of(lines.subspan(1), is_announced)) {
      text_.Refuse(
          lines.front(),
          "this could be a stack, or say how many there are and how tall; if so, start it with #");
    }
    const auto has_length_first = [&](const NumberLine& line) {
      const std::vector<int> sizes = SizesIn(line);
      return sizes.size() > 2 && std::cmp_equal(sizes.front(), sizes.size() - 1) &&
             !HasEverySize(sizes);
    };
    if (std::ranges::all_of(lines, has_length_first))
      refuse("the first number could be a size, or say how many follow");
    RefuseUnmarkedNumbering(lines);
  }

  void RefuseUnmarkedNumbering(Lines lines) const {
    const std::optional<int> first = text::ToNumber(lines.front().words.front());
    if (lines.size() < 2 || !first || *first > 1) return;
    int expected = *first;
    bool has_every_size = true;
    for (const NumberLine& line : lines) {
      if (line.is_labelled || line.words.size() < 2 ||
          text::ToNumber(line.words.front()) != expected++)
        return;
      has_every_size = has_every_size && HasEverySize(SizesIn(line));
    }
    if (has_every_size) return;
    text_.Refuse(lines.front(),
                 "each line's first number could count the lines or be a size; give the number of "
                 "pancakes, or number the lines as in \"1:\"");
  }

  std::vector<int> TakeLine(Lines& lines) const {
    const NumberLine& line = lines.front();
    std::vector<int> sizes = SizesIn(line);
    lines = lines.subspan(1);
    if (line.row_lengths.size() > 1) {
      text_.Refuse(line,
                   "this could be one stack or several; give the number of pancakes, or put each "
                   "stack on a line of its own");
    }
    if (sizes.size() == 1 &&
        (sizes.front() > 9 || (sizes.front() != 1 && text_.lines().size() > 1))) {
      text_.Refuse(line,
                   text::Quoted(line.words.front()) +
                       " alone is neither the size of a stack on the next line, nor every size "
                       "run together; part the sizes by spaces, or give the number of pancakes");
    }
    return sizes;
  }

  // A stack of a known size may take several lines.
  std::vector<int> TakeSizes(Lines& lines) const {
    const NumberLine& first = lines.front();
    std::vector<int> sizes = SizesIn(first);
    if (sizes.size() == pancakes_.value_or(0) + 1 && HasItsNumber(first, sizes))
      sizes.erase(sizes.begin());
    for (lines = lines.subspan(1); sizes.size() < pancakes_ && !lines.empty();
         lines = lines.subspan(1)) {
      const std::vector<int> more = SizesIn(lines.front());
      if (lines.front().is_labelled || more.size() >= pancakes_) break;
      sizes.insert(sizes.end(), more.begin(), more.end());
    }
    if (sizes.size() != pancakes_) {
      text_.Refuse(first,
                   absl::StrFormat("the stack has %s, but there must be %d",
                                   text::Counted(sizes.size(), "size"), pancakes_.value_or(0)));
    }
    return sizes;
  }

  // Whether a first number too many counts the lines or the sizes, or is plainly no size.
  bool HasItsNumber(const NumberLine& line, const std::vector<int>& sizes) const {
    if (line.is_labelled) return false;
    const Lines all = text_.lines();
    const auto starts_with = [&](const NumberLine& other, int number) {
      return other.words.size() == sizes.size() && text::ToNumber(other.words.front()) == number;
    };
    const auto index = static_cast<size_t>(&line - all.data());
    const auto goes_up_by = [&](int step) {
      return (index > 0 && starts_with(all[index - 1], sizes.front() - step)) ||
             (index + 1 < all.size() && starts_with(all[index + 1], sizes.front() + step));
    };
    if (goes_up_by(1)) return true;
    if (HasEverySize(sizes)) return false;
    const bool is_length = std::cmp_equal(sizes.front(), sizes.size() - 1);
    if (sizes.front() == sizes.back()) return is_length && goes_up_by(0);
    return is_length || HasEverySize({sizes.begin() + 1, sizes.end()});
  }

  Stack StackOf(const NumberLine& line, const std::vector<int>& sizes) const {
    if (sizes.size() > size_t{kMaxPancakes}) {
      text_.Refuse(line, absl::StrFormat("the stack has %d pancakes, and the most is %d",
                                         sizes.size(), kMaxPancakes));
    }
    std::vector<int> sorted = sizes;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
      text_.Refuse(line,
                   "the sizes must all differ, but " + std::to_string(*twice) + " is repeated");
    }
    Stack stack;
    for (const int size : sizes)
      stack.push_back(1 +
                      static_cast<int>(std::ranges::lower_bound(sorted, size) - sorted.begin()));
    return stack;
  }

  text::NumberLines text_;
  std::optional<size_t> pancakes_;
};

}  // namespace

std::vector<Stack> ParseMany(std::string_view text, std::optional<int> pancakes) {
  return StackReader(text, pancakes).ReadAll();
}

Stack Parse(std::string_view text, int pancakes) {
  const std::vector<Stack> stacks = ParseMany(text, pancakes);
  if (stacks.size() == 1) return stacks.front();
  throw std::invalid_argument("there are " + std::to_string(stacks.size()) +
                              " stacks, but there must be one");
}

}  // namespace fanout::pancake
