// algorithm/PUZZLE/CASE/METHOD: one direction against two, with and without the bound.
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "fanout/pancake.h"
#include "fanout/tiles.h"
#include "harness.h"
#include "robots/encodings/list.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

void RegisterMethods(const std::string& job, const std::string& title,
                     const std::function<double(const SearchOptions&)>& solve) {
  for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kBidirectional}) {
    for (const bool use_bound : {false, true}) {
      const SearchOptions options{.algorithm = algorithm, .use_bound = use_bound, .threads = 1};
      // The untimed run also finds the answers to check, where those take a search of their own.
      const Measure measure = Warmed(Timed([=] { return solve(options); }));
      Register(
          absl::StrCat("algorithm/", job, algorithm == Algorithm::kBfs ? "/bfs" : "/bidirectional",
                       use_bound ? "+bound" : ""),
          measure, Pace::kNormal, title);
    }
  }
}

void RegisterMazes(int count, size_t side, size_t robots, const std::string& encoding) {
  const std::vector<robots::Maze> mazes = RandomMazes(count, side, robots);
  // Straight to the solver, which does as the options say.
  const auto solve = [=](const SearchOptions& options) {
    const std::vector<int> answers = TextbookAnswers(mazes);
    double states = 0;
    for (size_t i = 0; i < mazes.size(); ++i) {
      const robots::internal::Grid grid(mazes[i]);
      states += StatesOf(robots::internal::Search(grid, options, encoding), answers[i]);
    }
    return states;
  };
  RegisterMethods(absl::StrFormat("robots/%d-on-%dx%d", robots, side, side),
                  absl::StrFormat("%d robots in %dx%d mazes", robots, side, side), solve);
}

double SolveSecondParts(const SearchOptions& options) {
  double states = 0;
  for (const auto& [digits, moves] : kRealLayouts) {
    const rtg::Facility facility = rtg::WithExtraPairs(rtg::Parse(digits).facility, 2);
    states += StatesOf(rtg::Solve(facility, options), moves + 24);
  }
  return states;
}

// One of the two at the last depth of the published table.
double SolveHardestBoard(const SearchOptions& options) {
  tiles::Solver solver({3, 3}, tiles::Solved({3, 3}));
  return StatesOf(solver.Solve({8, 6, 7, 2, 5, 4, 3, 0, 1}, options), 31);
}

}  // namespace

void RegisterAlgorithms() {
  const int pairs = BySize(6, 10, 16, 30);
  RegisterMethods(absl::StrFormat("rtg/%d-pairs", pairs),
                  absl::StrFormat("RTG with %d pairs", pairs),
                  [=](const SearchOptions& options) { return SolveRtg(pairs, options); });
  RegisterMethods("rtg/real-layouts-part-2", "RTG, part 2 of four real layouts", SolveSecondParts);
  RegisterMazes(BySize(2, 10, 10, 49), 9, 3, "bitboard");
  RegisterMazes(BySize(1, 2, 5, 20), BySize<size_t>(12, 24, 32, 48), 2, "sorted");
  RegisterMethods("tiles/hardest-3x3", "A hardest 3x3 board of tiles", SolveHardestBoard);
  // Every pair of neighbours must be parted, the plate too, so it takes at least nine flips.
  RegisterMethods("pancake/9", "A stack of 9 pancakes", [](const SearchOptions& options) {
    return StatesOf(pancake::Solve({2, 4, 6, 8, 1, 3, 9, 5, 7}, options), 9);
  });
}

}  // namespace fanout::bench
