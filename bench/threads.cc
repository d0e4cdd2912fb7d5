// threads/JOB/THREADS: how each kind of work scales.
#include "harness.h"
#include "workloads.h"

namespace fanout::bench {

void RegisterThreads() {
  const int depth = BySize(12, 20, 22, 28);
  const int pancakes = BySize(7, 10, 11, 12);
  const int pairs = BySize(6, 14, 24, 60);
  const int size = BySize(12, 18, 19, 22);
  const auto add = [](const std::string& job, const std::function<double(int)>& work) {
    for (const int threads : ThreadCounts()) {
      Register("threads/" + job + '/' + std::to_string(threads),
               Warmed([=] { return TimeWithMemory([&] { return work(threads); }); }));
    }
  };
  const std::string tiles = "tiles/depth-" + std::to_string(depth);
  add(tiles + "-hash",
      [=](int threads) { return ExploreFifteenPuzzle(depth, Store::kHash, threads); });
  add(tiles + "-frontier",
      [=](int threads) { return ExploreFifteenPuzzle(depth, Store::kFrontier, threads); });
  add("pancake/" + std::to_string(pancakes) + "-bits",
      [=](int threads) { return ExplorePancakes(pancakes, Store::kBits, threads); });
  add("rtg/" + std::to_string(pairs) + "-pairs-bidirectional", [=](int threads) {
    return SolveRtg(
        pairs, {.algorithm = Algorithm::kBidirectional, .use_bound = false, .threads = threads});
  });
  add("superqueens/" + std::to_string(size),
      [=](int threads) { return CountSuperqueens(size, {}, threads); });
}

}  // namespace fanout::bench
