// Solves RTG: picks an encoding and an algorithm.
#include <stdexcept>
#include <utility>

#include <absl/strings/str_format.h>

#include "common/checkpoints.h"
#include "fanout/rtg.h"
#include "rtg/encodings/list.h"
#include "rtg/guide/a_star.h"

namespace fanout::rtg {
namespace {

// For a search that is not guided. Counts take a field for each pair of floors, which on a tall
// building outweighs a few pairs.
std::string_view BestEncoding(const Facility& facility) {
  constexpr int kMostLowFloors = 5;
  constexpr size_t kFewPairs = 15;
  const bool is_tall = facility.floors > kMostLowFloors;
  return is_tall && facility.start.pairs.size() <= kFewPairs ? "pairs" : "counts";
}

using Visitor = SolutionVisitor<Solution>;

Solution SearchInEncoding(const Facility& facility, SearchOptions options,
                          std::string_view encoding, const Visitor& visit) {
  // Layers grow slowly here, so meeting halfway saves little; and the bound bites hardest near the
  // far end, which two sides never reach.
  if (options.algorithm == Algorithm::kAuto && options.use_bound)
    options.algorithm = Algorithm::kBfs;
  options = WithCheckpointName(std::move(options), [&] {
    return absl::StrFormat("rtg %s, %d floors, capacity %d, %s", std::string(encoding),
                           facility.floors, facility.capacity, ToDigits(facility.start));
  });
  const auto solution_of = [&]<typename Code>(const Code& /*code*/, const auto& found) {
    return Solution{{found},
                    false,
                    std::string(encoding),
                    internal::TripsOf<Code>(found.labels, facility.start)};
  };
  return internal::EncodingList::Search(encoding, facility, options, visit, solution_of);
}

Solution WithPath(Solution solution, const Layout& start) {
  if (!solution.moves) return solution;
  solution.path.reserve(solution.trips.size() + 1);
  solution.path.push_back(start);
  for (const Trip& trip : solution.trips) {
    MakeTrip(trip, solution.path.emplace_back(solution.path.back()));
  }
  return solution;
}

}  // namespace

Solution FindTrips(const Facility& facility, const SearchOptions& options,
                   std::string_view encoding, const Visitor& visit) {
  const bool wants_all = visit || options.count_paths;
  if (wants_all && encoding == internal::CountsEntry::kName) {
    throw std::invalid_argument(
        "the counts encoding does not tell elements apart, so it cannot count or list solutions");
  }
  const bool may_be_guided =
      options.use_bound && !SavesLayers(options) &&
      (options.algorithm == Algorithm::kAuto || options.algorithm == Algorithm::kAStar);
  if (encoding.empty() && wants_all) encoding = "pairs";
  if (encoding.empty())
    encoding = may_be_guided ? internal::CountsEntry::kName : BestEncoding(facility);
  Check(facility, encoding);
  if (!FriedChips(facility.start).empty()) return {{}, true, std::string(encoding)};
  return may_be_guided && encoding == internal::CountsEntry::kName
             ? internal::SearchByAStar(facility, options)
             : SearchInEncoding(facility, options, encoding, visit);
}

std::vector<std::string> Encodings() { return internal::EncodingList::Names(); }

void Check(const Facility& facility, std::string_view encoding) {
  internal::CheckFacility(facility);
  internal::EncodingList::RequireFit(encoding.empty() ? BestEncoding(facility) : encoding,
                                     facility);
}

Solution Solve(const Facility& facility, const SearchOptions& options, std::string_view encoding) {
  return ListSolutions(facility, {}, options, encoding);
}

Solution ListSolutions(const Facility& facility, const Visitor& visit, const SearchOptions& options,
                       std::string_view encoding) {
  const auto with_path = [&](const Solution& found) { return WithPath(found, facility.start); };
  Solution solution =
      FindTrips(facility, options, encoding, Converting<Solution>(visit, with_path));
  const size_t path_bytes = solution.trips.size() * facility.start.pairs.size() * sizeof(Pair);
  if (!BudgetOf(options).HasRoomFor(path_bytes)) {
    solution.outcome = Outcome::kMemoryLimit;
    solution.moves = solution.distance = std::nullopt;
    solution.trips.clear();
  }
  return WithPath(std::move(solution), facility.start);
}

}  // namespace fanout::rtg
