// The RTG elevator puzzle (Advent of Code 2016, day 11). docs/puzzles.md has its rules and formats.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/input_error.h"
#include "fanout/search_options.h"

namespace fanout::rtg {

inline constexpr int kMaxFloors = 9;
inline constexpr int kMaxCapacity = 8;
inline constexpr size_t kMaxPairs = 1000;
inline constexpr size_t kMaxInputBytes = size_t{4} << 20;

// The floors of an element's two items, from 1.
struct Pair {
  int generator = 1;
  int chip = 1;

  auto operator<=>(const Pair&) const = default;
};

struct Layout {
  int elevator = 1;
  std::vector<Pair> pairs{};

  auto operator<=>(const Layout&) const = default;
};

struct Facility {
  Layout start{};
  int floors = 4;    // 2 to 9.
  int capacity = 2;  // Of the elevator: 1 to 8 items.
};

struct Input {
  Facility facility{};
  std::vector<std::string> elements{};  // One name for each pair; none in the digit form.
  std::vector<std::string> notes{};     // On text that was skipped.
};

struct Item {
  size_t pair = 0;  // Its index in the layout.
  bool is_chip = false;

  auto operator<=>(const Item&) const = default;
};

struct Trip {
  bool is_up = true;
  std::vector<Item> items{};  // In ascending order.

  auto operator<=>(const Trip&) const = default;
};

// The path keeps the start's order of pairs.
struct Solution : PathResult<Layout> {
  bool unsafe_start = false;  // Why there is no path, if so.
  std::string encoding{};
  std::vector<Trip> trips{};  // trips[i] leads from path[i] to path[i + 1].
};

// Reads any of the text forms, or the digit form, and what the text states of the elevator and the
// number of floors. Throws InputError, or StoppedAtLimit at a limit.
Input Parse(std::string_view text, const Budget& budget = {});

// The digit form: the elevator's floor, then each generator's and its chip's.
std::string ToDigits(const Layout& layout);

// The pairs whose chips fry: those apart from their own generator, on a floor with another.
std::vector<size_t> FriedChips(const Layout& layout);

// Moves the elevator and the trip's items. It does not ask whether that is legal.
void MakeTrip(const Trip& trip, Layout& layout);

// Adds pairs on floor 1. Part 2 of the puzzle adds two.
Facility WithExtraPairs(Facility facility, int pairs);

// The state encodings that Solve() takes. They differ only in speed and in what they can hold.
std::vector<std::string> Encodings();

// These throw std::invalid_argument if the facility is impossible, or too large for the encoding.
// With no encoding, they take the fastest.
void Check(const Facility& facility, std::string_view encoding = "");
Solution Solve(const Facility& facility, const SearchOptions& options = {},
               std::string_view encoding = "");

// Solve(), which also shows each shortest solution to `visit` for as long as that returns true. To
// list solutions or to count them, elements must be told apart. The `counts` encoding does not, so
// the default is then `pairs`.
Solution ListSolutions(const Facility& facility, const std::function<bool(const Solution&)>& visit,
                       const SearchOptions& options = {}, std::string_view encoding = "");

// Either of those, but each solution has only its trips, and its path is empty. With a thousand
// pairs, the path takes 96 MB, and the search a sixth of that.
Solution FindTrips(const Facility& facility, const SearchOptions& options = {},
                   std::string_view encoding = "",
                   const std::function<bool(const Solution&)>& visit = {});

}  // namespace fanout::rtg
