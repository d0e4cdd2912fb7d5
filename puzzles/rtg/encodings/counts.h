// Elements are interchangeable, so all that matters is how many pairs have their generator on floor
// g and their chip on floor c. Those counts are canonical with no sorting, a move is an addition,
// and a floor's safety is two mask tests. From the lowest bit:
//
//   | elevator | items at or below each floor but the top | count for each (g, c) |
//
// The middle fields follow from the counts, but cost nothing to keep, and make the bound cheap.
// Seven pairs on four floors take 2 + 3 * 4 + 16 * 3 = 62 bits. Floors count from 0 here.
#pragma once

#include <algorithm>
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
  // A byte for each item, with the first highest: its partner's floor, its kind and its direction.
  using MoveLabel = uint64_t;
  static constexpr bool kReversible = true;

  explicit Counts(const Facility& facility)
      : fields_(facility.floors, facility.start.pairs.size()),
        capacity_(facility.capacity),
        crossings_(facility) {
    for (int from = 0; from < floors(); ++from) {
      std::vector<Route>& routes = routes_.emplace_back();
      for (const int to : {from - 1, from + 1}) {
        if (to >= 0 && to < floors()) routes.push_back(MakeRoute(from, to));
      }
    }
  }

  State Encode(const Layout& layout) const {
    State state = Shifted<Word>(static_cast<uint64_t>(layout.elevator - 1), 0);
    for (const Pair pair : layout.pairs) state = state + OnePair(pair.generator - 1, pair.chip - 1);
    return state;
  }

  // Any pair of the right kind will do, so it takes the first.
  static Trip TripOf(MoveLabel label, Layout layout) {
    Trip trip;
    for (int shift = (BitsFor(label) - 1) / 8 * 8; shift >= 0; shift -= 8) {
      const uint64_t load = label >> shift;
      const bool is_chip = (load & kChip) != 0;
      const int partner = static_cast<int>(load % 16) + 1;
      const Pair kind = is_chip ? Pair{partner, layout.elevator} : Pair{layout.elevator, partner};
      const auto pair = std::ranges::find(layout.pairs, kind);
      trip.is_up = (load & kUp) != 0;
      (is_chip ? pair->chip : pair->generator) += trip.is_up ? 1 : -1;
      trip.items.push_back({static_cast<size_t>(pair - layout.pairs.begin()), is_chip});
    }
    std::ranges::sort(trip.items);
    return trip;
  }

  void Successors(const State& state, auto&& visit) const {
    const std::vector<Route>& routes = routes_[static_cast<size_t>(Elevator(state))];
    const unsigned generators_here = KindsAtHand(state, routes.front().loads.data());
    const unsigned chips_here = KindsAtHand(state, routes.front().loads.data() + floors());
    for (const Route& route : routes) {
      if (capacity_ == 2) {
        CarryOneOrTwo(state + route.ride, route, generators_here, chips_here, visit);
      } else {
        Carry(state + route.ride, route, 0, capacity_, 0, visit);
      }
    }
  }

  int LowerBound(const State& from, const State& to) const {
    int moves = 0;
    for (int floor = 0; floor + 1 < floors(); ++floor) {
      const int rise = int{Elevator(from) <= floor} - int{Elevator(to) <= floor};
      moves += crossings_.Least(ItemsUpTo(from, floor) - ItemsUpTo(to, floor), rise);
    }
    return moves;
  }

  int floors() const { return kFloors != 0 ? kFloors : fields_.floors; }
  const Crossings& crossings() const { return crossings_; }
  int Elevator(const State& state) const { return Field(state, 0, fields_.elevator_bits); }
  int ItemsUpTo(const State& state, int floor) const {
    return Field(state, fields_.Below(floor), fields_.below_bits);
  }
  int Pairs(const State& state, int generator, int chip) const {
    return Field(state, fields_.Count(generator, chip), fields_.count_bits);
  }
  bool HasGeneratorsOnTop(const State& state) const {
    return Overlap(state, routes_.back().front().origin.generators);
  }

 private:
  static constexpr unsigned kChip = 16;
  static constexpr unsigned kUp = 32;
  static constexpr unsigned kDown = 64;

  // One item of some kind of pair.
  struct Load {
    Word source;  // The mask of that kind's count.
    Word change;
    unsigned label;
  };

  static MoveLabel With(MoveLabel label, const Load& load) { return (label << 8) | load.label; }

  struct Hazards {
    bool Meet(const State& state) const {
      return Overlap(state, generators) && Overlap(state, lone_chips);
    }

    Word generators{};
    Word lone_chips{};
  };

  struct Route {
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

  static int Field(const State& state, int shift, int bits) {
    return static_cast<int>(BitsFrom(state, shift) & Ones(bits));
  }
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

  Route MakeRoute(int from, int to) const {
    const auto floor = [](int index) { return Shifted<Word>(static_cast<uint64_t>(index), 0); };
    Route route{static_cast<size_t>(from), static_cast<size_t>(to), floor(to) - floor(from),
                HazardsOn(from),           HazardsOn(to),           {}};
    const unsigned direction = to > from ? kUp : kDown;
    for (int chip = 0; chip < floors(); ++chip) {
      route.loads.push_back({CountMask(from, chip), OnePair(to, chip) - OnePair(from, chip),
                             direction | static_cast<unsigned>(chip)});
    }
    for (int generator = 0; generator < floors(); ++generator) {
      route.loads.push_back({CountMask(generator, from),
                             OnePair(generator, to) - OnePair(generator, from),
                             direction | kChip | static_cast<unsigned>(generator)});
    }
    return route;
  }

  // Visits each safe way to add up to `room` items, from load `first` on. Generators come first, so
  // a chip can follow its own.
  [[gnu::noinline]] void Carry(const State& state, const Route& route, size_t first, int room,
                               MoveLabel label, auto& visit) const {
    for (size_t i = first; i < route.loads.size(); ++i) {
      if (!Overlap(state, route.loads[i].source)) continue;
      const State next = state + route.loads[i].change;
      const MoveLabel loaded = With(label, route.loads[i]);
      if (route.IsSafe(next)) visit(next, loaded);
      if (room > 1) Carry(next, route, i, room - 1, loaded, visit);
    }
  }

  // The same moves for the usual elevator, without trying those that the rules forbid outright:
  // - A generator can ride with no chip but its own. Another chip would either be alone on this
  //   floor, where it would have fried, or arrive without its generator, and fry there.
  // - Chips leave no danger behind. They can go to a floor with no generators, or to their own.
  // - Where a chip is alone, there are no generators, and none can come unless that chip's does.
  void CarryOneOrTwo(const State& state, const Route& route, unsigned generators_here,
                     unsigned chips_here, auto& visit) const {
    const Load* const generators = route.loads.data();
    const Load* const chips = generators + floors();
    const auto visit_if_safe = [&](const State& next, MoveLabel label) {
      if (route.IsSafe(next)) visit(next, label);
    };

    const bool is_irradiated = Overlap(state, route.destination.generators);
    const unsigned safe_chips = is_irradiated ? chips_here & (1U << route.to) : chips_here;
    // A* tries the last move first, and a chip above its generator is in that generator's way. So
    // chips are the last choice on the way up, and the first on the way down.
    const bool is_up = route.to > route.from;
    if (is_up) OneOrTwo(state, chips, safe_chips, visit);

    if (!Overlap(state, route.destination.lone_chips)) {
      OneOrTwo(state, generators, generators_here, visit_if_safe);
      if (Overlap(state, generators[route.from].source)) {
        visit(state + generators[route.from].change + chips[route.to].change,
              With(generators[route.from].label, chips[route.to]));
      }
    } else if (Overlap(state, generators[route.to].source)) {
      const Load& first = generators[route.to];
      const State once = state + first.change;
      visit_if_safe(once, first.label);
      for (unsigned kinds = KindsAtHand(once, generators); kinds != 0; kinds &= kinds - 1) {
        const Load& second = generators[std::countr_zero(kinds)];
        visit_if_safe(once + second.change, With(first.label, second));
      }
    }
    if (!is_up) OneOrTwo(state, chips, safe_chips, visit);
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
      visit(once, first.label);
      if (Overlap(once, first.source)) visit(once + first.change, With(first.label, first));
      for (unsigned others = kinds; others != 0; others &= others - 1) {
        const Load& second = loads[std::countr_zero(others)];
        visit(once + second.change, With(first.label, second));
      }
    }
  }

  Fields fields_;
  int capacity_;
  Crossings crossings_;
  std::vector<std::vector<Route>> routes_;  // By the floor that they leave.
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
