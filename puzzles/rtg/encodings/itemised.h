// The rules, for encodings that store each item's floor. A Code says how they are stored:
//
//   using State = ...;
//   int Get(State, size_t slot) const;             Slot 0 is the elevator; then each generator
//   void Set(State&, size_t slot, int floor) const;   and its chip. Floors count from 0.
//   State Canonical(State) const;                  If the Code uses symmetry.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "common/encoding.h"
#include "rtg/rules.h"

namespace fanout::rtg::internal {

template <typename Code>
class Itemised : public Code {
 public:
  using State = typename Code::State;
  using Items = uint64_t;  // Even bits are generators; above each is its chip.
  struct MoveLabel {
    int to;
    Items load;
  };
  static constexpr bool kReversible = true;

  explicit Itemised(const Facility& facility)
      : Code(facility),
        items_(2 * facility.start.pairs.size()),
        floors_(facility.floors),
        capacity_(facility.capacity),
        crossings_(facility) {}

  State Encode(const Layout& layout) const {
    State state{};
    size_t slot = 0;
    Code::Set(state, slot++, layout.elevator - 1);
    for (const Pair pair : layout.pairs) {
      Code::Set(state, slot++, pair.generator - 1);
      Code::Set(state, slot++, pair.chip - 1);
    }
    return state;
  }

  static Trip TripOf(MoveLabel label, const Layout& before) {
    Trip trip{.is_up = label.to >= before.elevator};
    for (Items rest = label.load; rest != 0; rest &= rest - 1) {
      const auto item = static_cast<size_t>(std::countr_zero(rest));
      trip.items.push_back({item / 2, item % 2 == 1});
    }
    return trip;
  }

  void Successors(State state, auto&& visit) const {
    const auto contents = ContentsOf(state);
    const int from = Code::Get(state, 0);
    const Items origin = contents[static_cast<size_t>(from)];
    for (const int to : {from - 1, from + 1}) {
      if (to < 0 || to == floors_) continue;
      Code::Set(state, 0, to);
      Carry(state, {origin, contents[static_cast<size_t>(to)], origin, 0, to, capacity_}, visit);
    }
  }

  int LowerBound(const State& from, const State& to) const {
    std::array<int, kMaxFloors> leaving{};
    for (size_t slot = 1; slot <= items_; ++slot) {
      ++leaving[static_cast<size_t>(Code::Get(from, slot))];
      --leaving[static_cast<size_t>(Code::Get(to, slot))];
    }
    int moves = 0;
    int items = 0;
    for (int floor = 0; floor + 1 < floors_; ++floor) {
      items += leaving[static_cast<size_t>(floor)];
      moves += crossings_.Least(items,
                                int{Code::Get(from, 0) <= floor} - int{Code::Get(to, 0) <= floor});
    }
    return moves;
  }

 private:
  static constexpr Items kGenerators = 0x5555555555555555;

  struct Loading {
    Items origin;
    Items destination;
    Items choices;  // Items that may still be added to the load.
    Items load;
    int to;
    int room;
  };

  static bool IsSafe(Items floor) {
    return (floor & kGenerators) == 0 || ((floor >> 1) & ~floor & kGenerators) == 0;
  }

  // Without this, a large elevator tries billions of loads between two that are safe.
  // - What is no longer a choice stays at the origin. Choices are passed in order, so a chip that
  //   stays has no generator among them; if it fries beside what stays, it fries whatever is added.
  // - What is at the destination stays too, and only its own generator can save a chip there.
  static bool MayBecomeSafe(const Loading& trip) {
    const Items may_be_saved = (trip.choices & kGenerators) << 1;
    return IsSafe(trip.origin & ~trip.choices) && IsSafe(trip.destination & ~may_be_saved);
  }

  std::array<Items, kMaxFloors> ContentsOf(const State& state) const {
    std::array<Items, kMaxFloors> contents{};
    for (size_t item = 0; item < items_; ++item) {
      contents[static_cast<size_t>(Code::Get(state, item + 1))] |= Items{1} << item;
    }
    return contents;
  }

  void Carry(const State& state, const Loading& trip, auto& visit) const {
    for (Items rest = trip.choices; rest != 0;) {
      const auto index = static_cast<size_t>(std::countr_zero(rest));
      const Items item = Items{1} << index;
      rest ^= item;
      const Loading loaded{
          trip.origin ^ item, trip.destination ^ item, rest, trip.load | item, trip.to,
          trip.room - 1};
      State next = state;
      Code::Set(next, index + 1, trip.to);
      if (IsSafe(loaded.origin) && IsSafe(loaded.destination))
        visit(next, MoveLabel{trip.to, loaded.load});
      if (loaded.room > 0 && MayBecomeSafe(loaded)) Carry(next, loaded, visit);
    }
  }

  size_t items_;
  int floors_;
  int capacity_;
  Crossings crossings_;
};

// The code says how many pairs it holds with `static size_t MostPairs(int floors)`, at most 32.
template <typename Code>
void UseItemised(const Facility& facility, auto use) {
  const size_t most = Code::MostPairs(facility.floors);
  if (facility.start.pairs.size() > most) {
    throw encoding::TooLarge("at most " + std::to_string(most) + " pairs on " +
                             std::to_string(facility.floors) + " floors");
  }
  use(Itemised<Code>(facility), facility.start, std::vector{GoalOf(facility)});
}

// Nearly sorted already, since a move changes few pairs: the best case of an insertion sort.
template <typename Key, size_t kSize>
void SortPairs(std::array<Key, kSize>& keys, size_t count) {
  for (size_t i = 1; i < count; ++i) {
    const Key key = keys[i];
    size_t place = i;
    for (; place > 0 && key < keys[place - 1]; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

}  // namespace fanout::rtg::internal
