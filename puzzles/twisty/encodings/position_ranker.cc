#include "twisty/encodings/position_ranker.h"

#include <algorithm>
#include <numeric>

#include "fanout/puzzle.h"

namespace fanout::twisty::internal {
namespace {

// Pieces that a view takes to be alike.
struct PieceClass {
  bool has_no_twist;
  size_t count;
  std::vector<uint8_t> kinds;

  auto operator<=>(const PieceClass&) const = default;
};

std::vector<PieceClass> ClassesIn(const Orbit& orbit, const OrbitView& view) {
  std::vector<PieceClass> classes{{false, 0, {}}, {true, 0, {}}};  // For the untracked.
  for (size_t kind = 0; kind < orbit.counts.size(); ++kind) {
    const bool has_no_twist = kind >= orbit.twisted_kinds;
    PieceClass& own = view.is_tracked[kind] ? classes.emplace_back(PieceClass{has_no_twist, 0, {}})
                                            : classes[has_no_twist || !view.has_all_twists ? 1 : 0];
    own.count += orbit.counts[kind];
    own.kinds.push_back(static_cast<uint8_t>(kind));
  }
  std::erase_if(classes, [](const PieceClass& own) { return own.count == 0; });
  std::ranges::sort(classes);
  return classes;
}

// The 120 orders of the first group nearly fill a block, and a table of all that can be done to the
// 720 orders of another is still small.
std::vector<std::vector<PieceClass>> GroupsOf(const std::vector<PieceClass>& classes) {
  constexpr size_t kSlotsInFirst = 5;
  constexpr size_t kSlotsInOthers = 6;
  std::vector<std::vector<PieceClass>> groups;
  size_t slots = 0;
  for (const PieceClass& own : classes) {
    slots += own.count;
    if (groups.empty() || slots > (groups.size() == 1 ? kSlotsInFirst : kSlotsInOthers) ||
        groups.back().back().has_no_twist != own.has_no_twist) {
      groups.emplace_back();
      slots = own.count;
    }
    groups.back().push_back(own);
  }
  return groups;
}

uint64_t CappedPower(int base, size_t exponent) {
  uint64_t power = 1;
  while (exponent-- > 0) power = CappedProduct(power, static_cast<uint64_t>(base));
  return power;
}

uint64_t MostActionsOn(const Factor& factor, const Arrangements& layouts, size_t moves) {
  if (factor.slots == layouts.slots()) return moves;
  uint64_t all = CappedPower(factor.twists, factor.slots);
  for (size_t slots = factor.slots; slots > 1; --slots) all = CappedProduct(all, slots);
  return std::min(all, CappedProduct(layouts.count(), moves));
}

NumberedOrbit NumberOrbit(const Model& model, const OrbitView& view) {
  const Orbit& orbit = model.orbits[view.orbit];
  NumberedOrbit numbered{.first = orbit.first};
  numbered.seat_of_kind.resize(orbit.counts.size());
  std::vector<size_t> group_sizes;
  Factor twists{.has_group = {}, .twists = orbit.twists};
  for (const std::vector<PieceClass>& classes : GroupsOf(ClassesIn(orbit, view))) {
    const size_t group = group_sizes.size();
    std::vector<uint8_t>& kinds = numbered.kind_in_seat.emplace_back();
    std::vector<size_t> counts;
    for (const PieceClass& own : classes) {
      for (const uint8_t kind : own.kinds)
        numbered.seat_of_kind[kind] = {static_cast<uint8_t>(group),
                                       static_cast<uint8_t>(kinds.size())};
      kinds.push_back(own.kinds.front());
      counts.push_back(own.count);
    }
    Factor order{.has_group = {}, .orders = Arrangements(counts)};
    order.has_group.set(group);
    order.size = order.orders.count();
    group_sizes.push_back(order.slots = order.orders.slots());
    if (order.size > 1) numbered.factors.push_back(order);
    if (classes.front().has_no_twist) continue;
    twists.has_group.set(group);
    twists.slots += order.slots;
  }
  if (twists.slots == orbit.size && orbit.keeps_twist_sum)
    twists.twist_sum = orbit.TwistSum(model.solved);
  twists.size = CappedPower(orbit.twists, twists.slots - (twists.twist_sum ? 1 : 0));
  if (twists.slots > 0) numbered.factors.push_back(twists);
  numbered.layouts = Arrangements(group_sizes);
  for (Factor& factor : numbered.factors)
    factor.most_actions = MostActionsOn(factor, numbered.layouts, model.moves.size());
  return numbered;
}

}  // namespace

Pattern WholePattern(const Model& model) {
  Pattern pattern;
  for (size_t orbit = 0; orbit < model.orbits.size(); ++orbit)
    pattern.push_back({orbit, std::bitset<kMostInSet>().set(), true});
  return pattern;
}

// With a known sum, the first twist follows from the others.
uint64_t Factor::Rank(const uint8_t* values) const {
  if (twists == 1) return orders.Rank(values);
  uint64_t rank = 0;
  for (size_t slot = twist_sum ? 1 : 0; slot < slots; ++slot)
    rank = (rank * static_cast<uint64_t>(twists)) + values[slot];
  return rank;
}

void Factor::Unrank(uint64_t rank, uint8_t* values) const {
  if (twists == 1) return orders.Unrank(rank, values);
  for (size_t slot = slots; slot-- > 0; rank /= static_cast<uint64_t>(twists))
    values[slot] = static_cast<uint8_t>(rank % static_cast<uint64_t>(twists));
  if (!twist_sum) return;
  const int lacking = (*twist_sum - std::reduce(values, values + slots, 0)) % twists;
  values[0] = static_cast<uint8_t>(lacking < 0 ? lacking + twists : lacking);
}

PositionRanker::PositionRanker(const Model& model, const Pattern& pattern) {
  const auto add_entries = [&](uint64_t rows, uint64_t each) {
    most_table_entries_ = std::min(most_table_entries_ + CappedProduct(rows, each), kTooMany);
  };
  for (const OrbitView& view : pattern) {
    const NumberedOrbit& orbit = orbits_.emplace_back(NumberOrbit(model, view));
    add_entries(orbit.layouts.count(), model.moves.size() * (1 + orbit.factors.size()));
    for (const Factor& factor : orbit.factors) add_entries(factor.most_actions, factor.size);
  }
  WeighDigits();
}

// The layouts weigh most, so that neighbouring blocks use the same few tables.
void PositionRanker::WeighDigits() {
  constexpr uint64_t kMostShuffles = 256;  // The engine may make 128 KiB of tables for each.
  const Factor* place = nullptr;
  for (const NumberedOrbit& orbit : orbits_) {
    for (const Factor& factor : orbit.factors) {
      if (factor.size <= block_size_ || factor.size > kMostBlockSize) continue;
      if (factor.most_actions > kMostShuffles) continue;
      place = &factor;
      block_size_ = factor.size;
    }
  }
  const auto weigh = [&](uint64_t size) {
    return std::exchange(blocks_, CappedProduct(blocks_, size));
  };
  for (NumberedOrbit& orbit : orbits_) {
    for (Factor& factor : orbit.factors) factor.weight = &factor == place ? 0 : weigh(factor.size);
  }
  for (NumberedOrbit& orbit : orbits_) orbit.layout_weight = weigh(orbit.layouts.count());
}

uint64_t PositionRanker::Rank(const Cell* cells) const {
  uint64_t block = 0;
  uint64_t place = 0;
  SlotValues groups;  // NOLINT(*-member-init)
  SlotValues values;  // NOLINT(*-member-init)
  for (const NumberedOrbit& orbit : orbits_) {
    const std::span own(cells + orbit.first, orbit.layouts.slots());
    for (size_t i = 0; i < own.size(); ++i) groups[i] = orbit.seat_of_kind[own[i].kind].group;
    block += orbit.layouts.Rank(groups.data()) * orbit.layout_weight;
    for (const Factor& factor : orbit.factors) {
      size_t slot = 0;
      for (size_t i = 0; i < own.size(); ++i) {
        values[slot] = factor.twists > 1 ? own[i].twist : orbit.seat_of_kind[own[i].kind].symbol;
        slot += factor.has_group[groups[i]] ? 1U : 0U;
      }
      const uint64_t digit = factor.Rank(values.data());
      factor.weight == 0 ? place = digit : block += digit * factor.weight;
    }
  }
  return (block * block_size_) + place;
}

void PositionRanker::Unrank(uint64_t rank, Cell* cells) const {
  const uint64_t block = rank / block_size_;
  SlotValues groups;  // NOLINT(*-member-init)
  SlotValues values;  // NOLINT(*-member-init)
  for (const NumberedOrbit& orbit : orbits_) {
    const std::span own(cells + orbit.first, orbit.layouts.slots());
    orbit.layouts.Unrank(block / orbit.layout_weight % orbit.layouts.count(), groups.data());
    for (size_t i = 0; i < own.size(); ++i) own[i] = {orbit.kind_in_seat[groups[i]].front()};
    for (const Factor& factor : orbit.factors) {
      factor.Unrank((factor.weight == 0 ? rank : block / factor.weight) % factor.size,
                    values.data());
      const uint8_t* value = values.data();
      for (size_t i = 0; i < own.size(); ++i) {
        if (!factor.has_group[groups[i]]) continue;
        factor.twists > 1 ? own[i].twist = *value++
                          : own[i].kind = orbit.kind_in_seat[groups[i]][*value++];
      }
    }
  }
}

}  // namespace fanout::twisty::internal
