// Solves RTG in one of its encodings.
#include <array>
#include <utility>

#include "fanout/rtg.h"
#include "rtg/encodings/list.h"

namespace fanout::rtg {
namespace {

// Moves the items of `layout` so that its pairs become those of `next`, in whatever order.
//
// Each kind of pair that there are too many of moves to a kind that there are too few of. A split
// pair has only one item to move, so those go first; whole pairs then make up what is still
// lacking.
Layout KeepPairOrder(Layout layout, const Layout& next) {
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

// Counts take a field for each pair of floors, which on a tall building outweighs a few pairs.
std::string_view BestEncoding(const Facility& facility) {
  return facility.floors > 5 && facility.start.pairs.size() <= 15 ? "pairs" : "counts";
}

}  // namespace

std::vector<std::string> Encodings() { return internal::EncodingList::Names(); }

void Check(const Facility& facility, std::string_view encoding) {
  internal::CheckFacility(facility);
  internal::EncodingList::With(encoding.empty() ? BestEncoding(facility) : encoding, facility,
                               [](const auto&... /*unused*/) {});
}

Solution Solve(const Facility& facility, const SearchOptions& options, std::string_view encoding) {
  internal::CheckFacility(facility);
  Solution solution;
  solution.encoding = encoding.empty() ? BestEncoding(facility) : encoding;
  solution.unsafe_start = !FriedChips(facility.start).empty();

  // Layers grow slowly here, so meeting halfway saves little; and the bound bites hardest near the
  // far end, which two sides never reach.
  SearchOptions tuned = options;
  if (options.algorithm == Algorithm::kAuto && options.use_bound) tuned.algorithm = Algorithm::kBfs;
  const auto search = [&](auto code, const Layout& start, const std::vector<Layout>& goals) {
    if (solution.unsafe_start) return;
    static_cast<PathResult<Layout>&>(solution) =
        encoding::Search(std::move(code), start, goals, tuned);
  };
  internal::EncodingList::With(solution.encoding, facility, search);
  for (size_t step = 0; step < solution.path.size(); ++step) {
    solution.path[step] =
        step == 0 ? facility.start : KeepPairOrder(solution.path[step - 1], solution.path[step]);
  }
  return solution;
}

}  // namespace fanout::rtg
