// encoding/PUZZLE/NAME/SIZE: what each state encoding costs, in a one-way search with no bound on
// one thread. It covers every encoding in the puzzles' lists, so a new one appears by itself.
#include "harness.h"
#include "robots/solver.h"
#include "rtg/solver.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

// The whole is the engine's own search. The phases come from a second run that takes them in turn.
template <typename Position>
Measurement MeasureSolvers(const std::vector<std::unique_ptr<encoding::Solver<Position>>>& solvers,
                           const std::vector<int>& answers) {
  Measurement measurement = TimeWithMemory([&] {
    double states = 0;
    for (size_t i = 0; i < solvers.size(); ++i) {
      const auto found = solvers[i]->ShortestPath(
          {.algorithm = Algorithm::kBfs, .use_bound = false, .threads = 1});
      Check(found.moves.value_or(-1) == answers[i]);
      states += static_cast<double>(found.states);
    }
    return states;
  });
  auto& counters = measurement.counters;
  double largest = 1;
  for (size_t i = 0; i < solvers.size(); ++i) {
    const encoding::Profile profile = solvers[i]->TimePhases();
    Check(profile.moves == answers[i]);
    largest = std::max(largest, static_cast<double>(profile.states));
    counters["state_bytes"] = static_cast<double>(profile.state_bytes);
    counters["generating"] += profile.generating.count();
    counters["canonicalising"] += profile.canonicalising.count();
    counters["probing"] += profile.probing.count();
  }
  // The searches follow one another, so the peak belongs to the largest.
  if (counters.contains("bytes_per_state")) {
    counters["bytes_per_state"] *= counters["items"] / largest;
  }
  return measurement;
}

bool Holds(const std::function<void()>& make_solver) {
  try {
    make_solver();
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

void RegisterRtgEncoding(const std::string& name) {
  // Without symmetry, every pair multiplies the states by six: time gives out before the bits do.
  const int most_pairs = name == "items" ? BySize(5, 6, 7, 9) : BySize(6, 15, 20, 60);
  for (const int pairs : {5, 6, 7, 8, 9, 11, 15, 20, 31, 60}) {
    const auto make = [=] { return rtg::internal::SolverFor(FacilityWith(pairs), name); };
    if (pairs > most_pairs || !Holds(make)) break;
    Register(
        "encoding/rtg/" + name + '/' + std::to_string(pairs),
        [=] {
          std::vector<std::unique_ptr<rtg::internal::Solver>> solvers;
          solvers.push_back(make());
          return MeasureSolvers(solvers, {MovesWith(pairs)});
        },
        pairs >= 15 || name == "items" ? Pace::kSlow : Pace::kNormal);
  }
}

void RegisterRobotsEncoding(const std::string& name) {
  for (size_t robots = 2; robots <= BySize<size_t>(2, 3, 4, 5); ++robots) {
    const std::vector<robots::Maze> mazes = RandomMazes(robots < 4 ? 10 : 3, 9, robots);
    if (!Holds([&] { robots::internal::SolverFor(robots::internal::Grid(mazes.front()), name); })) {
      break;
    }
    Register(
        "encoding/robots/" + name + '/' + std::to_string(robots),
        [=] {
          const std::vector<robots::internal::Grid> grids(mazes.begin(), mazes.end());
          std::vector<std::unique_ptr<robots::internal::Solver>> solvers(grids.size());
          std::ranges::transform(grids, solvers.begin(), [&](const auto& grid) {
            return robots::internal::SolverFor(grid, name);
          });
          return MeasureSolvers(solvers, TextbookAnswers(mazes));
        },
        robots < 4 ? Pace::kNormal : Pace::kSlow);
  }
}

}  // namespace

void RegisterEncodings() {
  for (const std::string& name : rtg::Encodings()) RegisterRtgEncoding(name);
  for (const std::string& name : robots::Encodings()) RegisterRobotsEncoding(name);
}

}  // namespace fanout::bench
