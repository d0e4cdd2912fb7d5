// encoding/PUZZLE/NAME/SIZE: what each state encoding costs, in a one-way search with no bound on
// one thread. It covers every encoding in the puzzles' lists, so a new one appears by itself.
#include "harness.h"
#include "robots/encodings/list.h"
#include "rtg/encodings/list.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

using Solve = std::function<PathSummary(size_t problem, const SearchOptions&)>;

// The phases come from a second run, since timing them slows a search.
Measurement MeasureEncoding(const std::vector<int>& answers, double state_bytes,
                            const Solve& solve) {
  SearchOptions options{.algorithm = Algorithm::kBfs, .use_bound = false, .threads = 1};
  Measurement measurement = Time([&] {
    double states = 0;
    for (size_t i = 0; i < answers.size(); ++i) states += StatesOf(solve(i, options), answers[i]);
    return states;
  });
  options.time_phases = true;
  auto& counters = measurement.counters;
  counters["state_bytes"] = state_bytes;
  for (size_t i = 0; i < answers.size(); ++i) {
    const SearchCost cost = solve(i, options).cost;
    const PhaseTimes phases = cost.phases.value_or(PhaseTimes());
    counters["generating"] += phases.generate.count();
    counters["canonicalising"] += phases.canonicalise.count();
    counters["probing"] += phases.probe.count();
    counters["bytes_per_state"] += static_cast<double>(cost.peak_bytes) / counters["items"];
  }
  return measurement;
}

template <typename Encodings>
double StateBytes(const std::string& name, const auto& problem) {
  double bytes = 0;
  Encodings::With(name, problem, [&]<typename Encoding>(const Encoding&, const auto&...) {
    bytes = sizeof(typename Encoding::State);
  });
  return bytes;
}

bool Holds(const std::function<void()>& check) {
  try {
    check();
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

void RegisterRtgEncoding(const std::string& name) {
  // Without symmetry, every pair multiplies the states by six: time gives out before the bits do.
  const int most_pairs = name == "items" ? BySize(5, 6, 7, 9) : BySize(6, 15, 20, 60);
  for (const int pairs : {5, 6, 7, 8, 9, 11, 15, 20, 31, 60}) {
    if (pairs > most_pairs || !Holds([&] { rtg::Check(FacilityWith(pairs), name); })) break;
    const auto measure = [=] {
      const rtg::Facility facility = FacilityWith(pairs);
      return MeasureEncoding({MovesWith(pairs)},
                             StateBytes<rtg::internal::EncodingList>(name, facility),
                             [&](size_t /*problem*/, const SearchOptions& options) {
                               return rtg::Solve(facility, options, name);
                             });
    };
    Register("encoding/rtg/" + name + '/' + std::to_string(pairs), measure,
             pairs >= 15 || name == "items" ? Pace::kSlow : Pace::kNormal);
  }
}

void RegisterRobotsEncoding(const std::string& name) {
  for (size_t robots = 2; robots <= BySize<size_t>(2, 3, 4, 5); ++robots) {
    const std::vector<robots::Maze> mazes = RandomMazes(robots < 4 ? 10 : 3, 9, robots);
    if (!Holds([&] { robots::Check(mazes.front(), name); })) break;
    const auto measure = [=] {
      const std::vector<robots::internal::Grid> grids(mazes.begin(), mazes.end());
      return MeasureEncoding(TextbookAnswers(mazes),
                             StateBytes<robots::internal::EncodingList>(name, grids.front()),
                             [&](size_t problem, const SearchOptions& options) {
                               return robots::internal::Search(grids[problem], options, name);
                             });
    };
    Register("encoding/robots/" + name + '/' + std::to_string(robots), measure,
             robots < 4 ? Pace::kNormal : Pace::kSlow);
  }
}

}  // namespace

void RegisterEncodings() {
  for (const std::string& name : rtg::Encodings()) RegisterRtgEncoding(name);
  for (const std::string& name : robots::Encodings()) RegisterRobotsEncoding(name);
}

}  // namespace fanout::bench
