// algorithm/PUZZLE/CASE/METHOD: one direction against two, with and without the bound.
#include "fanout/pancake.h"
#include "fanout/tiles.h"
#include "harness.h"
#include "robots/encodings/list.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

void RegisterMethods(
    const std::string& job, const std::function<double(const SearchOptions&)>& solve,
    const std::function<void()>& prepare = [] {}) {
  for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kBidirectional}) {
    for (const bool use_bound : {false, true}) {
      std::string name = "algorithm/" + job;
      name.append(algorithm == Algorithm::kBfs ? "/bfs" : "/bidirectional")
          .append(use_bound ? "+bound" : "");
      const SearchOptions options{.algorithm = algorithm, .use_bound = use_bound, .threads = 1};
      Register(name, [=] {
        prepare();
        return Time([&] { return solve(options); });
      });
    }
  }
}

double StatesOf(const PathSummary& found, int moves) {
  Check(found.moves.value_or(-1) == moves);
  return static_cast<double>(found.states);
}

void RegisterMazes(int count, size_t side, size_t robots, const std::string& encoding) {
  const std::vector<robots::Maze> mazes = RandomMazes(count, side, robots);
  const std::string job = "robots/" + std::to_string(robots) + "-on-" + std::to_string(side) + 'x' +
                          std::to_string(side);
  // Straight to the solver, which does as the options say.
  RegisterMethods(
      job,
      [=](const SearchOptions& options) {
        const std::vector<int> answers = TextbookAnswers(mazes);
        double states = 0;
        for (size_t i = 0; i < mazes.size(); ++i) {
          const robots::internal::Grid grid(mazes[i]);
          states += StatesOf(robots::internal::Search(grid, options, encoding), answers[i]);
        }
        return states;
      },
      [=] { TextbookAnswers(mazes); });
}

}  // namespace

void RegisterAlgorithms() {
  const int pairs = BySize(6, 10, 16, 30);
  RegisterMethods("rtg/" + std::to_string(pairs) + "-pairs",
                  [=](const SearchOptions& options) { return SolveRtg(pairs, options); });
  RegisterMethods("rtg/real-layouts-part-2", [](const SearchOptions& options) {
    double states = 0;
    for (const auto& [digits, moves] : kRealLayouts) {
      states += StatesOf(rtg::Solve(rtg::WithExtraPairs(rtg::Parse(digits).facility, 2), options),
                         moves + 24);
    }
    return states;
  });
  RegisterMazes(BySize(2, 10, 10, 49), 9, 3, "bitboard");
  RegisterMazes(BySize(1, 2, 5, 20), BySize<size_t>(12, 24, 32, 48), 2, "sorted");
  // One of the two hardest boards, at the last depth of the published table.
  RegisterMethods("tiles/hardest-3x3", [](const SearchOptions& options) {
    return StatesOf(
        tiles::Solver({3, 3}, tiles::Solved({3, 3})).Solve({8, 6, 7, 2, 5, 4, 3, 0, 1}, options),
        31);
  });
  // Every pair of neighbours must be parted, the plate too, so it takes at least nine flips.
  RegisterMethods("pancake/9", [](const SearchOptions& options) {
    return StatesOf(pancake::Solve({2, 4, 6, 8, 1, 3, 9, 5, 7}, options), 9);
  });
}

}  // namespace fanout::bench
