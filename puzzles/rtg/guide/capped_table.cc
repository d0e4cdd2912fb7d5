#include "rtg/guide/capped_table.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <map>
#include <stdexcept>

#include "fanout/puzzle.h"

namespace fanout::rtg::internal {
namespace {

constexpr int kCapacity = 2;
constexpr uint32_t kAllLoads = ~uint32_t{0};
constexpr int16_t kNoPath = std::numeric_limits<int16_t>::max();

constexpr int GeneratorOf(size_t kind) { return static_cast<int>(kind) / CappedTable::kMostFloors; }
constexpr int ChipOf(size_t kind) { return static_cast<int>(kind) % CappedTable::kMostFloors; }
constexpr bool IsChipAbove(size_t kind) { return ChipOf(kind) > GeneratorOf(kind); }

// Each item takes two moves a floor: two items go up, and one comes back. A generator cannot reach
// or pass a floor with many lone chips, so in a crowd a chip above its generator must also come
// down one floor and go up again. Without those four moves, the bound would fall short by a sum
// that grows with the pairs.
constexpr int kDetour = 4;
int Price(size_t kind, int top) {
  return (2 * ((top - GeneratorOf(kind)) + (top - ChipOf(kind)))) +
         (IsChipAbove(kind) ? kDetour : 0);
}

// These caps are the smallest that work. If chips above their generators were capped at 4, a circle
// of moves would have a negative surcharge, and the table would never settle. If the other kinds
// were capped at 2, the bound would be too low for A* on about one large start in a hundred.
constexpr int kPlainCap = 3;
constexpr int Cap(size_t kind) { return IsChipAbove(kind) ? 5 : kPlainCap; }

constexpr uint64_t One(size_t kind) { return uint64_t{1} << (4 * kind); }
constexpr int CountOf(uint64_t counts, size_t kind) {
  return static_cast<int>((counts >> (4 * kind)) % 16);
}

constexpr bool HasGenerators(uint64_t counts, int floor) {
  return (counts & (0xFFFF * One(CappedTable::Kind(floor, 0)))) != 0;
}

constexpr bool IsSafe(uint64_t counts, int floor) {
  const uint64_t chips = 0x000F'000F'000F'000F * One(CappedTable::Kind(0, floor));
  const uint64_t lone_chips = chips - (0xF * One(CappedTable::Kind(floor, floor)));
  return !HasGenerators(counts, floor) || (counts & lone_chips) == 0;
}

// About how many more moves a state needs than if nothing could fry, but for a constant. A trip up
// with two items, or down with one, leaves it as it is.
constexpr int Waste(uint64_t counts, int elevator, int surcharge) {
  int waste = surcharge - (3 * elevator);
  for (size_t kind = 0; kind < CappedTable::kKinds; ++kind) {
    if (IsChipAbove(kind)) waste += kDetour * CountOf(counts, kind);
  }
  return waste;
}

}  // namespace

// The goal's count must be full, so that it is one capped state for any number of pairs.
bool CappedTable::Serves(const Facility& facility) {
  return facility.floors <= kMostFloors && facility.capacity == kCapacity &&
         facility.start.pairs.size() >= kPlainCap;
}

const CappedTable& CappedTable::For(int floors) {
  const auto once = []<int kFloors>() -> const CappedTable& {
    static const CappedTable kTable(kFloors);
    return kTable;
  };
  if (floors == 2) return once.operator()<2>();
  return floors == 3 ? once.operator()<3>() : once.operator()<kMostFloors>();
}

int CappedTable::Bound(int elevator, const PairCounts& counts) const {
  State capped{0, elevator};
  int price = 0;
  for (size_t kind = 0; kind < kKinds; ++kind) {
    capped.counts += One(kind) * static_cast<Packed>(std::min(counts[kind], Cap(kind)));
    price += prices_[kind] * counts[kind];
  }
  const int16_t surcharge = surcharges_[IndexOf(capped)];
  return surcharge == kNoPath ? kUnreachable : price + surcharge;
}

CappedTable::CappedTable(int floors) : floors_(floors) {
  for (size_t kind = 0; kind < kKinds; ++kind) prices_[kind] = Price(kind, floors - 1);
  LayOutBlocks();
  Fill();
}

void CappedTable::LayOutBlocks() {
  size_t size = 0;
  for (size_t irradiated = 0; irradiated < size_t{1} << floors_; ++irradiated) {
    const auto has_generators = [&](int floor) { return ((irradiated >> floor) & 1) != 0; };
    auto stride = static_cast<uint32_t>(floors_);  // The elevator's is 1.
    for (size_t kind = 0; kind < kKinds; ++kind) {
      const bool fries = ChipOf(kind) != GeneratorOf(kind) && has_generators(ChipOf(kind));
      if (!has_generators(GeneratorOf(kind)) || ChipOf(kind) >= floors_ || fries) continue;
      blocks_[irradiated].strides[kind] = stride;
      stride *= static_cast<uint32_t>(Cap(kind) + 1);
    }
    blocks_[irradiated].first = size;
    size += stride;
  }
  surcharges_.assign(size, kNoPath);
}

size_t CappedTable::IndexOf(State state) const {
  size_t irradiated = 0;
  for (int floor = 0; floor < kMostFloors; ++floor) {
    irradiated |= size_t{HasGenerators(state.counts, floor)} << floor;
  }
  const Block& block = blocks_[irradiated];
  size_t index = block.first + static_cast<size_t>(state.elevator);
  for (size_t kind = 0; kind < kKinds; ++kind) {
    index += block.strides[kind] * static_cast<size_t>(CountOf(state.counts, kind));
  }
  return index;
}

// A bit for each kind that has an item on this floor: its generator, or 16 bits higher its chip.
uint32_t CappedTable::LoadsOn(int floor, Packed counts) {
  uint32_t loads = 0;
  for (int partner = 0; partner < kMostFloors; ++partner) {
    loads |= uint32_t{CountOf(counts, Kind(floor, partner)) != 0} << Kind(floor, partner);
    loads |= uint32_t{CountOf(counts, Kind(partner, floor)) != 0}
             << (kKinds + Kind(partner, floor));
  }
  return loads;
}

// Visits each safe way to bring up to `kRoom` more of the loads from floor `from` to the
// elevator's. Generators come first, so a chip can follow its own.
template <int kRoom>
void CappedTable::Carry(State state, int from, uint32_t loads, int price_change,
                        auto& visit) const {
  for (loads &= LoadsOn(from, state.counts); loads != 0; loads &= loads - 1) {
    const auto load = static_cast<size_t>(std::countr_zero(loads));
    const size_t source = load % kKinds;
    const size_t target = load < kKinds ? Kind(state.elevator, ChipOf(source))
                                        : Kind(GeneratorOf(source), state.elevator);
    const int change = price_change + prices_[target] - prices_[source];
    const Packed arrived =
        state.counts + (CountOf(state.counts, target) < Cap(target) ? One(target) : 0);
    const auto go_on = [&](Packed counts) {
      const State next{counts, state.elevator};
      if (IsSafe(counts, from) && IsSafe(counts, next.elevator)) visit(next, change);
      if constexpr (kRoom > 1) Carry<kRoom - 1>(next, from, kAllLoads << load, change, visit);
    };
    go_on(arrived - One(source));
    if (CountOf(state.counts, source) == Cap(source)) go_on(arrived);
  }
}

// Backwards from the goal, since every move can be undone. Surcharges may be negative, so a state
// is taken up again whenever it gets cheaper, and any order gives the same table. But in order of
// Waste(), which few moves lower, hardly any state is taken up twice.
void CappedTable::Fill() {
  std::map<int, std::vector<State>> by_waste;
  const auto improve = [&](State state, int surcharge) {
    if (std::abs(surcharge) >= kNoPath) throw std::logic_error("RTG's table does not settle");
    int16_t& known = surcharges_[IndexOf(state)];
    if (surcharge >= known) return;
    known = static_cast<int16_t>(surcharge);
    by_waste[Waste(state.counts, state.elevator, surcharge)].push_back(state);
  };
  improve({One(Kind(floors_ - 1, floors_ - 1)) * kPlainCap, floors_ - 1}, 0);
  while (!by_waste.empty()) {
    const auto first = by_waste.extract(by_waste.begin());
    for (const State state : first.mapped()) {
      const int surcharge = surcharges_[IndexOf(state)];
      if (Waste(state.counts, state.elevator, surcharge) != first.key()) continue;
      const auto visit = [&](State before, int price_change) {
        improve(before, surcharge + 1 - price_change);
      };
      for (const int to : {state.elevator - 1, state.elevator + 1}) {
        if (to < 0 || to == floors_) continue;
        Carry<kCapacity>({state.counts, to}, state.elevator, kAllLoads, 0, visit);
      }
    }
  }
}

}  // namespace fanout::rtg::internal
