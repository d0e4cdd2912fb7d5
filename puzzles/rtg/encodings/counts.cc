// Elements are interchangeable, so all that matters is how many pairs have their generator on floor
// g and their chip on floor c. Those counts are canonical with no sorting, a move is an addition,
// and a floor's safety is two mask tests. From the lowest bit:
//
//   | elevator | items at or below each floor but the top | count for each (g, c) |
//
// The middle fields follow from the counts, but cost nothing to keep, and make the bound cheap.
// Seven pairs on four floors take 2 + 3 * 4 + 16 * 3 = 62 bits. Floors count from 0 here.
#include <array>
#include <bit>
#include <stdexcept>
#include <vector>

#include "common/encoded_solver.h"
#include "rtg/encodings/wide_word.h"
#include "rtg/solver.h"

namespace fanout::rtg::internal {
namespace {

int BitsFor(size_t largest) { return static_cast<int>(std::bit_width(largest)); }

struct Fields {
  Fields(int floor_count, size_t pairs)
      : floors(floor_count), elevator_bits(BitsFor(static_cast<size_t>(floors - 1))),
        below_bits(BitsFor(2 * pairs)), count_bits(BitsFor(pairs)) {}

  int Below(int floor) const { return elevator_bits + (floor * below_bits); }
  int Count(int generator, int chip) const { return Below(floors - 1) + (((generator * floors) + chip) * count_bits); }
  int TotalBits() const { return Count(floors, 0); }

  int floors;
  int elevator_bits;
  int below_bits;
  int count_bits;
};

constexpr uint64_t Ones(int bits) { return (uint64_t{1} << bits) - 1; }

template <typename Word>
class Counts {
 public:
  using State = Word;
  static constexpr bool kReversible = true;

  explicit Counts(const Facility& facility)
      : fields_(facility.floors, facility.start.pairs.size()), capacity_(facility.capacity), crossings_(facility) {
    for (int from = 0; from < fields_.floors; ++from) {
      std::vector<Trip>& trips = trips_.emplace_back();
      for (const int to : {from - 1, from + 1}) {
        if (to >= 0 && to < fields_.floors) trips.push_back(MakeTrip(from, to));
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
    for (int generator = 0; generator < fields_.floors; ++generator) {
      for (int chip = 0; chip < fields_.floors; ++chip) {
        const int count = Field(state, fields_.Count(generator, chip), fields_.count_bits);
        for (int i = 0; i < count; ++i) layout.pairs.push_back({generator + 1, chip + 1});
      }
    }
    return layout;
  }

  static const State& Canonical(const State& state) { return state; }

  void Moves(const State& state, auto&& visit) const {
    const std::vector<Trip>& trips = trips_[static_cast<size_t>(Elevator(state))];
    // Both trips list their loads in the same order, and at most a few of them are at hand.
    AtHand at_hand;
    for (size_t i = 0; i < trips.front().loads.size(); ++i) {
      at_hand.loads[at_hand.count] = static_cast<uint8_t>(i);
      at_hand.count += Overlap(state, trips.front().loads[i].source) ? 1U : 0U;
    }
    for (const Trip& trip : trips) {
      if (capacity_ == 2) {
        CarryOneOrTwo(state + trip.ride, trip, at_hand, visit);
      } else {
        Carry(state + trip.ride, trip, at_hand, 0, capacity_, visit);
      }
    }
  }

  int LowerBound(const State& from, const State& to) const {
    int moves = 0;
    for (int floor = 0; floor + 1 < fields_.floors; ++floor) {
      const auto below = [&](const State& state) { return Field(state, fields_.Below(floor), fields_.below_bits); };
      const int rise = int{Elevator(from) <= floor} - int{Elevator(to) <= floor};
      moves += crossings_.Least(below(from) - below(to), rise);
    }
    return moves;
  }

 private:
  // One item of some kind of pair, or both.
  struct Load {
    Word source;  // The mask of that kind's count.
    Word change;
    int items;
  };

  struct Hazards {
    bool Meet(const State& state) const { return int{Overlap(state, generators)} & int{Overlap(state, lone_chips)}; }

    Word generators{};
    Word lone_chips{};
  };

  struct Trip {
    // No other floor changes.
    bool IsSafe(const State& state) const { return (int{origin.Meet(state)} | int{destination.Meet(state)}) == 0; }

    Word ride;
    Hazards origin;
    Hazards destination;
    std::vector<Load> loads;
  };

  static constexpr size_t kMaxLoads = (2 * kMaxFloors) + 1;

  struct AtHand {
    std::array<uint8_t, kMaxLoads + 1> loads;
    size_t count = 0;
  };

  static int Field(const State& state, int shift, int bits) { return static_cast<int>(BitsFrom(state, shift) & Ones(bits)); }
  int Elevator(const State& state) const { return Field(state, 0, fields_.elevator_bits); }
  Word CountMask(int generator, int chip) const { return Shifted<Word>(Ones(fields_.count_bits), fields_.Count(generator, chip)); }

  Word OnePair(int generator, int chip) const {
    Word sum = Shifted<Word>(1, fields_.Count(generator, chip));
    for (int floor = 0; floor + 1 < fields_.floors; ++floor) {
      sum = sum + Shifted<Word>(uint64_t{generator <= floor} + uint64_t{chip <= floor}, fields_.Below(floor));
    }
    return sum;
  }

  Hazards HazardsOn(int floor) const {
    Hazards hazards;
    for (int other = 0; other < fields_.floors; ++other) {
      hazards.generators = hazards.generators + CountMask(floor, other);
      if (other != floor) hazards.lone_chips = hazards.lone_chips + CountMask(other, floor);
    }
    return hazards;
  }

  Trip MakeTrip(int from, int to) const {
    const auto floor = [](int index) { return Shifted<Word>(static_cast<uint64_t>(index), 0); };
    Trip trip{floor(to) - floor(from), HazardsOn(from), HazardsOn(to), {}};
    for (int other = 0; other < fields_.floors; ++other) {
      trip.loads.push_back({CountMask(from, other), OnePair(to, other) - OnePair(from, other), 1});
      trip.loads.push_back({CountMask(other, from), OnePair(other, to) - OnePair(other, from), 1});
    }
    trip.loads.push_back({CountMask(from, from), OnePair(to, to) - OnePair(from, from), 2});
    return trip;
  }

  // Visits each safe way to add loads from `first` on, up to `room` items.
  void Carry(const State& state, const Trip& trip, const AtHand& at_hand, size_t first, int room, auto& visit) const {
    for (size_t i = first; i < at_hand.count; ++i) {
      const Load& load = trip.loads[at_hand.loads[i]];
      if (load.items > room || !Overlap(state, load.source)) continue;
      const State next = state + load.change;
      if (trip.IsSafe(next)) visit(next);
      if (room > load.items) Carry(next, trip, at_hand, i, room - load.items, visit);
    }
  }

  // The same for the usual elevator. Safety is a coin toss to the branch predictor, so every
  // candidate is written down, and only the safe ones are stepped past.
  void CarryOneOrTwo(const State& state, const Trip& trip, const AtHand& at_hand, auto& visit) const {
    std::array<State, kMaxLoads*(kMaxLoads + 3) / 2> found;
    size_t count = 0;
    for (size_t i = 0; i < at_hand.count; ++i) {
      const Load& first = trip.loads[at_hand.loads[i]];
      const State once = state + first.change;
      found[count] = once;
      count += size_t{trip.IsSafe(once)};
      for (size_t j = i; j < at_hand.count; ++j) {
        const Load& second = trip.loads[at_hand.loads[j]];
        const State twice = once + second.change;
        found[count] = twice;
        count += size_t{first.items + second.items == 2} & size_t{Overlap(once, second.source)} & size_t{trip.IsSafe(twice)};
      }
    }
    for (size_t i = 0; i < count; ++i) visit(found[i]);
  }

  Fields fields_;
  int capacity_;
  Crossings crossings_;
  std::vector<std::vector<Trip>> trips_;  // By the floor that they leave.
};

template <typename Word>
std::unique_ptr<Solver> MakeWith(const Facility& facility) {
  return encoding::MakeSolver(Counts<Word>(facility), facility.start, {GoalOf(facility)});
}

}  // namespace

std::unique_ptr<Solver> MakeCounts(const Facility& facility) {
  constexpr int kMostBits = 512;
  const auto bits_for = [&](size_t pairs) { return Fields(facility.floors, pairs).TotalBits(); };
  const int bits = bits_for(facility.start.pairs.size());
  if (bits <= 64) return MakeWith<uint64_t>(facility);
  if (bits <= 128) return MakeWith<absl::uint128>(facility);
  if (bits <= kMostBits) return MakeWith<WideWord<kMostBits / 64>>(facility);
  size_t most = 1;
  while (bits_for(most + 1) <= kMostBits) ++most;
  throw std::length_error("at most " + std::to_string(most) + " pairs on " + std::to_string(facility.floors) + " floors");
}

}  // namespace fanout::rtg::internal
