#include "workloads.h"

#include <map>
#include <sstream>

#include "baselines/baselines.h"
#include "common/text.h"
#include "fanout/internal/system/mix.h"
#include "fanout/pancake.h"
#include "fanout/tiles.h"
#include "harness.h"
#include "reference/published.h"

namespace fanout::bench {
namespace {

published::Layers DownTo(int depth, published::Layers layers) {
  layers.resize(std::min(layers.size(), static_cast<size_t>(depth) + 1));
  return layers;
}

}  // namespace

rtg::Facility FacilityWith(int pairs) {
  return rtg::WithExtraPairs(rtg::Parse(kRealLayouts[0].digits).facility, pairs - 5);
}

std::vector<robots::Maze> RandomMazes(int count, size_t side, size_t robots) {
  // The same on every machine, which the standard library's distributions are not.
  auto random_below = [counter = internal::Mix(internal::Mix(side))](uint64_t bound) mutable {
    const uint64_t word = internal::Mix(internal::Mix(counter += internal::kGoldenRatio));
    return absl::Uint128High64(absl::uint128(word) * bound);
  };
  std::vector<robots::Maze> mazes(static_cast<size_t>(count));
  for (robots::Maze& maze : mazes) {
    std::string cells = std::string("ABCDEFGH").substr(0, robots) + std::string(robots, 'X');
    while (cells.size() < side * side) cells += random_below(5) == 0 ? '#' : '.';
    for (size_t i = 1; i < cells.size(); ++i) std::swap(cells[i], cells[random_below(i + 1)]);
    for (size_t row = 0; row < side; ++row) maze.rows.push_back(cells.substr(row * side, side));
  }
  return mazes;
}

std::string JudgeInput(const std::vector<robots::Maze>& mazes) {
  std::string input = std::to_string(mazes.size()) + '\n';
  for (const robots::Maze& maze : mazes) {
    input += std::to_string(maze.rows.size()) + '\n';
    for (const std::string& row : maze.rows) input += row + '\n';
  }
  return input;
}

std::vector<int> TextbookAnswers(const std::vector<robots::Maze>& mazes) {
  static std::map<std::string, std::vector<int>> known;
  const auto [entry, is_new] = known.try_emplace(JudgeInput(mazes));
  if (is_new) {
    std::istringstream in(entry->first);
    std::stringstream out;
    baselines::RobotsTextbook(in, out);
    for (std::string label, answer; out >> label >> label >> answer;) {
      entry->second.push_back(text::ToNumber(answer).value_or(-1));
    }
  }
  return entry->second;
}

std::vector<uint64_t> FifteenPuzzleLayers(int depth) {
  return DownTo(depth, published::Tiles(4, 4));
}

double ExploreFifteenPuzzle(int depth, Store store, int threads) {
  const ExploreResult table =
      tiles::CountLayers({4, 4}, {.max_depth = depth, .store = store, .threads = threads});
  Check(table.layers == FifteenPuzzleLayers(depth));
  return static_cast<double>(table.states);
}

double ExplorePancakes(int count, Store store, int threads, int depth) {
  const ExploreResult table =
      pancake::CountLayers(count, {.max_depth = depth, .store = store, .threads = threads});
  Check(table.layers == DownTo(depth, published::Pancakes(count)));
  return static_cast<double>(table.states);
}

double SolveRtg(int pairs, const SearchOptions& options) {
  const rtg::Solution solution = rtg::Solve(FacilityWith(pairs), options);
  Check(solution.moves == MovesWith(pairs));
  return static_cast<double>(solution.states);
}

double CountSuperqueens(int size, const queens::Method& method, int threads) {
  const uint64_t expected = published::kSuperqueens.at(static_cast<size_t>(size));
  Check(queens::CountPlacements({size}, method, {.threads = threads}).count == expected);
  return static_cast<double>(expected);
}

}  // namespace fanout::bench
