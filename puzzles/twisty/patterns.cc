#include "twisty/patterns.h"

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

class PatternGrower {
 public:
  PatternGrower(const Model& model, double most_work) : model_(model), most_work_(most_work) {}

  const Pattern& pattern() const { return pattern_; }

  // An orbit comes in with all its twists if it can. Nearly every move changes those, and so they
  // give greater distances than the same number of entries spent on a few pieces.
  bool Track(KindInOrbit piece) {
    Pattern larger = pattern_;
    auto view = std::ranges::find(larger, piece.orbit, &OrbitView::orbit);
    const bool is_new = view == larger.end();
    if (is_new) view = larger.insert(view, {piece.orbit, {}, true});
    view->is_tracked.set(piece.kind);
    if (TakeIfSmall(larger)) return true;
    view->has_all_twists = false;
    return is_new && TakeIfSmall(larger);
  }

 private:
  bool TakeIfSmall(const Pattern& larger) {
    const bool is_small =
        WorkToTabulate(Numbering(model_, larger), model_.moves.size()) <= most_work_;
    if (is_small) pattern_ = larger;
    return is_small;
  }

  const Model& model_;
  double most_work_;
  Pattern pattern_;
};

}  // namespace

// The figures were measured on cubes.
double WorkToTabulate(const Numbering& numbering, size_t moves) {
  const auto ranks = static_cast<double>(numbering.count());
  const auto blocks = static_cast<double>(numbering.blocks());
  const double each_move = numbering.HasLargeBlocks() ? 30 * blocks : 6 * ranks;
  return (2 * ranks) + (each_move * static_cast<double>(moves)) +
         (30 * static_cast<double>(numbering.most_table_entries()));
}

// Each takes the pieces that follow the last one's. If they cannot have them all, they are spread.
std::vector<Numbering> ChoosePatterns(const Model& model, double most_work) {
  const std::vector<KindInOrbit> kinds = KindsWorthTracking(model);
  std::vector<Numbering> patterns;
  for (size_t table = 0, first = 0; table < kMostTables && first < kinds.size(); ++table) {
    PatternGrower grower(model, most_work);
    size_t taken = 0;
    while (taken < kinds.size() && grower.Track(kinds[(first + taken) % kinds.size()])) ++taken;
    if (taken > 0) patterns.emplace_back(model, grower.pattern());
    first = std::max(first + std::max<size_t>(taken, 1), (table + 1) * kinds.size() / kMostTables);
  }
  return patterns;
}

}  // namespace fanout::twisty::internal
