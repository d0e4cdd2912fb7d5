#include "twisty/guide/pattern_choice.h"

#include <algorithm>

namespace fanout::twisty::internal {
namespace {

struct KindInOrbit {
  size_t orbit;
  size_t kind;
};

// Where parity settles the last two, to track them would double a table and tell nothing.
std::vector<KindInOrbit> KindsWorthTracking(const Model& model) {
  std::vector<KindInOrbit> kinds;
  for (size_t index = 0; index < model.orbits.size(); ++index) {
    const Orbit& orbit = model.orbits[index];
    const size_t count = orbit.counts.size() - (orbit.is_parity_settled ? 2 : 0);
    for (size_t kind = 0; kind < std::max<size_t>(count, 1); ++kind) kinds.push_back({index, kind});
  }
  return kinds;
}

struct Growth {
  Pattern pattern{};
  size_t kinds = 0;  // How many it has taken.
  double ranks = 0;
};

// Tracks as many as it can of the next kinds that are in one orbit. A few more may be less work
// than fewer, by making the blocks large.
Growth GrownInOneOrbit(const Model& model, Growth growth, std::span<const KindInOrbit> kinds,
                       bool has_all_twists, double most_work) {
  constexpr size_t kLookAhead = 5;
  const size_t orbit = kinds[growth.kinds].orbit;
  Pattern larger = growth.pattern;
  auto view = std::ranges::find(larger, orbit, &OrbitView::orbit);
  if (view == larger.end()) view = larger.insert(view, {orbit, {}, has_all_twists});
  for (size_t i = growth.kinds;
       i < std::min(kinds.size(), growth.kinds + kLookAhead) && kinds[i].orbit == orbit; ++i) {
    view->is_tracked.set(kinds[i].kind);
    const PositionRanker ranker(model, larger);
    if (WorkToTabulate(ranker, model.moves.size()) <= most_work)
      growth = {larger, i + 1, static_cast<double>(ranker.count())};
  }
  return growth;
}

// A larger table has greater distances. But nearly every move changes an orbit's twists, so on a
// cube a table that has them all is as good as one without that is two or three times as large.
Growth LargestPattern(const Model& model, std::span<const KindInOrbit> kinds, double most_work) {
  constexpr double kWorthOfAllTwists = 2.5;
  Growth growth;
  while (growth.kinds < kinds.size()) {
    Growth with = GrownInOneOrbit(model, growth, kinds, true, most_work);
    Growth without = GrownInOneOrbit(model, growth, kinds, false, most_work);
    if (std::max(with.kinds, without.kinds) == growth.kinds) break;
    const bool is_better_with =
        with.kinds > growth.kinds && kWorthOfAllTwists * with.ranks >= without.ranks;
    growth = std::move(is_better_with ? with : without);
  }
  return growth;
}

}  // namespace

// The figures were measured on cubes.
double WorkToTabulate(const PositionRanker& ranker, size_t moves) {
  constexpr double kWorkOfRank = 5;
  constexpr double kWorkOfRankMove = 4;
  constexpr double kWorkOfBlockMove = 30;
  constexpr double kWorkOfMoveTableEntry = 30;
  const auto ranks = static_cast<double>(ranker.count());
  const auto blocks = static_cast<double>(ranker.blocks());
  const double each_move =
      ranker.HasLargeBlocks() ? kWorkOfBlockMove * blocks : kWorkOfRankMove * ranks;
  return (kWorkOfRank * ranks) + (each_move * static_cast<double>(moves)) +
         (kWorkOfMoveTableEntry * static_cast<double>(ranker.most_table_entries()));
}

// Each takes the pieces that follow the last one's. If they cannot have them all, they are spread.
PatternChoice ChoosePatterns(const Model& model, double most_work) {
  const std::vector<KindInOrbit> kinds = KindsWorthTracking(model);
  const auto choose = [&](bool spreads) {
    PatternChoice choice;
    size_t first = 0;
    for (size_t table = 1; table <= kMostTables && first < kinds.size(); ++table) {
      std::vector<KindInOrbit> from_first = kinds;
      std::ranges::rotate(from_first, from_first.begin() + static_cast<ptrdiff_t>(first));
      const Growth growth = LargestPattern(model, from_first, most_work);
      if (growth.kinds > 0) choice.patterns.push_back(growth.pattern);
      choice.tracks_every_piece &= growth.kinds > 0;
      first += std::max<size_t>(growth.kinds, 1);
      if (spreads) first = std::max(first, table * kinds.size() / kMostTables);
    }
    choice.tracks_every_piece &= first >= kinds.size() && !spreads;
    return choice;
  };
  const PatternChoice side_by_side = choose(false);
  return side_by_side.tracks_every_piece ? side_by_side : choose(true);
}

}  // namespace fanout::twisty::internal
