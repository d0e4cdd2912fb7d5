#include "twisty/move_tables.h"

#include <algorithm>
#include <numeric>
#include <string>

#include <absl/container/flat_hash_map.h>

namespace fanout::twisty::internal {
namespace {

using Slots = std::array<uint8_t, kMostInSet>;

// What a move does to a factor: for each slot, the slot that its value comes from, and a twist.
using Action = std::string;

// `arrivals` are the orbit's, and `slot_of` has the factor's slot for each place before the move.
void FindAction(const Factor& factor, std::span<const Arrival> arrivals, size_t first,
                const Slots& groups, const Slots& slot_of, Action& action) {
  action.clear();
  for (const Arrival arrival : arrivals) {
    const size_t source = arrival.source - first;
    if (!factor.has_group[groups[source]]) continue;
    action.push_back(static_cast<char>(slot_of[source]));
    action.push_back(static_cast<char>(factor.twists > 1 ? arrival.twist : 0));
  }
}

void AddImages(const Factor& factor, const Action& action, std::vector<uint32_t>& images,
               absl::FunctionRef<void()> check_limits) {
  Slots before{};
  Slots after{};
  for (uint64_t digit = 0; digit < factor.size; ++digit) {
    if (digit % 4096 == 0) check_limits();
    factor.Unrank(digit, before.data());
    for (size_t slot = 0; slot < factor.slots; ++slot) {
      const uint8_t value = before[static_cast<uint8_t>(action[2 * slot])];
      after[slot] =
          factor.twists > 1
              ? AddTwists(value, static_cast<uint8_t>(action[(2 * slot) + 1]), factor.twists)
              : value;
    }
    images.push_back(static_cast<uint32_t>(factor.Rank(after.data())));
  }
}

}  // namespace

MoveTables::MoveTables(const Model& model, const Numbering& numbering,
                       absl::FunctionRef<void()> check_limits)
    : all_moves_(model.moves.size()),
      place_{.actions = std::vector<uint32_t>(model.moves.size()), .images = {0}} {
  std::iota(all_moves_.begin(), all_moves_.end(), 0);
  for (const NumberedOrbit& numbered : numbering.orbits()) {
    OrbitTable& orbit = orbits_.emplace_back(Tabulate(model, numbered, check_limits));
    const auto place = std::ranges::find(orbit.factors, 0U, &FactorTable::weight);
    if (place == orbit.factors.end()) continue;
    orbit.has_place = true;
    place_ = std::move(*place);
    orbit.factors.erase(place);
  }
}

MoveTables::OrbitTable MoveTables::Tabulate(const Model& model, const NumberedOrbit& orbit,
                                            absl::FunctionRef<void()> check_limits) {
  const size_t places = orbit.layouts.slots();
  OrbitTable table{orbit.layouts.count(), orbit.layout_weight};
  table.images.reserve(table.layouts * model.moves.size());
  for (const Factor& factor : orbit.factors) {
    table.factors.push_back({factor.size, factor.weight});
    table.factors.back().actions.reserve(table.images.capacity());
  }
  std::vector<absl::flat_hash_map<Action, uint32_t>> numbers(orbit.factors.size());
  Slots groups{};
  Slots moved{};
  Action action;
  for (uint64_t layout = 0; layout < table.layouts; ++layout) {
    if (layout % 64 == 0) check_limits();
    orbit.layouts.Unrank(layout, groups.data());
    for (const Transform& move : model.moves) {
      for (size_t i = 0; i < places; ++i)
        moved[i] = groups[move[orbit.first + i].source - orbit.first];
      table.images.push_back(static_cast<uint32_t>(orbit.layouts.Rank(moved.data())));
    }
    for (size_t index = 0; index < orbit.factors.size(); ++index) {
      const Factor& factor = orbit.factors[index];
      Slots slot_of{};
      for (size_t i = 1; i < places; ++i)
        slot_of[i] =
            static_cast<uint8_t>(slot_of[i - 1] + (factor.has_group[groups[i - 1]] ? 1 : 0));
      for (const Transform& move : model.moves) {
        FindAction(factor, std::span(move).subspan(orbit.first, places), orbit.first, groups,
                   slot_of, action);
        const auto [entry, is_new] = numbers[index].try_emplace(action, numbers[index].size());
        if (is_new) AddImages(factor, action, table.factors[index].images, check_limits);
        table.factors[index].actions.push_back(entry->second);
      }
    }
  }
  return table;
}

std::vector<Shuffle> MoveTables::Shuffles() const {
  std::vector<Shuffle> shuffles;
  for (size_t at = 0; at < place_.images.size(); at += place_.size)
    shuffles.emplace_back(place_.images.data() + at, place_.images.data() + at + place_.size);
  return shuffles;
}

}  // namespace fanout::twisty::internal
