// threads/JOB/THREADS, versus/tenfold/... and versus/mpi/...: how work scales to more threads, to a
// larger search, and to two processes.
#include <deque>
#include <map>
#include <memory>

#include <absl/strings/str_format.h>

#include "duel.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

// A repetition runs the job on all the thread counts in a row, so that they meet the same noise.
// Whichever count's benchmark comes first does that, and the others take what it has measured.
void RegisterEachThreadCount(const Job& job) {
  const auto measured = std::make_shared<std::map<int, std::deque<Measurement>>>();
  for (const int threads : ThreadCounts()) {
    const auto next_repetition = [=] {
      std::deque<Measurement>& own = (*measured)[threads];
      if (own.empty()) {
        for (const int count : ThreadCounts()) {
          const auto measure = [&] { return TimeWithMemory([&] { return job.run(count); }); };
          (*measured)[count].push_back(Warmed(measure)());
        }
      }
      Measurement first = std::move(own.front());
      own.pop_front();
      return first;
    };
    Register(absl::StrFormat("threads/%s/%d", job.name, threads), next_repetition, Pace::kNormal,
             job.title);
  }
}

void RegisterThreads() {
  const int depth = BySize(12, 20, 22, 28);
  const int pairs = BySize(6, 14, 24, 60);
  const auto from_both_ends = [=](int threads) {
    return SolveRtg(
        pairs, {.algorithm = Algorithm::kBidirectional, .use_bound = false, .threads = threads});
  };
  const Job rtg{absl::StrFormat("rtg/%d-pairs-bidirectional", pairs),
                absl::StrFormat("RTG with %d pairs, from both ends", pairs), from_both_ends};
  for (const Job& job :
       {FifteenPuzzleJob(depth, "hash"), FifteenPuzzleJob(depth, "frontier"),
        PancakesJob(BySize(7, 10, 11, 12)), rtg, SuperqueensJob(BySize(12, 18, 19, 22))}) {
    RegisterEachThreadCount(job);
  }
}

void RegisterTenfold() {
  const int depth = BySize(10, 17, 22, 22);
  for (const std::string store : {"hash", "frontier"}) {
    const Job larger = FifteenPuzzleJob(depth + 4, store);
    Duel("tenfold/" + store, larger.title + ", against depth " + std::to_string(depth),
         Warmed(OnThreads(2, FifteenPuzzleJob(depth, store))), Warmed(OnThreads(2, larger)));
  }
  const int count = BySize(7, 9, 10, 10);
  const Job larger = PancakesJob(count + 1);
  Duel("tenfold/bits", larger.title + ", against " + std::to_string(count) + " pancakes",
       OnThreads(2, PancakesJob(count)), OnThreads(2, larger));
}

void RegisterMpi() {
#ifdef FANOUT_MPIEXEC
  // Open MPI then runs two ranks on any cores, as any user, on this machine alone. Another MPI
  // ignores these, where it would refuse the same as options.
  const Words launcher{"/usr/bin/env",
                       "OMPI_MCA_rmaps_base_oversubscribe=1",
                       "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
                       "OMPI_ALLOW_RUN_AS_ROOT=1",
                       "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                       "OMPI_MCA_pml=ob1",
                       "OMPI_MCA_btl=self,vader",
                       "OMPI_MCA_oob_tcp_if_include=lo",
                       FANOUT_MPIEXEC,
                       "--bind-to",
                       "none",
                       "-n",
                       "2"};
  const auto add = [&](const std::string& name, const Job& job) {
    Words words = CommandLine("fanout-mpi", job.arguments + " -t 1 --json");
    words.insert(words.begin(), launcher.begin(), launcher.end());
    Duel("mpi/" + name, job.title, Warmed(OnThreads(1, job)), Warmed(Process(words, job.answer)));
  };
  add("superqueens", SuperqueensJob(BySize(12, 18, 20, 20)));
  add("tiles", FifteenPuzzleJob(BySize(12, 20, 25, 25), "hash"));
  add("pancakes", PancakesJob(BySize(8, 10, 12, 12)));
#endif
}

}  // namespace

void RegisterScaling() {
  RegisterThreads();
  RegisterTenfold();
  RegisterMpi();
}

}  // namespace fanout::bench
