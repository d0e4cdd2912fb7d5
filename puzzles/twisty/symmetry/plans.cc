#include "twisty/symmetry/plans.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "twisty/symmetry/colourings.h"
#include "twisty/symmetry/coordinate.h"
#include "twisty/symmetry/symmetric_distances.h"

namespace fanout::twisty::internal {
namespace {

std::vector<StickerOrbit> LargestOrbitsFirst(const Model& model) {
  std::vector<std::pair<double, size_t>> sizes;
  for (size_t i = 0; i < model.orbits.size(); ++i) {
    const Orbit& orbit = model.orbits[i];
    if (orbit.size * static_cast<size_t>(orbit.twists) > kMostStickers) continue;
    const StickerOrbit stickers(model, orbit);
    sizes.emplace_back(-stickers.Arrangements(stickers.colouring()), i);
  }
  std::ranges::sort(sizes);
  std::vector<StickerOrbit> orbits;
  for (const auto& [size, index] : sizes) orbits.emplace_back(model, model.orbits[index]);
  return orbits;
}

// The symmetries that keep a move's *axis*, which is the set of moves that commute with it.
std::vector<size_t> KeepingAxisOf(const SymmetricPuzzle& puzzle, size_t move) {
  const size_t moves = puzzle.orbits[0].moves().size();
  std::vector<bool> commutes;
  for (size_t other = 0; other < moves; ++other) {
    commutes.push_back(std::ranges::all_of(puzzle.orbits, [&](const StickerOrbit& orbit) {
      const std::vector<StickerMap>& maps = orbit.moves();
      return Permuted(maps[move], maps[other]) == Permuted(maps[other], maps[move]);
    }));
  }
  std::vector<size_t> kept;
  for (size_t i = 0; i < puzzle.symmetries.all.size(); ++i) {
    size_t other = 0;
    while (other < moves && commutes[other] == commutes[puzzle.symmetries.all[i].renamed[other]])
      ++other;
    if (other == moves) kept.push_back(i);
  }
  return kept;
}

// A kept symmetry after a view gives the same view.
std::vector<size_t> ViewsBeside(const Symmetries& symmetries, const std::vector<size_t>& kept,
                                size_t most) {
  std::vector<size_t> views;
  std::set<size_t> covered;
  for (size_t view = 0; view < symmetries.all.size() && views.size() < most; ++view) {
    if (covered.contains(view)) continue;
    views.push_back(view);
    for (const size_t after : kept) covered.insert(symmetries.Then(view, after));
  }
  return views;
}

std::vector<StickerMap> MapsOf(const SymmetricPlan& plan, const std::vector<size_t>& symmetries,
                               size_t orbit) {
  std::vector<StickerMap> maps;
  maps.reserve(symmetries.size());
  for (const size_t i : symmetries) maps.push_back(plan.puzzle->symmetries.all[i].images[orbit]);
  return maps;
}

struct Candidate {
  SymmetricPlan::Part part;
  double size;
  double size_in_all_views;
  std::array<Colouring, 2>
      factors;  // That are this one together, with the second as small as can be.
  double larger_factor;
  std::vector<size_t> neighbours;  // Where each move takes the solved one, which is 0.
};

// A table prunes by how few of its entries are near the solved one. So a table that starts slowly
// is as good as a larger one. Views help as far as they differ. The figure was measured on cubes.
double StrengthOf(double size, double size_in_all_views, std::span<const size_t> neighbours,
                  std::span<const size_t> other_neighbours) {
  constexpr double kWorthOfViews = 0.1;
  std::set<std::pair<size_t, size_t>> distinct{{0, 0}};
  for (size_t move = 0; move < neighbours.size(); ++move)
    distinct.emplace(neighbours[move], other_neighbours[move]);
  const double slowness = static_cast<double>(neighbours.size()) /
                          std::max(static_cast<double>(distinct.size() - 1), 1.0);
  return size * slowness * std::pow(size_in_all_views / size, kWorthOfViews);
}

using ColouringsBySize = std::multimap<double, Colouring>;

// There is always the colouring itself, with the one that tells nothing apart.
void FindFactors(const ColouringsBySize& all, Candidate& own) {
  own.factors = {Colouring(own.part.colouring.size()), own.part.colouring};
  own.larger_factor = own.size;
  for (const auto& [size, first] : all) {
    if (size * size > own.size) return;
    const auto [begin, end] = all.equal_range(own.size / size);
    for (const auto& [other_size, second] : std::ranges::subrange(begin, end)) {
      if (JointColouring(first, second) != own.part.colouring) continue;
      own.factors = {first, second};
      own.larger_factor = other_size;
    }
  }
}

std::vector<Candidate> CandidatesFor(const SymmetricPlan& plan, size_t index,
                                     const std::vector<Colouring>& colourings) {
  const StickerOrbit& orbit = plan.puzzle->orbits[index];
  const std::vector<StickerMap> views = MapsOf(plan, plan.views, index);
  ColouringsBySize all;
  for (const Colouring& colouring : colourings) {
    const double size = std::round(orbit.Arrangements(colouring));
    if (size < SymmetricRanks::kMostInPart && Coordinate::CanNumber(orbit, colouring))
      all.emplace(size, colouring);
  }
  std::multimap<std::pair<double, double>, Candidate> candidates;
  for (const auto& [size, colouring] : all) {
    if (size < SymmetricDistances::kColumnsInLine) continue;
    Colouring joint = colouring;
    for (const StickerMap& view : views) joint = JointColouring(joint, Permuted(colouring, view));
    Candidate own{{index, colouring}, size, orbit.Arrangements(joint), {}, 0, {}};
    std::vector<Colouring> seen{colouring};
    for (const StickerMap& move : orbit.moves()) {
      seen.push_back(Permuted(colouring, move));
      own.neighbours.push_back(
          static_cast<size_t>(std::ranges::find(seen, seen.back()) - seen.begin()));
    }
    const std::pair sizes(size,
                          -StrengthOf(size, own.size_in_all_views, own.neighbours, own.neighbours));
    candidates.emplace(sizes, std::move(own));
  }
  // Of many that are as large, the strongest will do.
  constexpr size_t kMostOfOneSize = 3;
  std::vector<Candidate> best;
  for (auto& [sizes, own] : candidates) {
    if (best.size() < kMostOfOneSize || best[best.size() - kMostOfOneSize].size < own.size)
      FindFactors(all, best.emplace_back(std::move(own)));
  }
  return best;
}

// The figures were measured on cubes.
void Estimate(const Candidate& rows, const Candidate& columns, SymmetricPlan& plan) {
  constexpr double kWorkOfCoordinateMove = 70;
  constexpr double kWorkOfEntryMove = 0.35;
  constexpr double kIdleRows = 48;  // For each symmetry, whose last batch is seldom full.
  constexpr double kWorkToLoadEntry = 0.3;
  const StickerOrbit& orbit = plan.puzzle->orbits[rows.part.orbit];
  const auto moves = static_cast<double>(orbit.moves().size());
  const double size = rows.size * columns.size;
  const double entries = size / static_cast<double>(plan.kept.size());
  const double idle = kIdleRows * static_cast<double>(plan.kept.size()) * columns.size;
  const double numbered = rows.size + columns.larger_factor;
  plan.parts = {rows.part,
                {columns.part.orbit, columns.factors[0]},
                {columns.part.orbit, columns.factors[1]}};
  plan.strength = StrengthOf(size, rows.size_in_all_views * columns.size_in_all_views,
                             rows.neighbours, columns.neighbours);
  plan.work_to_load = (kWorkOfCoordinateMove * moves * numbered) + (kWorkToLoadEntry * entries);
  plan.work_to_build = plan.work_to_load + (kWorkOfEntryMove * moves * (entries + idle));
  plan.bytes_kept = entries / 4;
  plan.bytes = (SymmetricDistances::kBytesToBuildEntry * entries) +
               (Coordinate::BytesForEach(orbit, plan.kept.size()) * numbered);
}

// By their work, and then the strongest first.
using PlansByWork = std::multimap<std::pair<double, double>, SymmetricPlan>;

void AddPlans(SymmetricPlan plan, const std::array<std::vector<Colouring>, 2>& colourings,
              PlansByWork& plans) {
  const auto add = [&](const Candidate& rows, const Candidate& columns) {
    constexpr double kMostColumns = 1 << 20;   // Or a row's move would not stay in the cache.
    constexpr double kMostInFactor = 1 << 13;  // Or nor would its tables.
    static_assert(kMostInFactor <= Columns::kMostInFactor);
    if (columns.size > kMostColumns || columns.larger_factor > kMostInFactor) return;
    Estimate(rows, columns, plan);
    plans.emplace(std::pair(plan.work_to_build, -plan.strength), plan);
  };
  const std::vector<Candidate> first = CandidatesFor(plan, 0, colourings[0]);
  const std::vector<Candidate> second = CandidatesFor(plan, 1, colourings[1]);
  for (const Candidate& one : first) {
    for (const Candidate& other : second) {
      add(one, other);
      add(other, one);
    }
  }
}

}  // namespace

std::optional<std::vector<SymmetricPlan>> PlanSymmetricTables(const Model& model, size_t most_views,
                                                              double work) {
  constexpr double kWorkOfStep = 1000;
  constexpr int64_t kMostSteps = 300'000;  // Of each stage.
  constexpr size_t kManyKept = 8;          // With fewer, it will take most of those.
  const bool is_last_try = work >= 3 * kWorkOfStep * kMostSteps;
  const int64_t steps_each =
      is_last_try ? kMostSteps : std::min(std::llround(work / kWorkOfStep), 1LL * kMostSteps);
  const std::vector<StickerOrbit> orbits = LargestOrbitsFirst(model);
  std::vector<SymmetricPlan> best;
  if (orbits.size() < 2) return best;
  const TwoOrbits largest{orbits[0], orbits[1]};
  int64_t steps = 2 * steps_each;
  const auto puzzle =
      std::make_shared<const SymmetricPuzzle>(SymmetricPuzzle{largest, {largest, steps}});
  if (steps <= 0 && !is_last_try) return std::nullopt;
  if (puzzle->symmetries.all.size() == 1) return best;

  // Axes with equally many symmetries are nearly always images of each other.
  PlansByWork plans;
  std::set<size_t> tried;
  for (size_t move = 0; move < model.moves.size(); ++move) {
    SymmetricPlan plan{};
    plan.puzzle = puzzle;
    plan.kept = KeepingAxisOf(*puzzle, move);
    if (!tried.insert(plan.kept.size()).second) continue;
    if (plan.kept.size() < kManyKept && work < kWorkOfStep * kMostSteps) return std::nullopt;
    plan.views = ViewsBeside(puzzle->symmetries, plan.kept, most_views);
    std::array<std::vector<Colouring>, 2> colourings;
    for (size_t orbit = 0; orbit < colourings.size(); ++orbit) {
      colourings[orbit] = CoarserColourings(puzzle->orbits[orbit], MapsOf(plan, plan.kept, orbit),
                                            steps = steps_each);
      if (steps <= 0 && !is_last_try) return std::nullopt;
    }
    AddPlans(plan, colourings, plans);
  }
  for (auto& [order, plan] : plans) {
    if (best.empty() || plan.strength > best.back().strength) best.push_back(std::move(plan));
  }
  return best;
}

}  // namespace fanout::twisty::internal
