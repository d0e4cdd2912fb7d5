#include "twisty/model/reachability.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "common/permutation.h"
#include "fanout/outcome.h"
#include "twisty/model/random_elements.h"

namespace fanout::twisty::internal {
namespace {

// Whether the law's orbits are in an odd order, all together. No move changes that.
bool ParityUnder(const ParityLaw& law, const Model& model, const Cells& cells) {
  bool is_odd = false;
  for (const size_t orbit : law) {
    std::vector<int> kinds;
    for (const Cell cell : model.orbits[orbit].In(cells)) kinds.push_back(cell.kind);
    is_odd ^= permutation::IsOdd(std::move(kinds));
  }
  return is_odd;
}

}  // namespace

// For some neighbouring orbits. Here a transform says where each place's piece goes to. That is an
// inverse move's list of sources, and the inverses generate the same group.
class GroupTest::Chain {
 public:
  Chain(const Model& model, std::span<const Orbit> orbits, bool is_exact, CheckLimits check_limits)
      : first_(orbits.front().first) {
    std::vector<Transform> moves(model.moves.size());
    std::vector<Level> unknown;
    for (const Orbit& orbit : orbits) {
      const bool has_distinct_piece = std::ranges::count(orbit.counts, 1U) > 0;
      for (size_t place = orbit.first; place < orbit.first + orbit.size; ++place) {
        const size_t home = place - first_;
        identity_.push_back({static_cast<uint16_t>(home), 0, static_cast<uint8_t>(orbit.twists)});
        for (size_t move = 0; move < moves.size(); ++move) {
          Arrival arrival = model.moves[move][place];
          arrival.source = static_cast<uint16_t>(arrival.source - first_);
          moves[move].push_back(has_distinct_piece ? arrival : identity_.back());
        }
        const Cell piece = model.solved[place];
        const bool is_distinct = orbit.counts[piece.kind] == 1;
        const bool has_twist = piece.kind < orbit.twisted_kinds;
        if (is_distinct) levels_.push_back({home, has_twist, &orbit, piece});
        if (!is_distinct || !has_twist) unknown.push_back({home, true});
      }
    }
    // The chain is right only if it goes on until nothing is left, though no position shows the
    // rest.
    known_levels_ = levels_.size();
    levels_.insert(levels_.end(), unknown.begin(), unknown.end());
    for (Level& level : levels_) level.ways_home.emplace(level.SpotIn(identity_), identity_);
    if (!is_exact) {
      AddRandomElements(std::move(moves), check_limits);
      return;
    }
    for (const Transform& move : moves) AddGenerator(0, move, true, check_limits);
  }

  bool Admits(const Cells& cells) const {
    const auto known = std::span(levels_).first(known_levels_);
    Transform from_solved = identity_;  // As far as the distinct pieces say.
    for (const Level& level : known) {
      const auto own = level.orbit->In(cells);
      const Cell& cell = *std::ranges::find(own, level.piece.kind, &Cell::kind);
      Arrival& arrival = from_solved[level.home];
      arrival.source = static_cast<uint16_t>(static_cast<size_t>(&cell - cells.data()) - first_);
      arrival.twist = static_cast<uint8_t>((level.piece.twist - cell.twist + arrival.orientations) %
                                           arrival.orientations);
    }
    return Sift(from_solved, 0, known.size()) == known.size();
  }

 private:
  using Spot = std::pair<uint16_t, uint8_t>;  // A place, and a twist if that matters.

  struct Level {
    Spot SpotIn(const Transform& element) const {
      return {element[home].source, has_twist ? element[home].twist : 0};
    }

    size_t home;
    bool has_twist;
    const Orbit* orbit = nullptr;  // These two are for a piece that a position shows.
    Cell piece{};
    std::vector<Transform> generators{};
    std::map<Spot, Transform> ways_home{};
  };

  static Transform Then(const Transform& first, const Transform& second) {
    return Compose(second, first);
  }

  // Sends the pieces of these levels home in turn. Returns the level at which it cannot, or `end`.
  size_t Sift(Transform& element, size_t depth, size_t end) const {
    for (; depth < end; ++depth) {
      const Level& level = levels_[depth];
      const Spot spot = level.SpotIn(element);
      if (spot == level.SpotIn(identity_)) continue;
      const auto way = level.ways_home.find(spot);
      if (way == level.ways_home.end()) break;
      element = Then(element, way->second);
    }
    return depth;
  }

  // Every way to a spot, followed by every generator, is either the way to a new spot or leaves an
  // element for the next level. By Schreier's lemma those generate all that fix this level's piece.
  void AddGenerator(size_t depth, const Transform& generator, bool is_exact,
                    CheckLimits check_limits) {
    if (Transform rest = generator; Sift(rest, depth, levels_.size()) == levels_.size()) return;
    Level& level = levels_[depth];
    level.generators.push_back(generator);
    std::vector<Transform> waiting;
    for (const auto& [spot, way] : level.ways_home)
      waiting.push_back(Then(Inverse(way), generator));
    transforms_ += 1 + waiting.size();
    while (!waiting.empty()) {
      check_limits(Bytes());
      const Transform element = std::move(waiting.back());
      waiting.pop_back();
      --transforms_;
      const Spot spot = level.SpotIn(element);
      if (const auto way = level.ways_home.find(spot); way != level.ways_home.end()) {
        if (is_exact) AddGenerator(depth + 1, Then(element, way->second), true, check_limits);
        continue;
      }
      level.ways_home.emplace(spot, Inverse(element));
      for (const Transform& next : level.generators) waiting.push_back(Then(element, next));
      transforms_ += 1 + level.generators.size();
    }
  }

  // Until they have nothing to add.
  void AddRandomElements(std::vector<Transform> moves, CheckLimits check_limits) {
    constexpr size_t kIdleTries = 32;
    RandomElements elements(std::move(moves));
    for (size_t idle = 0; idle < kIdleTries + elements.round();) {
      Transform rest = elements.Next();
      const size_t depth = Sift(rest, 0, known_levels_);
      idle = depth == known_levels_ ? idle + 1 : 0;
      if (idle == 0) AddGenerator(depth, rest, false, check_limits);
    }
  }

  size_t Bytes() const {
    constexpr size_t kOverhead = 96;  // Of a vector in a map.
    return transforms_ * ((identity_.size() * sizeof(Arrival)) + kOverhead);
  }

  size_t first_;
  Transform identity_;
  std::vector<Level> levels_;
  size_t known_levels_;
  size_t transforms_ = 0;  // That it holds, with those that wait.
};

struct GroupTest::Part {
  std::span<const Orbit> orbits;
  std::optional<Chain> quick{};
  std::optional<Chain> exact{};
  bool is_too_large = false;  // For the memory. The search must then do without.
};

GroupTest::GroupTest(const Model& model) : model_(model) {
  // An exact chain's time grows with the fifth power of its size, and here is up to a minute.
  constexpr size_t kMostSpots = 160;
  const auto spots = [](const Orbit& orbit) {
    return orbit.size * static_cast<size_t>(orbit.twists);
  };
  for (std::span rest(model.orbits); !rest.empty();) {
    size_t count = 0;
    for (size_t sum = 0; count < rest.size() && (sum += spots(rest[count])) <= kMostSpots;) ++count;
    if (count > 0) parts_.push_back({rest.first(count)});
    rest = rest.subspan(std::max<size_t>(count, 1));
  }
}

GroupTest::~GroupTest() = default;

// A chain of random elements is quick to make, and nearly always whole. Only what it does not admit
// needs the exact one.
bool GroupTest::Admits(Part& part, const Cells& cells, CheckLimits check_limits) const try {
  if (part.is_too_large) return true;
  if (!part.quick) part.quick.emplace(model_, part.orbits, false, check_limits);
  if (part.quick->Admits(cells)) return true;
  if (!part.exact) part.exact.emplace(model_, part.orbits, true, check_limits);
  return part.exact->Admits(cells);
} catch (const StoppedAtLimit& stop) {
  if (stop.outcome() != Outcome::kMemoryLimit) throw;
  part = {.orbits = part.orbits, .is_too_large = true};
  return true;
}

bool GroupTest::MayBeReachable(const Cells& cells, CheckLimits check_limits) {
  for (const Orbit& orbit : model_.orbits) {
    if (orbit.keeps_twist_sum && orbit.TwistSum(cells) != orbit.TwistSum(model_.solved))
      return false;
  }
  for (const ParityLaw& law : model_.parity_laws) {
    if (ParityUnder(law, model_, cells) != ParityUnder(law, model_, model_.solved)) return false;
  }
  return std::ranges::all_of(parts_, [&](Part& part) { return Admits(part, cells, check_limits); });
}

}  // namespace fanout::twisty::internal
