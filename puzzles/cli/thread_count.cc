#include "cli/thread_count.h"

#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "common/text.h"
#include "fanout/internal/memory.h"
#include "fanout/internal/system_cores.h"

namespace fanout::cli {
namespace {

size_t CoresOf(pid_t process) {
  const std::vector<int> allowed = internal::AllowedCores(process);
  return static_cast<size_t>(std::reduce(allowed.begin(), allowed.end()));
}

// The launcher, which is the parent, can run on all the cores that the job has on this machine.
void WarnIfBound(const Arguments& arguments, const internal::Network& network, Console& console) {
  const size_t cores = CoresOf(0);
  const size_t share = CoresOf(getppid()) / network.ranks_on_machine();
  const size_t wanted = arguments.threads ? static_cast<size_t>(*arguments.threads) : share;
  if (cores >= wanted || (cores > 1 && cores >= share)) return;
  console.Note("warning: this rank is bound to " + text::Counted(cores, "core") +
               ", which starves its threads; start it with `mpirun --map-by ppr:1:node --bind-to "
               "none`, or give srun --cpus-per-task");
}

// A thread's own memory is outside a search's slabs: its stack, its part of oneTBB, and the queens
// kernel's boards or a search's empty piles.
size_t ThreadsThatFit(size_t memory_limit) {
  constexpr size_t kBytesPerThread = size_t{768} << 10;
  constexpr size_t kSharedBytes = size_t{2} << 20;
  const size_t room = internal::MemoryBudget(memory_limit).Headroom();
  return std::max<size_t>((room - std::min(room, kSharedBytes)) / kBytesPerThread, 1);
}

}  // namespace

int ChooseThreadCount(const Arguments& arguments, const Cluster* cluster, Console& console) {
  const internal::Network* const network = internal::NetworkOf(cluster);
  if (network != nullptr) WarnIfBound(arguments, *network, console);
  const int wanted = arguments.threads    ? *arguments.threads
                     : network != nullptr ? network->own_cores()
                                          : internal::AvailableCores();
  if (arguments.memory_limit == 0) return wanted;
  const size_t fit = ThreadsThatFit(arguments.memory_limit);
  if (fit >= static_cast<size_t>(wanted)) return wanted;
  console.Note("--memory-limit has room for " + text::Counted(fit, "thread") + ", not " +
               std::to_string(wanted));
  return static_cast<int>(fit);
}

}  // namespace fanout::cli
