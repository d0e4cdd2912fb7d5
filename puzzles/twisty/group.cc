#include "twisty/group.h"

#include <algorithm>
#include <map>
#include <utility>

namespace fanout::twisty::internal {

// For some neighbouring orbits. Here a transform says where each place's piece goes to. That is an
// inverse move's list of sources, and the inverses generate the same group.
class GroupTest::Chain {
 public:
  Chain(const Model& model, std::span<const Orbit> orbits, absl::FunctionRef<void()> check_limits)
      : first_(orbits.front().first) {
    const size_t end = orbits.back().first + orbits.back().size;
    std::vector<Transform> moves;
    for (const Transform& whole : model.moves) {
      Transform& move = moves.emplace_back(whole.data() + first_, whole.data() + end);
      for (Arrival& arrival : move) arrival.source = static_cast<uint16_t>(arrival.source - first_);
    }
    identity_ = IdentityLike(moves.front());
    for (const Orbit& orbit : orbits) {
      for (size_t place = orbit.first; place < orbit.first + orbit.size; ++place) {
        const Cell piece = model.solved[place];
        if (orbit.counts[piece.kind] > 1) continue;
        Level level{&orbit, piece, place - first_};
        level.ways_home.emplace(level.SpotIn(identity_), identity_);
        levels_.push_back(std::move(level));
      }
    }
    for (const Transform& move : moves) AddGenerator(0, move, check_limits);
  }

  bool Admits(const Cells& cells) const {
    Transform from_solved = identity_;  // As far as the pieces of the levels say.
    for (const Level& level : levels_) {
      const auto own = level.orbit->In(cells);
      const Cell& cell = *std::ranges::find(own, level.piece.kind, &Cell::kind);
      Arrival& arrival = from_solved[level.home];
      arrival.source = static_cast<uint16_t>(static_cast<size_t>(&cell - cells.data()) - first_);
      arrival.twist = static_cast<uint8_t>((level.piece.twist - cell.twist + arrival.orientations) %
                                           arrival.orientations);
    }
    return Sifts(0, std::move(from_solved));
  }

 private:
  using Spot = std::pair<uint16_t, uint8_t>;  // A place, and a twist if that matters.

  struct Level {
    Spot SpotIn(const Transform& element) const {
      return {element[home].source, piece.kind < orbit->twisted_kinds ? element[home].twist : 0};
    }

    const Orbit* orbit;
    Cell piece;
    size_t home;
    std::vector<Transform> generators{};
    std::map<Spot, Transform> ways_home{};
  };

  static Transform Then(const Transform& first, const Transform& second) {
    return Compose(second, first);
  }

  bool Sifts(size_t depth, Transform element) const {
    for (const Level& level : std::span(levels_).subspan(depth)) {
      const Spot spot = level.SpotIn(element);
      if (spot == level.SpotIn(identity_)) continue;
      const auto way = level.ways_home.find(spot);
      if (way == level.ways_home.end()) return false;
      element = Then(element, way->second);
    }
    return true;
  }

  // Every way to a spot, followed by every generator, must either be the way to a new spot or leave
  // an element for the next level. By Schreier's lemma those generate all that fix this piece.
  void AddGenerator(size_t depth, const Transform& generator,
                    absl::FunctionRef<void()> check_limits) {
    if (Sifts(depth, generator)) return;
    check_limits();
    Level& level = levels_[depth];
    level.generators.push_back(generator);
    std::vector<Transform> waiting;
    for (const auto& [spot, way] : level.ways_home)
      waiting.push_back(Then(Inverse(way), generator));
    while (!waiting.empty()) {
      const Transform element = std::move(waiting.back());
      waiting.pop_back();
      const Spot spot = level.SpotIn(element);
      if (const auto way = level.ways_home.find(spot); way != level.ways_home.end()) {
        AddGenerator(depth + 1, Then(element, way->second), check_limits);
        continue;
      }
      level.ways_home.emplace(spot, Inverse(element));
      for (const Transform& next : level.generators) waiting.push_back(Then(element, next));
    }
  }

  size_t first_;
  Transform identity_;
  std::vector<Level> levels_;
};

GroupTest::GroupTest(const Model& model, absl::FunctionRef<void()> check_limits) : model_(model) {
  // The time grows with the fourth or fifth power of the size.
  constexpr size_t kMostSpots = 160;
  const auto spots = [](const Orbit& orbit) {
    return orbit.size * static_cast<size_t>(orbit.twists);
  };
  for (std::span rest(model.orbits); !rest.empty();) {
    size_t count = 0;
    for (size_t sum = 0; count < rest.size() && (sum += spots(rest[count])) <= kMostSpots;) ++count;
    if (count > 0) chains_.emplace_back(model, rest.first(count), check_limits);
    rest = rest.subspan(std::max<size_t>(count, 1));
  }
}

GroupTest::~GroupTest() = default;

bool GroupTest::MayBeReachable(const Cells& cells) const {
  for (const Orbit& orbit : model_.orbits) {
    int change = 0;
    for (size_t place = orbit.first; place < orbit.first + orbit.size; ++place)
      change += cells[place].twist - model_.solved[place].twist;
    if (orbit.keeps_twist_sum && change % orbit.twists != 0) return false;
  }
  return std::ranges::all_of(chains_, [&](const Chain& chain) { return chain.Admits(cells); });
}

}  // namespace fanout::twisty::internal
