// Elements are interchangeable, so all that matters is how many pairs have their generator on floor
// g and their chip on floor c. Those counts are canonical with no sorting, a move is an addition,
// and a floor's safety is two mask tests. From the lowest bit:
//
//   | elevator | items at or below each floor but the top | count for each (g, c) |
//
// The middle fields follow from the counts, but cost nothing to keep, and make the bound cheap.
// Seven pairs on four floors take 2 + 3 * 4 + 16 * 3 = 62 bits. Floors count from 0 here.
#pragma once

#include <bit>
#include <vector>

#include "common/encoding.h"
#include "rtg/encodings/wide_word.h"
#include "rtg/rules.h"

namespace fanout::rtg::internal {

inline int BitsFor(size_t largest) { return static_cast<int>(std::bit_width(largest)); }

struct Fields {
  Fields(int floor_count, size_t pairs)
      : floors(floor_count),
        elevator_bits(BitsFor(static_cast<size_t>(floors - 1))),
        below_bits(BitsFor(2 * pairs)),
        count_bits(BitsFor(pairs)) {}

  int Below(int floor) const { return elevator_bits + (floor * below_bits); }
  int Count(int generator, int chip) const {
    return Below(floors - 1) + (((generator * floors) + chip) * count_bits);
  }
  int TotalBits() const { return Count(floors, 0); }

  int floors;
  int elevator_bits;
  int below_bits;
  int count_bits;
};

constexpr uint64_t Ones(int bits) { return (uint64_t{1} << bits) - 1; }

// With `kFloors` fixed, the loops over floors unroll; 0 stands for any number.
template <typename Word, int kFloors = 0>
class Counts {
 public:
  using State = Word;
  static constexpr bool kReversible = true;

  explicit Counts(const Facility& facility)
      : fields_(facility.floors, facility.start.pairs.size()),
        capacity_(facility.capacity),
        crossings_(facility) {
    for (int from = 0; from < floors(); ++from) {
      std::vector<Trip>& trips = trips_.emplace_back();
      for (const int to : {from - 1, from + 1}) {
        if (to >= 0 && to < floors()) trips.push_back(MakeTrip(from, to));
      }
    }
  }

  State Encode(const Layout& layout) const {
    State state = Shifted<Word>(static_cast<uint64_t>(layout.elevator - 1), 0);
    for (const Pair pair : layout.pairs) state = state + OnePair(pair.generator - 1, pair.chip - 1);
    return state;
  }

  Layout Decode(const State& state) const {
    Layout layout{.elevator = Elevator(state) + 1};
    for (int generator = 0; generator < floors(); ++generator) {
      for (int chip = 0; chip < floors(); ++chip) {
        const int count = Field(state, fields_.Count(generator, chip), fields_.count_bits);
        for (int i = 0; i < count; ++i) layout.pairs.push_back({generator + 1, chip + 1});
      }
    }
    return layout;
  }

  static State Canonical(const State& state) { return state; }

  void Moves(const State& state, auto&& visit) const {
    const std::vector<Trip>& trips = trips_[static_cast<size_t>(Elevator(state))];
    const unsigned generators_here = KindsAtHand(state, trips.front().loads.data());
    const unsigned chips_here = KindsAtHand(state, trips.front().loads.data() + floors());
    for (const Trip& trip : trips) {
      if (capacity_ == 2) {
        CarryOneOrTwo(state + trip.ride, trip, generators_here, chips_here, visit);
      } else {
        Carry(state + trip.ride, trip, 0, capacity_, visit);
      }
    }
  }

  int LowerBound(const State& from, const State& to) const {
    int moves = 0;
    for (int floor = 0; floor + 1 < floors(); ++floor) {
      const auto below = [&](const State& state) {
        return Field(state, fields_.Below(floor), fields_.below_bits);
      };
      const int rise = int{Elevator(from) <= floor} - int{Elevator(to) <= floor};
      moves += crossings_.Least(below(from) - below(to), rise);
    }
    return moves;
  }

 private:
  // One item of some kind of pair.
  struct Load {
    Word source;  // The mask of that kind's count.
    Word change;
  };

  struct Hazards {
    bool Meet(const State& state) const {
      return Overlap(state, generators) && Overlap(state, lone_chips);
    }

    Word generators{};
    Word lone_chips{};
  };

  struct Trip {
    // No other floor changes.
    bool IsSafe(const State& state) const {
      return !origin.Meet(state) && !destination.Meet(state);
    }

    size_t from;
    size_t to;
    Word ride;
    Hazards origin;
    Hazards destination;
    // The generators, by their chip's floor; then the chips, by their generator's floor.
    std::vector<Load> loads;
  };

  int floors() const { return kFloors != 0 ? kFloors : fields_.floors; }

  static int Field(const State& state, int shift, int bits) {
    return static_cast<int>(BitsFrom(state, shift) & Ones(bits));
  }
  int Elevator(const State& state) const { return Field(state, 0, fields_.elevator_bits); }
  Word CountMask(int generator, int chip) const {
    return Shifted<Word>(Ones(fields_.count_bits), fields_.Count(generator, chip));
  }

  Word OnePair(int generator, int chip) const {
    Word sum = Shifted<Word>(1, fields_.Count(generator, chip));
    for (int floor = 0; floor + 1 < floors(); ++floor) {
      sum = sum + Shifted<Word>(uint64_t{generator <= floor} + uint64_t{chip <= floor},
                                fields_.Below(floor));
    }
    return sum;
  }

  Hazards HazardsOn(int floor) const {
    Hazards hazards;
    for (int other = 0; other < floors(); ++other) {
      hazards.generators = hazards.generators + CountMask(floor, other);
      if (other != floor) hazards.lone_chips = hazards.lone_chips + CountMask(other, floor);
    }
    return hazards;
  }

  Trip MakeTrip(int from, int to) const {
    const auto floor = [](int index) { return Shifted<Word>(static_cast<uint64_t>(index), 0); };
    Trip trip{static_cast<size_t>(from), static_cast<size_t>(to), floor(to) - floor(from),
              HazardsOn(from),           HazardsOn(to),           {}};
    for (int chip = 0; chip < floors(); ++chip) {
      trip.loads.push_back({CountMask(from, chip), OnePair(to, chip) - OnePair(from, chip)});
    }
    for (int generator = 0; generator < floors(); ++generator) {
      trip.loads.push_back(
          {CountMask(generator, from), OnePair(generator, to) - OnePair(generator, from)});
    }
    return trip;
  }

  // Visits each safe way to add up to `room` items, from load `first` on. Generators come first, so
  // a chip can follow its own.
  [[gnu::noinline]] void Carry(const State& state, const Trip& trip, size_t first, int room,
                               auto& visit) const {
    for (size_t i = first; i < trip.loads.size(); ++i) {
      if (!Overlap(state, trip.loads[i].source)) continue;
      const State next = state + trip.loads[i].change;
      if (trip.IsSafe(next)) visit(next);
      if (room > 1) Carry(next, trip, i, room - 1, visit);
    }
  }

  // The same moves for the usual elevator, without trying those that the rules forbid outright:
  // - A generator can ride with no chip but its own. Another chip would either be alone on this
  //   floor, where it would have fried, or arrive without its generator, and fry there.
  // - Chips leave no danger behind. They can go to a floor with no generators, or to their own.
  // - Where a chip is alone, there are no generators, and none can come unless that chip's does.
  void CarryOneOrTwo(const State& state, const Trip& trip, unsigned generators_here,
                     unsigned chips_here, auto& visit) const {
    const Load* const generators = trip.loads.data();
    const Load* const chips = generators + floors();
    const auto visit_if_safe = [&](const State& next) {
      if (trip.IsSafe(next)) visit(next);
    };

    const bool is_irradiated = Overlap(state, trip.destination.generators);
    OneOrTwo(state, chips, is_irradiated ? chips_here & (1U << trip.to) : chips_here, visit);

    if (!Overlap(state, trip.destination.lone_chips)) {
      OneOrTwo(state, generators, generators_here, visit_if_safe);
      if (Overlap(state, generators[trip.from].source)) {
        visit(state + generators[trip.from].change + chips[trip.to].change);
      }
    } else if (Overlap(state, generators[trip.to].source)) {
      const State once = state + generators[trip.to].change;
      visit_if_safe(once);
      for (unsigned kinds = KindsAtHand(once, generators); kinds != 0; kinds &= kinds - 1) {
        visit_if_safe(once + generators[std::countr_zero(kinds)].change);
      }
    }
  }

  // A bit for each floor's load that can be taken.
  unsigned KindsAtHand(const State& state, const Load* loads) const {
    unsigned kinds = 0;
    for (int floor = 0; floor < floors(); ++floor) {
      kinds |= unsigned{Overlap(state, loads[floor].source)} << floor;
    }
    return kinds;
  }

  static void OneOrTwo(const State& state, const Load* loads, unsigned kinds, auto& visit) {
    while (kinds != 0) {
      const Load& first = loads[std::countr_zero(kinds)];
      kinds &= kinds - 1;
      const State once = state + first.change;
      visit(once);
      if (Overlap(once, first.source)) visit(once + first.change);
      for (unsigned others = kinds; others != 0; others &= others - 1) {
        visit(once + loads[std::countr_zero(others)].change);
      }
    }
  }

  Fields fields_;
  int capacity_;
  Crossings crossings_;
  std::vector<std::vector<Trip>> trips_;  // By the floor that they leave.
};

struct CountsEntry {
  static constexpr std::string_view kName = "counts";

  static void With(const Facility& facility, auto use) {
    constexpr int kMostBits = 512;
    const auto bits_for = [&](size_t pairs) { return Fields(facility.floors, pairs).TotalBits(); };
    const int bits = bits_for(facility.start.pairs.size());
    const std::vector<Layout> goals{GoalOf(facility)};
    if (bits <= 64 && facility.floors == 4)
      return use(Counts<uint64_t, 4>(facility), facility.start, goals);
    if (bits <= 128) return use(Counts<absl::uint128>(facility), facility.start, goals);
    if (bits <= kMostBits)
      return use(Counts<WideWord<kMostBits / 64>>(facility), facility.start, goals);
    size_t most = 1;
    while (bits_for(most + 1) <= kMostBits) ++most;
    throw encoding::TooLarge("at most " + std::to_string(most) + " pairs on " +
                             std::to_string(facility.floors) + " floors");
  }
};

}  // namespace fanout::rtg::internal
