// The digit form itself, with its pairs sorted: the encoding that most first attempts use.
#pragma once

#include <array>

#include "rtg/encodings/itemised.h"

namespace fanout::rtg::internal {

class Digits {
 public:
  using State = std::array<char, 32>;

  static size_t MostPairs(int /*floors*/) { return kMostPairs; }

  explicit Digits(const Facility& facility) : pairs_(facility.start.pairs.size()) {}

  static int Get(const State& state, size_t slot) { return state[slot] - '1'; }
  static void Set(State& state, size_t slot, int floor) {
    state[slot] = static_cast<char>('1' + floor);
  }

  State Canonical(State state) const {
    std::array<std::pair<char, char>, kMostPairs> pairs{};
    for (size_t i = 0; i < pairs_; ++i) pairs[i] = {state[(2 * i) + 1], state[(2 * i) + 2]};
    SortPairs(pairs, pairs_);
    for (size_t i = 0; i < pairs_; ++i) std::tie(state[(2 * i) + 1], state[(2 * i) + 2]) = pairs[i];
    return state;
  }

 private:
  static constexpr size_t kMostPairs = 15;

  size_t pairs_;
};

struct DigitsEntry {
  static constexpr std::string_view kName = "digits";

  static void With(const Facility& facility, auto use) { UseItemised<Digits>(facility, use); }
};

}  // namespace fanout::rtg::internal
