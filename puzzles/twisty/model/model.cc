#include "twisty/model/model.h"

#include <algorithm>
#include <bitset>
#include <numeric>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

namespace fanout::twisty::internal {
namespace {

// Each move has a bit for each orbit: whether it permutes that orbit oddly. If one orbit's bits are
// a sum of some earlier orbits' bits, then in every reachable position so is its parity. To swap
// two of its pieces would break that, so nothing is lost by taking two of them to be alike.
void FindSettledParities(Model& model) {
  using MoveBits = std::bitset<kMostMoves>;
  std::vector<MoveBits> is_odd(model.orbits.size());
  for (size_t move = 0; move < model.moves.size(); ++move) {
    ForEachCycle(model.moves[move], [&](int length, int /*twist*/, size_t place) {
      const auto after = std::ranges::upper_bound(model.orbits, place, {}, &Orbit::first);
      if (length % 2 == 0) is_odd[static_cast<size_t>(after - model.orbits.begin()) - 1].flip(move);
    });
  }
  struct Sum {
    size_t own_bit;  // No later one has it.
    MoveBits bits;
    std::bitset<kMostPlaces> orbits;
  };
  std::vector<Sum> basis;
  for (size_t index = 0; index < model.orbits.size(); ++index) {
    Orbit& orbit = model.orbits[index];
    if (orbit.counts.size() < orbit.size) continue;  // With identical pieces it has no parity.
    MoveBits& rest = is_odd[index];
    std::bitset<kMostPlaces> summed;
    summed.set(index);
    for (const auto& [bit, bits, orbits] : basis) {
      if (!rest[bit]) continue;
      rest ^= bits;
      summed ^= orbits;
    }
    if (rest.any()) {
      size_t bit = 0;
      while (!rest[bit]) ++bit;
      basis.push_back({bit, rest, summed});
      continue;
    }
    ParityLaw& law = model.parity_laws.emplace_back();
    for (size_t earlier = 0; earlier <= index; ++earlier) {
      if (summed[earlier]) law.push_back(earlier);
    }
    const auto has_rules = [&](IllegalKind rule) { return rule.place - orbit.first < orbit.size; };
    orbit.is_parity_settled = orbit.size > 1 && orbit.twisted_kinds != orbit.size - 1 &&
                              std::ranges::none_of(model.illegal, has_rules);
  }
}

std::vector<uint64_t> NumbersOfRules(const Model& model) {
  std::vector<uint64_t> all;
  const auto add = [&](auto... numbers) { (all.push_back(static_cast<uint64_t>(numbers)), ...); };
  for (const Orbit& orbit : model.orbits) add(orbit.size, orbit.twists, orbit.twisted_kinds);
  for (const auto [kind, twist] : model.solved) add(kind, twist);
  for (const Transform& move : model.moves) {
    for (const Arrival arrival : move) add(arrival.source, arrival.twist);
  }
  for (const auto [place, kind] : model.illegal) add(place, kind);
  return all;
}

}  // namespace

Reduction::Reduction(const Definition& definition, const std::vector<Transform>& moves)
    : offsets_(definition.solved.size()) {
  model_.moves.resize(moves.size());
  std::vector<bool> is_found(offsets_.size());
  for (size_t place = 0; place < offsets_.size(); ++place) {
    if (is_found[place]) continue;
    regions_.push_back(FindRegion(place, moves, is_found));
    AddOrbit(regions_.back(), definition, moves);
  }
  model_.solved = CellsOf(definition.solved).value();
  FindSettledParities(model_);
}

// Each place gets the offset that makes the move by which it was found twist nothing there. What
// twists remain cannot be explained away: so the edges of a cube have none under U and R, however
// the file counts their orientations.
Reduction::Region Reduction::FindRegion(size_t first, const std::vector<Transform>& moves,
                                        std::vector<bool>& is_found) {
  const int orientations = moves.empty() ? kMostOrientations : moves.front()[first].orientations;
  Region region{{first}, orientations, orientations, {}, {}, false};
  is_found[first] = true;
  for (size_t next = 0; next < region.places.size(); ++next) {
    const size_t place = region.places[next];
    for (const Transform& move : moves) {
      const Arrival arrival = move[place];
      const int offset = (offsets_[place] - arrival.twist + orientations) % orientations;
      if (!is_found[arrival.source]) {
        is_found[arrival.source] = true;
        offsets_[arrival.source] = offset;
        region.places.push_back(arrival.source);
      }
      region.step = std::gcd(region.step, offsets_[arrival.source] - offset);
    }
  }
  std::ranges::sort(region.places);
  return region;
}

void Reduction::AddOrbit(Region& region, const Definition& definition,
                         const std::vector<Transform>& moves) {
  for (const size_t place : region.places)
    region.kinds.push_back(KindOf(definition.solved[place], place, region));
  std::ranges::sort(region.kinds);
  std::ranges::unique_copy(region.kinds, std::back_inserter(region.distinct_kinds));

  const size_t first =
      model_.orbits.empty() ? 0 : model_.orbits.back().first + model_.orbits.back().size;
  Orbit orbit{first, region.places.size(), region.orientations / region.step, {}, 0};
  for (const Kind& kind : region.distinct_kinds) {
    orbit.counts.push_back(static_cast<size_t>(std::ranges::count(region.kinds, kind)));
    orbit.twisted_kinds += kind.has_no_twist ? 0 : 1;
  }
  region.is_in_model = orbit.counts.size() > 1 || orbit.twisted_kinds > 0;
  if (!region.is_in_model) return;

  const auto new_place = [&](size_t place) {
    const auto at = std::ranges::lower_bound(region.places, place);
    return first + static_cast<size_t>(at - region.places.begin());
  };
  orbit.keeps_twist_sum = orbit.twisted_kinds == orbit.counts.size();
  for (size_t move = 0; move < moves.size(); ++move) {
    int sum = 0;
    for (const size_t place : region.places) {
      const Arrival arrival = moves[move][place];
      const int twist =
          Measured(offsets_[arrival.source] + arrival.twist, place, region) / region.step;
      model_.moves[move].push_back({static_cast<uint16_t>(new_place(arrival.source)),
                                    static_cast<uint8_t>(twist),
                                    static_cast<uint8_t>(orbit.twists)});
      sum += twist;
    }
    orbit.keeps_twist_sum &= sum % orbit.twists == 0;
  }
  for (const auto [place, number] : definition.illegal) {
    if (!std::ranges::binary_search(region.places, place)) continue;
    for (size_t kind = 0; kind < orbit.counts.size(); ++kind) {
      if (region.distinct_kinds[kind].number == number)
        model_.illegal.push_back({new_place(place), static_cast<uint8_t>(kind)});
    }
  }
  model_.orbits.push_back(std::move(orbit));
}

int Reduction::Measured(int orientation, size_t place, const Region& region) const {
  return (orientation - offsets_[place] + region.orientations) % region.orientations;
}

Reduction::Kind Reduction::KindOf(Piece piece, size_t place, const Region& region) const {
  if (piece.orientation == kAnyOrientation) return {true, piece.number, 0};
  return {region.step == region.orientations, piece.number,
          Measured(piece.orientation, place, region) % region.step};
}

std::optional<Cells> Reduction::CellsOf(const Position& position) const {
  Cells cells;
  for (const Region& region : regions_) {
    std::vector<Kind> kinds;
    for (const size_t place : region.places) {
      const Kind& kind = kinds.emplace_back(KindOf(position[place], place, region));
      if (!region.is_in_model) continue;
      const auto index =
          std::ranges::lower_bound(region.distinct_kinds, kind) - region.distinct_kinds.begin();
      const int twist = kind.has_no_twist
                            ? 0
                            : Measured(position[place].orientation, place, region) / region.step;
      cells.push_back({static_cast<uint8_t>(index), static_cast<uint8_t>(twist)});
    }
    std::ranges::sort(kinds);
    if (kinds != region.kinds) return std::nullopt;
  }
  return cells;
}

Model WithSettledPiecesAlike(Model model) {
  model.parity_laws.clear();
  for (Orbit& orbit : model.orbits) {
    if (!std::exchange(orbit.is_parity_settled, false)) continue;
    orbit.counts.pop_back();
    orbit.counts.back() = 2;
    orbit.twisted_kinds = std::min(orbit.twisted_kinds, orbit.counts.size());
    for (Cell& cell : orbit.In(model.solved))
      cell.kind = std::min(cell.kind, static_cast<uint8_t>(orbit.counts.size() - 1));
  }
  return model;
}

std::string TextOfRules(const Model& model) {
  return absl::StrFormat("%d orbits, %d moves, rules %s", model.orbits.size(), model.moves.size(),
                         absl::StrJoin(NumbersOfRules(model), " "));
}

std::string NameOfRules(const Model& model) {
  uint64_t hash = 0xCBF29CE484222325;  // FNV-1a, a number at a time.
  for (const uint64_t number : NumbersOfRules(model)) hash = (hash ^ number) * 0x100000001B3;
  return absl::StrFormat("twisty, %d moves, rules %016x", model.moves.size(), hash);
}

}  // namespace fanout::twisty::internal
