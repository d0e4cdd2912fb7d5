#include "twisty/encodings/move_tables.h"

#include <algorithm>
#include <string>

#include <absl/container/flat_hash_map.h>

namespace fanout::twisty::internal {
namespace {

constexpr size_t kDigitsPerLook = 4096;
constexpr size_t kLayoutsPerLook = 64;

// What a move does to a factor: for each slot, the slot that its value comes from, and a twist.
using Action = std::string;

void FindAction(const NumberedOrbit& orbit, const Factor& factor, const Transform& move,
                const SlotValues& groups, const SlotValues& slot_of_place, Action& action) {
  action.resize(2 * factor.slots);
  char* next = action.data();
  for (const Arrival arrival : std::span(move).subspan(orbit.first, orbit.layouts.slots())) {
    const size_t source = arrival.source - orbit.first;
    if (!factor.has_group[groups[source]]) continue;
    *next++ = static_cast<char>(slot_of_place[source]);
    *next++ = static_cast<char>(factor.twists > 1 ? arrival.twist : 0);
  }
}

void AddImages(const Factor& factor, const Action& action, std::vector<uint32_t>& images,
               const Budget& budget) {
  SlotValues before{};
  SlotValues after{};
  for (uint64_t digit = 0; digit < factor.size; ++digit) {
    if (digit % kDigitsPerLook == 0) budget.ThrowIfStopped();
    factor.Unrank(digit, before.data());
    for (size_t slot = 0; slot < factor.slots; ++slot) {
      const uint8_t value = before[static_cast<uint8_t>(action[2 * slot])];
      const auto twist = static_cast<uint8_t>(action[(2 * slot) + 1]);
      after[slot] = twist != 0 ? AddTwists(value, twist, factor.twists) : value;
    }
    const uint64_t weight = std::max<uint64_t>(factor.weight, 1);
    images.push_back(static_cast<uint32_t>(factor.Rank(after.data()) * weight));
  }
}

}  // namespace

MoveTables::MoveTables(const Model& model, const PositionRanker& ranker, const Budget& budget)
    : all_moves_(EveryMove(model.moves.size())),
      place_{.actions = std::vector<uint32_t>(model.moves.size()), .images = {0}} {
  for (const NumberedOrbit& orbit : ranker.orbits()) {
    if (orbit.layouts.count() > 1) rows_.push_back(TabulateLayouts(model, orbit, budget));
    for (const Factor& factor : orbit.factors) {
      FactorTable table = TabulateFactor(model, orbit, factor, budget);
      if (factor.weight == 0) {
        place_ = std::move(table);
      } else if (table.layout.size > 1) {
        factors_.push_back(std::move(table));
      } else {
        RowTable& rows = rows_.emplace_back(RowTable{table.digit});
        rows.images.reserve(factor.size * all_moves_.size());
        for (size_t digit = 0; digit < factor.size; ++digit) {
          for (const uint32_t action : table.actions)
            rows.images.push_back(table.images[(action * factor.size) + digit]);
        }
      }
    }
  }
  if (rows_.empty()) rows_.push_back({{1, 1}, std::vector<uint32_t>(all_moves_.size())});
}

MoveTables::RowTable MoveTables::TabulateLayouts(const Model& model, const NumberedOrbit& orbit,
                                                 const Budget& budget) {
  RowTable table{{orbit.layouts.count(), orbit.layout_weight}};
  table.images.reserve(orbit.layouts.count() * model.moves.size());
  SlotValues groups{};
  SlotValues moved{};
  for (uint64_t layout = 0; layout < orbit.layouts.count(); ++layout) {
    if (layout % kLayoutsPerLook == 0) budget.ThrowIfStopped();
    orbit.layouts.Unrank(layout, groups.data());
    for (const Transform& move : model.moves) {
      for (size_t i = 0; i < orbit.layouts.slots(); ++i)
        moved[i] = groups[move[orbit.first + i].source - orbit.first];
      table.images.push_back(
          static_cast<uint32_t>(orbit.layouts.Rank(moved.data()) * orbit.layout_weight));
    }
  }
  return table;
}

MoveTables::FactorTable MoveTables::TabulateFactor(const Model& model, const NumberedOrbit& orbit,
                                                   const Factor& factor, const Budget& budget) {
  FactorTable table{{factor.size, factor.weight}};
  // One that has every place is the same in every layout.
  if (factor.slots < orbit.layouts.slots())
    table.layout = {orbit.layouts.count(), orbit.layout_weight};
  table.actions.reserve(table.layout.size * model.moves.size());
  absl::flat_hash_map<Action, uint32_t> numbers;
  SlotValues groups{};
  SlotValues slot_of_place{};
  Action action;
  for (uint64_t layout = 0; layout < table.layout.size; ++layout) {
    if (layout % kLayoutsPerLook == 0) budget.ThrowIfStopped();
    orbit.layouts.Unrank(layout, groups.data());
    for (size_t i = 1; i < orbit.layouts.slots(); ++i)
      slot_of_place[i] =
          static_cast<uint8_t>(slot_of_place[i - 1] + (factor.has_group[groups[i - 1]] ? 1 : 0));
    for (const Transform& move : model.moves) {
      FindAction(orbit, factor, move, groups, slot_of_place, action);
      const auto [entry, is_new] = numbers.try_emplace(action, numbers.size());
      if (is_new) AddImages(factor, action, table.images, budget);
      table.actions.push_back(entry->second);
    }
  }
  return table;
}

std::vector<Shuffle> MoveTables::Shuffles() const {
  std::vector<Shuffle> shuffles;
  for (size_t at = 0; at < place_.images.size(); at += place_.digit.size)
    shuffles.emplace_back(place_.images.data() + at, place_.images.data() + at + place_.digit.size);
  return shuffles;
}

}  // namespace fanout::twisty::internal
