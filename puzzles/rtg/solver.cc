#include "rtg/solver.h"

#include <array>
#include <utility>

namespace fanout::rtg {
namespace internal {
namespace {

using Entry = encoding::Entry<Facility, Layout>;

constexpr std::array kEncodings{
#define FANOUT_ENCODING(name, make) Entry{name, make},
#include "rtg/encodings/list.inc"
#undef FANOUT_ENCODING
};

// Moves the items of `layout` so that its pairs become those of `next`, in whatever order.
//
// Each kind of pair that there are too many of moves to a kind that there are too few of. A split
// pair has only one item to move, so those go first; whole pairs then make up what is still
// lacking.
Layout Follow(Layout layout, const Layout& next) {
  std::array<std::array<int, kMaxFloors + 1>, kMaxFloors + 1> surpluses{};
  const auto surplus = [&](Pair pair) -> int& {
    return surpluses[static_cast<size_t>(pair.generator)][static_cast<size_t>(pair.chip)];
  };
  for (const Pair pair : layout.pairs) ++surplus(pair);
  for (const Pair pair : next.pairs) --surplus(pair);

  const int from = std::exchange(layout.elevator, next.elevator);
  const auto carried = [&](int floor) { return floor == from ? next.elevator : floor; };
  for (const bool whole : {false, true}) {
    for (Pair& pair : layout.pairs) {
      if ((pair.generator == pair.chip) != whole || surplus(pair) <= 0) continue;
      const Pair both{carried(pair.generator), carried(pair.chip)};
      for (const Pair moved :
           {both, Pair{both.generator, pair.chip}, Pair{pair.generator, both.chip}}) {
        if (surplus(moved) >= 0) continue;
        --surplus(pair);
        ++surplus(moved);
        pair = moved;
        break;
      }
    }
  }
  return layout;
}

}  // namespace

// Counts take a field for each pair of floors, which on a tall building outweighs a few pairs.
std::string_view BestEncoding(const Facility& facility) {
  return facility.floors > 5 && facility.start.pairs.size() <= 15 ? "pairs" : "counts";
}

std::unique_ptr<Solver> SolverFor(const Facility& facility, std::string_view encoding) {
  CheckFacility(facility);
  return encoding::MakeNamed(std::span<const Entry>(kEncodings),
                             encoding.empty() ? BestEncoding(facility) : encoding, facility);
}

}  // namespace internal

std::vector<std::string> Encodings() {
  return encoding::NamesOf(std::span<const internal::Entry>(internal::kEncodings));
}

Solution Solve(const Facility& facility, const SearchOptions& options, std::string_view encoding) {
  Solution solution;
  solution.encoding = encoding.empty() ? internal::BestEncoding(facility) : encoding;
  const auto solver = internal::SolverFor(facility, solution.encoding);
  solution.unsafe_start = !internal::FriedChips(facility.start).empty();
  if (solution.unsafe_start) return solution;

  // Layers grow slowly here, so meeting halfway saves little; and the bound bites hardest near the
  // far end, which two sides never reach.
  SearchOptions tuned = options;
  if (options.algorithm == Algorithm::kAuto && options.use_bound) tuned.algorithm = Algorithm::kBfs;
  static_cast<PathResult<Layout>&>(solution) = solver->ShortestPath(tuned);
  for (size_t step = 0; step < solution.path.size(); ++step) {
    solution.path[step] =
        step == 0 ? facility.start : internal::Follow(solution.path[step - 1], solution.path[step]);
  }
  return solution;
}

}  // namespace fanout::rtg
