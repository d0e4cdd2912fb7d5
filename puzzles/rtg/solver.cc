// Solves RTG in one of its encodings.
#include <stdexcept>
#include <utility>

#include "fanout/rtg.h"
#include "rtg/encodings/list.h"

namespace fanout::rtg {
namespace {

Layout After(Layout layout, const Trip& trip) {
  layout.elevator += trip.is_up ? 1 : -1;
  for (const auto [pair, is_chip] : trip.items) {
    (is_chip ? layout.pairs[pair].chip : layout.pairs[pair].generator) = layout.elevator;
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
  return ListSolutions(facility, {}, options, encoding);
}

Solution ListSolutions(const Facility& facility, const std::function<bool(const Solution&)>& visit,
                       const SearchOptions& options, std::string_view encoding) {
  internal::CheckFacility(facility);
  const bool wants_all = visit || options.count_paths;
  if (wants_all && encoding == internal::CountsEntry::kName) {
    throw std::invalid_argument(
        "the counts encoding does not tell elements apart, so it cannot count or list solutions");
  }
  if (encoding.empty()) encoding = wants_all ? "pairs" : BestEncoding(facility);
  Solution solution{{}, !FriedChips(facility.start).empty(), std::string(encoding)};

  // Layers grow slowly here, so meeting halfway saves little; and the bound bites hardest near the
  // far end, which two sides never reach.
  SearchOptions tuned = options;
  if (options.algorithm == Algorithm::kAuto && options.use_bound) tuned.algorithm = Algorithm::kBfs;
  const auto search = [&]<typename Code>(Code code, const Layout& start,
                                         const std::vector<Layout>& goals) {
    const auto solution_of = [&](const PathSummary& summary, const auto& labels) {
      Solution found{{summary}, false, std::string(encoding)};
      if (summary.moves) found.path.push_back(start);
      for (const auto& label : labels) {
        found.trips.push_back(Code::TripOf(label, found.path.back()));
        found.path.push_back(After(found.path.back(), found.trips.back()));
      }
      return found;
    };
    if (solution.unsafe_start) return;
    solution = encoding::Search(std::move(code), start, goals, tuned, visit, solution_of);
  };
  internal::EncodingList::With(encoding, facility, search);
  return solution;
}

}  // namespace fanout::rtg
