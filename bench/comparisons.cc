// versus/PUZZLE/...: the command against each puzzle's baseline, both on one thread.
#include <algorithm>

#include <absl/strings/str_format.h>

#include "baselines/baselines.h"
#include "duel.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

void RegisterRobots() {
  const std::vector<robots::Maze> mazes = RandomMazes(BySize(2, 10, 49, 49), 9, 3);
  const auto process = [=](const Words& words) -> Measure {
    return [=] {
      std::string expected;
      int number = 0;
      for (const int moves : TextbookAnswers(mazes)) {
        expected += "Case " + std::to_string(++number) + ": " +
                    (moves < 0 ? "trapped" : std::to_string(moves)) + '\n';
      }
      return TimeProcess(words, expected, JudgeInput(mazes));
    };
  };
  Duel("robots/one-thread",
       absl::StrFormat("Going Together, %d random 9x9 mazes, one thread, against a textbook "
                       "search (`robots_textbook`)",
                       mazes.size()),
       process(CommandLine("baseline", "robots_textbook")),
       process(CommandLine("fanout", "robots -t 1")));
}

void RegisterLanes() {
  if (!baselines::HasSuperqueensLanes()) return;
  if (std::ranges::count(queens::InstructionSets(), "avx2") == 0) return;
  const int size = BySize(14, 18, 20, 20);
  const Measure baseline = Timed([=] {
    Check(baselines::SuperqueensLanes(size) == SuperqueensBoards(size));
    return 0;
  });
  const Job job = SuperqueensJob(size);
  Duel("superqueens/lanes-avx2",
       job.title +
           ", one thread, on AVX2, against an untuned AVX2 backtracker (`superqueens_lanes`)",
       baseline, Fanout(job.arguments + " -t 1 --isa avx2", job.answer));
}

void RegisterTiles() {
  const int depth = BySize(12, 20, 23, 23);
  const Measure baseline = Process(CommandLine("baseline", "tiles_serial " + std::to_string(depth)),
                                   std::to_string(FifteenPuzzleLayers(depth).back()));
  const Job job = FifteenPuzzleJob(depth, "hash");
  Duel("tiles/one-thread",
       job.title + ", one thread, against a search with one Abseil set (`tiles_serial`)",
       Warmed(baseline), Warmed(OnThreads(1, job)));
}

void RegisterPancakeBlocks() {
  const int count = BySize(8, 11, 12, 12);
  const Measure baseline =
      Process(CommandLine("baseline", "pancake_blocks " + std::to_string(count)),
              std::to_string(std::ranges::max(published::Pancakes(count))));
  const Job job = PancakesJob(count);
  Duel("blocks/pancakes",
       job.title +
           ", one thread, against a search that moves 120 stacks at a time (`pancake_blocks`)",
       baseline, OnThreads(1, job));
}

}  // namespace

void RegisterComparisons() {
  RegisterRobots();
  RegisterLanes();
  RegisterTiles();
  RegisterPancakeBlocks();
}

}  // namespace fanout::bench
