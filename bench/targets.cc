// target/...: the speed targets, each against its baseline. The goals hold for the small size.
#include <unistd.h>

#include <algorithm>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "baselines/baselines.h"
#include "duel.h"
#include "process.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

std::string SuperqueensInJson(int size) {
  return '"' + std::to_string(published::kSuperqueens.at(static_cast<size_t>(size))) + '"';
}

Measure FifteenPuzzleBy(const std::string& store, int depth, int threads) {
  return Warmed(Fanout("tiles 4x4 --store " + store + " --max-depth " + std::to_string(depth) +
                           " -t " + std::to_string(threads),
                       LayersInJson(FifteenPuzzleLayers(depth))));
}

void RegisterRobotsTarget() {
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
  Duel("robots/process",
       "Going Together, " + std::to_string(mazes.size()) +
           " random 9x9 mazes, whole process, all threads, against robots_textbook",
       {10}, process({Sibling("baseline"), "robots_textbook"}),
       process({Sibling("fanout"), "robots"}));
  Duel("robots/one-thread", "The same on one thread", {},
       process({Sibling("baseline"), "robots_textbook"}),
       process({Sibling("fanout"), "robots", "-t", "1"}));
}

void RegisterSuperqueensTargets() {
  const auto baseline = [](uint64_t (*count)(int), int size) {
    return Timed([=] {
      Check(count(size) == published::kSuperqueens.at(static_cast<size_t>(size)));
      return 0;
    });
  };
  const auto ours = [](int size, const std::string& options) {
    return Fanout("superqueens " + std::to_string(size) + options, SuperqueensInJson(size));
  };
  const int size = BySize(12, 16, 18, 18);
  const std::string name = "Superqueens " + std::to_string(size);
  const Measure mirror = baseline(baselines::SuperqueensMirror, size);
  Duel("superqueens/mirror", name + ", one thread, against superqueens_mirror", {30}, mirror,
       ours(size, " -t 1"));
  Duel("superqueens/first-row", "The same with the first-row split", {5}, mirror,
       ours(size, " -t 1 --split first-row"));
  Duel("superqueens/first-row-two-threads", name + ", first-row split, two threads against one",
       {1.8}, ours(size, " -t 1 --split first-row"), ours(size, " -t 2 --split first-row"),
       Pace::kNormal);

  const std::string larger = "Superqueens " + std::to_string(size + 2);
  if (baselines::HasSuperqueensLanes()) {
    Duel("superqueens/lanes", larger + ", one thread, against superqueens_lanes", {1.5},
         baseline(baselines::SuperqueensLanes, size + 2), ours(size + 2, " -t 1"));
  }
  if (baselines::HasSuperqueensLanes() &&
      std::ranges::count(queens::InstructionSets(), "avx2") > 0) {
    Duel("superqueens/lanes-avx2", "The same on AVX2, which superqueens_lanes is written for", {},
         baseline(baselines::SuperqueensLanes, size + 2), ours(size + 2, " -t 1 --isa avx2"));
  }
  Duel("superqueens/two-threads", larger + ", two threads against one", {1.85},
       ours(size + 2, " -t 1"), ours(size + 2, " -t 2"));
}

// Counts that take days are compared by their estimated core time.
void RegisterJoinTargets() {
  using queens::Split;
  const auto by = [](const queens::Question& question, const queens::Method& method) -> Measure {
    const EstimateOptions options{.threads = 1, .duration = Seconds(BySize(0, 1, 4, 16))};
    return [=] {
      return Measurement{queens::EstimatePlacements(question, method, options).core_seconds};
    };
  };
  using Goal = std::pair<queens::Question, double>;
  const std::vector<Goal> all{{{22}, 1.5}, {{24}, 3}, {{27}, 5}, {{23, queens::Piece::kQueen}, 2}};
  for (const auto& [question, goal] : BySize<std::vector<Goal>>({all[0]}, {all[2]}, all, all)) {
    const std::string name =
        (question.piece == queens::Piece::kQueen ? "queens-" : "superqueens-") +
        std::to_string(question.size);
    for (const std::string& isa : queens::InstructionSets()) {
      if (!isa.starts_with("avx")) continue;
      Duel(absl::StrJoin({std::string("join"), name, isa}, "/"),
           absl::StrFormat("The join against the centre split, %s on %s, estimated", name, isa),
           {goal}, by(question, {Split::kCentre, isa}), by(question, {Split::kJoin, isa}));
    }
  }
}

void RegisterStoreTargets() {
  const int depth = BySize(12, 20, 23, 23);
  const std::string name = "15-puzzle to depth " + std::to_string(depth);
  const Measure serial =
      Warmed(Command({Sibling("baseline")}, "tiles_serial " + std::to_string(depth),
                     std::to_string(FifteenPuzzleLayers(depth).back())));
  Duel("tiles/hash", name + ", hash store, two threads, against tiles_serial", {6.5, 20}, serial,
       FifteenPuzzleBy("hash", depth, 2), Pace::kNormal);
  Duel("tiles/one-thread", "The same on one thread", {}, serial, FifteenPuzzleBy("hash", depth, 1));
  Duel("tiles/frontier",
       name + ", frontier store (three layers), two threads, against tiles_serial (all layers)",
       {11, 8}, serial, FifteenPuzzleBy("frontier", depth, 2), Pace::kNormal);
  Duel("tiles/two-threads", name + ", hash store, two threads against one", {1.8},
       FifteenPuzzleBy("hash", depth, 1), FifteenPuzzleBy("hash", depth, 2), Pace::kNormal);

  // A state may take half as long again in a search ten times the size.
  const Goals tenfold{.ratio = 1 / 1.5, .is_per_state = true};
  const int shallow = BySize(10, 17, 22, 22);
  for (const std::string store : {"hash", "frontier"}) {
    Duel("tenfold/" + store,
         "States a second, 15-puzzle to depth " + std::to_string(shallow + 4) + " against " +
             std::to_string(shallow) + ", " + store + " store",
         tenfold, FifteenPuzzleBy(store, shallow, 2), FifteenPuzzleBy(store, shallow + 4, 2));
  }
  const auto pancakes = [](int count) {
    return Fanout("pancake " + std::to_string(count) + " --store bits -t 2",
                  LayersInJson(published::Pancakes(count)));
  };
  const int count = BySize(8, 10, 11, 11);
  Duel("tenfold/bits",
       "States a second, " + std::to_string(count) + " pancakes against " +
           std::to_string(count - 1) + ", bits store",
       {tenfold.ratio, 1, true}, pancakes(count - 1), pancakes(count));
}

void RegisterBlockTargets() {
  const int count = BySize(8, 11, 12, 12);
  const std::string name = std::to_string(count) + " pancakes";
  const published::Layers layers = published::Pancakes(count);
  const Measure baseline = Command({Sibling("baseline")}, "pancake_blocks " + std::to_string(count),
                                   std::to_string(std::ranges::max(layers)));
  const auto pancakes = [&](int threads) {
    return Fanout(absl::StrFormat("pancake %d -t %d", count, threads), LayersInJson(layers));
  };
  Duel("blocks/pancakes", name + ", one thread, against pancake_blocks", {1.5}, baseline,
       pancakes(1));
  Duel("blocks/two-threads", name + ", two threads against one", {1.8}, pancakes(1), pancakes(2),
       Pace::kNormal);
  const auto [width, height] = BySize<std::pair<int, int>>({3, 3}, {5, 2}, {4, 3}, {4, 3});
  Duel("blocks/tiles",
       absl::StrFormat("The %dx%d board, one thread, against pancake_blocks on %s", width, height,
                       name),
       {1}, baseline,
       Fanout(absl::StrFormat("tiles %dx%d -t 1", width, height),
              LayersInJson(published::Tiles(width, height))));
}

// What a worker costs, even with no core to run on.
void RegisterManyThreadTargets() {
  const int depth = BySize(15, 21, 24, 24);
  for (const std::string store : {"hash", "frontier"}) {
    const auto core_time = [&](int threads) -> Measure {
      return [measure = FifteenPuzzleBy(store, depth, threads)] {
        Measurement measurement = measure();
        measurement.seconds = measurement.counters["core_seconds"];
        return measurement;
      };
    };
    Duel("256-threads/" + store,
         absl::StrFormat("Core time, 15-puzzle to depth %d, %s store, 256 threads against one",
                         depth, store),
         {.ratio = 1 / 1.5, .memory_share = 1.25}, core_time(1), core_time(256), Pace::kNormal);
  }
}

void RegisterMpiTargets() {
#ifdef FANOUT_MPIEXEC
  // Open MPI then runs two ranks on any cores, as any user, on this machine alone. Another MPI
  // ignores these, where it would refuse the same as options.
  Words launcher{"/usr/bin/env",
                 "OMPI_MCA_rmaps_base_oversubscribe=1",
                 "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
                 "OMPI_ALLOW_RUN_AS_ROOT=1",
                 "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                 "OMPI_MCA_pml=ob1",
                 "OMPI_MCA_btl=self,vader",
                 "OMPI_MCA_oob_tcp_if_include=lo"};
  launcher.insert(launcher.end(),
                  {FANOUT_MPIEXEC, "--bind-to", "none", "-n", "2", Sibling("fanout-mpi")});
  const auto duel = [&](const std::string& name, const std::string& label, Goals goals,
                        const std::string& question, const std::string& answer) {
    Duel("mpi/" + name, label + ", two ranks of one thread against one thread, start-up included",
         goals, Warmed(Fanout(question + " -t 1", answer)),
         Warmed(Command(launcher, question + " -t 1 --json", answer)));
  };
  const int size = BySize(12, 18, 20, 20);
  const int depth = BySize(12, 20, 25, 25);
  duel("superqueens", "Superqueens " + std::to_string(size), {1.7},
       "superqueens " + std::to_string(size), SuperqueensInJson(size));
  duel("tiles", "15-puzzle to depth " + std::to_string(depth) + ", hash store",
       {.ratio = 1.4, .memory_share = 0.6},
       "tiles 4x4 --store hash --max-depth " + std::to_string(depth),
       LayersInJson(FifteenPuzzleLayers(depth)));
  const int pancakes = BySize(8, 10, 12, 12);
  duel("pancakes", std::to_string(pancakes) + " pancakes, bits store", {},
       "pancake " + std::to_string(pancakes), LayersInJson(published::Pancakes(pancakes)));
#endif
}

}  // namespace

void RegisterTargets() {
  RegisterRobotsTarget();
  RegisterSuperqueensTargets();
  RegisterJoinTargets();
  RegisterStoreTargets();
  RegisterBlockTargets();
  RegisterManyThreadTargets();
  RegisterMpiTargets();
}

}  // namespace fanout::bench
