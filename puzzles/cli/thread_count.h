// How many threads a run gets.
#pragma once

#include <unistd.h>

#include <algorithm>

#include "cli/console.h"
#include "common/text.h"
#include "fanout/budget.h"
#include "fanout/cluster.h"

namespace fanout::cli {

// The launcher, which is the parent, can run on all the cores that the job has on this machine.
inline void WarnIfBound(int asked, const Cluster& cluster, Console& console) {
  const int cores = AllowedCores();
  const int share = AllowedCores(getppid()) / cluster.ranks_on_machine();
  const int wanted = asked > 0 ? asked : share;
  if (cores >= wanted || (cores > 1 && cores >= share)) return;
  console.Note("warning: this rank is bound to " + text::Counted(cores, "core") +
               ", which starves its threads; start it with `mpirun --map-by ppr:1:node --bind-to "
               "none`, or give srun --cpus-per-task");
}

// A thread's own memory is outside a search's slabs: its stack, its part of oneTBB, and the queens
// kernel's boards or a search's empty lists.
inline size_t ThreadsThatFit(size_t memory_limit) {
  constexpr size_t kBytesPerThread = size_t{768} << 10;
  constexpr size_t kSharedBytes = size_t{2} << 20;
  const size_t room = Budget(kNoTimeLimit, {}, memory_limit).BytesLeft();
  return std::max<size_t>((room - std::min(room, kSharedBytes)) / kBytesPerThread, 1);
}

// `asked` is 0 for the default. Says so on the console if that is fewer than were asked for, or if
// they will be starved.
inline int ChooseThreadCount(int asked, size_t memory_limit, const Cluster* cluster,
                             Console& console) {
  if (cluster != nullptr) WarnIfBound(asked, *cluster, console);
  const int wanted = asked > 0 ? asked : cluster != nullptr ? cluster->cores() : AvailableCores();
  if (memory_limit == 0) return wanted;
  const size_t fit = ThreadsThatFit(memory_limit);
  if (fit >= static_cast<size_t>(wanted)) return wanted;
  console.Note("--memory-limit has room for " + text::Counted(fit, "thread") + ", not " +
               std::to_string(wanted));
  return static_cast<int>(fit);
}

}  // namespace fanout::cli
