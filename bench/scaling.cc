// versus/tenfold/... and versus/mpi/...: how the command scales to a larger search, and to two
// processes.
#include "duel.h"
#include "process.h"

namespace fanout::bench {
namespace {

void RegisterTenfold() {
  const int depth = BySize(10, 17, 22, 22);
  for (const std::string store : {"hash", "frontier"}) {
    const Job larger = FifteenPuzzleJob(depth + 4, store);
    Duel("tenfold/" + store, larger.title + ", against depth " + std::to_string(depth),
         Warmed(OnThreads(2, FifteenPuzzleJob(depth, store))), Warmed(OnThreads(2, larger)),
         Pace::kSlow, Compare::kRates);
  }
  const int count = BySize(7, 9, 10, 10);
  const Job larger = PancakesJob(count + 1);
  Duel("tenfold/bits", larger.title + ", against " + std::to_string(count) + " pancakes",
       OnThreads(2, PancakesJob(count)), OnThreads(2, larger), Pace::kSlow, Compare::kRates);
}

void RegisterMpi() {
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
  const auto add = [&](const std::string& name, const Job& job) {
    Duel("mpi/" + name, job.title, Warmed(OnThreads(1, job)),
         Warmed(Command(launcher, job.arguments + " -t 1 --json", job.answer)));
  };
  add("superqueens", SuperqueensJob(BySize(12, 18, 20, 20)));
  add("tiles", FifteenPuzzleJob(BySize(12, 20, 25, 25), "hash"));
  add("pancakes", PancakesJob(BySize(8, 10, 12, 12)));
#endif
}

}  // namespace

void RegisterScaling() {
  RegisterTenfold();
  RegisterMpi();
}

}  // namespace fanout::bench
