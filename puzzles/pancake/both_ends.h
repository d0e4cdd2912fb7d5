// Sorts a stack from both ends of the solution at once.
//
// A stack is a permutation, and the flips that sort its inverse are its own in reverse order. So
// flipping the inverse settles the *last* flip that is still open, as flipping the stack settles
// the first. Each state works at just one end, the one with fewer good flips. That loses nothing:
// every solution has a first flip and a last, so it is exactly one path here, of the same length.
//
// A *gap* is a pair of neighbours whose sizes are not next to each other, with the plate as the
// largest pancake. A flip parts just one pair, so each gap costs a flip (Helmert, SoCS 2010). The
// inverse has as many gaps. If at either end no flip closes one, a solution takes a flip more.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "fanout/pancake.h"

namespace fanout::pancake::internal {

// A row has room for the plate too, and is whole vectors of 16 bytes.
template <size_t kRoom>
class BothEnds {
 public:
  using Row = std::array<uint8_t, kRoom>;

  struct State {
    bool operator==(const State& other) const { return rows[0] == other.rows[0]; }
    bool operator<(const State& other) const { return rows[0] < other.rows[0]; }

    std::array<Row, 2> rows;            // The stack and its inverse, counted from 0.
    std::array<uint8_t, 2> last_flips;  // At each end. To repeat one would undo it.
    uint8_t end;                        // At which to go on.
    uint8_t gaps;
    int bound;
  };

  struct MoveLabel {
    size_t end;
    size_t flip;
  };

  // With more gaps left than `gaps_to_waste_at`, only the flips that close one are moves.
  explicit BothEnds(size_t count, int gaps_to_waste_at = kMaxPancakes)
      : count_(count), gaps_to_waste_at_(gaps_to_waste_at) {}

  // Earlier searches may have proved more of this stack than its bound says.
  State StateOf(const Stack& stack, int flips_at_least = 0) const {
    State state{};
    auto& [sizes, places] = state.rows;
    for (Row& row : state.rows) row.fill(255);  // So that no flip changes what is past the plate.
    for (size_t place = 0; place <= count_; ++place) {
      sizes[place] =
          static_cast<uint8_t>(place < count_ ? static_cast<size_t>(stack[place] - 1) : place);
      places[sizes[place]] = static_cast<uint8_t>(place);
      if (place > 0 && IsGap(sizes[place - 1], sizes[place])) ++state.gaps;
    }
    const Outlook outlook = OutlookAfter(state, {0, 1}, state.gaps);  // That flip changes nothing.
    state.end = outlook.end;
    state.bound = std::max(outlook.bound, flips_at_least);
    return state;
  }

  static std::vector<int> FlipsOf(const std::vector<MoveLabel>& labels) {
    std::vector<int> flips(labels.size());
    auto first = flips.begin();
    auto last = flips.end();
    for (const auto [end, flip] : labels) *(end == 0 ? first++ : --last) = static_cast<int>(flip);
    return flips;
  }

  uint64_t Hash(const State& state) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(state.rows[0].data()), count_});
  }

  static int GoalBound(const State& state) { return state.bound; }

  void Successors(const State& state, auto&& visit) const {
    VisitFlips(state, kUnreachable, 0, visit);
  }

  void SuccessorsWithin(const State& state, int budget, auto&& visit) const {
    VisitFlips(state, budget, state.last_flips[state.end], visit);
  }

 private:
  struct Outlook {
    int bound;
    uint8_t end;
  };

  static bool IsGap(size_t size, size_t other) { return size + 1 != other && other + 1 != size; }

  // Where a flip takes a place.
  static size_t Flipped(size_t place, size_t flip) {
    return place < flip ? flip - 1 - place : place;
  }

  // A flip closes a gap if it lays the top pancake on one of the next size, from which it parts a
  // stranger. So there are at most two. Returns them, with 0 for each that there is not.
  static std::array<size_t, 2> ClosingFlips(auto size_at, auto place_of) {
    const size_t top = size_at(0);
    const auto onto = [&](size_t size) {
      const size_t place = place_of(size);
      return IsGap(size_at(place - 1), size) ? place : 0;
    };
    return {top > 0 ? onto(top - 1) : 0, onto(top + 1)};
  }

  // It reads the rows through the flip, since most flips turn out not to be worth making.
  [[gnu::always_inline]] static Outlook OutlookAfter(const State& state, MoveLabel move, int gaps) {
    const auto in_flipped = [&](size_t place) -> size_t {
      return state.rows[move.end][Flipped(place, move.flip)];
    };
    const auto in_other = [&](size_t size) {
      return Flipped(state.rows[1 - move.end][size], move.flip);
    };
    const auto count = [](std::array<size_t, 2> flips) {
      return int{flips[0] != 0} + int{flips[1] != 0};
    };
    const int here = count(ClosingFlips(in_flipped, in_other));
    const int there = count(ClosingFlips(in_other, in_flipped));
    return {gaps + int{gaps > 0 && std::min(here, there) == 0},
            static_cast<uint8_t>((move.end == 0 ? here <= there : there <= here) ? 0 : 1)};
  }

  // Eight at a time. The last eight may overlap those before.
  static void ReverseTop(const Row& from, size_t flip, Row& to) {
    const auto reverse_eight = [&](size_t place) {
      uint64_t word = 0;
      std::memcpy(&word, &from[flip - 8 - place], 8);
      word = __builtin_bswap64(word);
      std::memcpy(&to[place], &word, 8);
    };
    if (flip < 8) {
      std::reverse_copy(from.begin(), from.begin() + flip, to.begin());
      return;
    }
    for (size_t place = 0; place + 8 < flip; place += 8) reverse_eight(place);
    reverse_eight(flip - 8);
  }

  static State After(const State& state, MoveLabel move, int gaps, Outlook outlook) {
    State next = state;
    ReverseTop(state.rows[move.end], move.flip, next.rows[move.end]);
    const auto last = static_cast<uint8_t>(move.flip - 1);
    for (uint8_t& place : next.rows[1 - move.end]) {
      place = place <= last ? static_cast<uint8_t>(last - place) : place;
    }
    next.last_flips[move.end] = static_cast<uint8_t>(move.flip);
    next.end = outlook.end;
    next.gaps = static_cast<uint8_t>(gaps);
    next.bound = outlook.bound;
    return next;
  }

  void VisitFlips(const State& state, int budget, size_t spared, auto& visit) const {
    const Row& sizes = state.rows[state.end];
    const Row& places = state.rows[1 - state.end];
    const auto offer = [&](size_t flip, int gaps) {
      const MoveLabel move{state.end, flip};
      const Outlook outlook = OutlookAfter(state, move, gaps);
      if (outlook.bound < budget) visit(After(state, move, gaps, outlook), move);
    };
    for (const size_t flip : ClosingFlips([&](size_t place) -> size_t { return sizes[place]; },
                                          [&](size_t size) -> size_t { return places[size]; })) {
      if (flip != 0 && flip != spared) offer(flip, state.gaps - 1);
    }
    if (state.gaps >= budget || state.gaps > gaps_to_waste_at_) return;
    for (size_t flip = 2; flip <= count_; ++flip) {
      const int gaps =
          state.gaps + int{IsGap(sizes[0], sizes[flip])} - int{IsGap(sizes[flip - 1], sizes[flip])};
      if (gaps >= state.gaps && gaps < budget && flip != spared) offer(flip, gaps);
    }
  }

  size_t count_;
  int gaps_to_waste_at_;
};

}  // namespace fanout::pancake::internal
