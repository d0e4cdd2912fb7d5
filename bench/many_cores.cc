// prediction/JOB/CORES: the speed-up on more cores than the machine has, from the measured time of
// every task and lock, and of all that lies between the loops. It ignores memory bandwidth.
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "fanout/thread_team.h"
#include "harness.h"
#include "simulated_cores.h"
#include "system/core_clock.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

Seconds TimeOfEach(int repeats, absl::FunctionRef<void()> work) {
  const Stopwatch stopwatch;
  for (int repeat = 0; repeat < repeats; ++repeat) work();
  return stopwatch.Elapsed() / repeats;
}

Seconds MeasureHandover() {
  constexpr int kHandovers = 2000;
  std::atomic<int> turn = -1;
  const auto take_turns = [&](int first) {
    for (int own = first; own < kHandovers; own += 2) {
      for (int looks = 1; turn != own; ++looks) {
        if (looks % 4096 == 0) std::this_thread::yield();  // The two may have to share a core.
      }
      ++turn;
    }
  };
  const std::jthread other([&] { ++turn, take_turns(1); });
  while (turn < 0) std::this_thread::yield();
  return TimeOfEach(1, [&] { take_turns(0); }) / kHandovers;
}

// The caller does not wait for a thread to wake before it starts the next, so only its own core's
// time counts.
Seconds MeasureStart() {
  constexpr int kThreads = 32;
  internal::CoreClock clock;
  {
    std::vector<std::jthread> threads(kThreads);
    for (std::jthread& thread : threads) thread = std::jthread([] {});
  }
  return clock.Lap() / kThreads;
}

// The least of a few tries, since an interruption can only add to them.
ThreadCosts MeasureThreadCosts() {
  ThreadCosts least{kNoTimeLimit, kNoTimeLimit, kNoTimeLimit};
  for (int tries = 0; tries < BySize(1, 5, 5, 5); ++tries) {
    ThreadTeam team(2);
    const auto loop_on_both = [&] {
      std::atomic<int> arrived = 0;
      team.Run([&](size_t /*worker*/) {
        for (++arrived; arrived < 2;) std::this_thread::yield();
      });
    };
    loop_on_both();
    least.loop = std::min(least.loop, TimeOfEach(200, loop_on_both));
    least.start = std::min(least.start, MeasureStart());
    least.handover = std::min(least.handover, MeasureHandover());
  }
  return least;
}

Seconds TimeOnOneThread(const Job& job) {
  std::vector<double> seconds(BySize<size_t>(1, 3, 3, 3));
  for (double& each : seconds) each = TimeOfEach(1, [&] { job.run(1); }).count();
  return Seconds(Median(seconds));
}

Measurement Predict(int cores, const Job& job, Seconds on_one_thread) {
  const SimulatedCores run(static_cast<size_t>(cores), MeasureThreadCosts(),
                           [&] { job.run(cores); });
  const Seconds all_work = run.serial() + run.Sum(&LoopTimes::work);
  const Seconds predicted = run.serial() + run.overhead() + run.Sum(&LoopTimes::span);
  return {predicted.count(),
          {{"speed_up", all_work / predicted},
           {"work_seconds", all_work.count()},
           {"one_thread_seconds", on_one_thread.count()},
           {"serial_seconds", (run.serial() + run.overhead()).count()},
           {"loops", static_cast<double>(run.loops().size())},
           {"longest_task_seconds", run.Sum(&LoopTimes::longest_task).count()},
           {"lock_seconds", run.Sum(&LoopTimes::busiest_lock).count()}}};
}

}  // namespace

void RegisterPredictions() {
  const int depth = BySize(15, 21, 26, 28);
  for (const Job& job :
       {FifteenPuzzleJob(depth, "hash"), FifteenPuzzleJob(depth, "frontier"),
        PancakesJob(BySize(9, 10, 12, 12)), SuperqueensJob(BySize(12, 18, 20, 21))}) {
    // It is the same for any number of cores, so whichever comes first measures it.
    const auto on_one_thread = std::async(std::launch::deferred, TimeOnOneThread, job).share();
    for (const int cores : {16, 64, 256}) {
      Register(
          "prediction/" + job.name + '/' + std::to_string(cores),
          [=] { return Predict(cores, job, on_one_thread.get()); }, Pace::kSlow, job.title);
    }
  }
}

}  // namespace fanout::bench
