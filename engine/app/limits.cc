#include "app/limits.h"

#include <unistd.h>

#include <algorithm>

#include "fanout/search_options.h"
#include "fanout/text.h"

namespace fanout::app {
namespace {

// The launcher, which is the parent, can run on all the cores that the job has on this machine.
void WarnIfBound(int asked, const Cluster& cluster, Console& console) {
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
size_t ThreadsThatFit(size_t memory_limit) {
  constexpr size_t kBytesPerThread = size_t{768} << 10;
  constexpr size_t kSharedBytes = size_t{2} << 20;
  const size_t room = Budget(kNoTimeLimit, {}, memory_limit).BytesLeft();
  return std::max<size_t>((room - std::min(room, kSharedBytes)) / kBytesPerThread, 1);
}

// 0 for every core.
int ChooseThreadCount(int asked, size_t memory_limit, const Cluster* cluster, Console& console) {
  if (memory_limit == 0 && cluster == nullptr) return asked;
  if (cluster != nullptr) WarnIfBound(asked, *cluster, console);
  const int wanted = asked > 0 ? asked : cluster != nullptr ? cluster->cores() : AvailableCores();
  if (memory_limit == 0) return wanted;
  const size_t fit = ThreadsThatFit(memory_limit);
  if (fit >= static_cast<size_t>(wanted)) return wanted;
  console.Note("--memory-limit lowers the run to " + text::Counted(fit, "thread") + ", from " +
               std::to_string(wanted));
  return static_cast<int>(fit);
}

}  // namespace

Limits::Limits(AskedLimits asked, const Cluster* cluster, Console& console)
    : asked_(asked), cluster_(cluster), console_(console) {
  asked_.threads = ChooseThreadCount(asked.threads, asked.memory, cluster, console);
}

Limits::Limits(Limits& whole, int threads, Seconds time)
    : Limits({threads, time, whole.memory_limit()}, whole.cluster_, whole.console_) {
  whole_ = &whole;
}

int Limits::threads() const {
  if (asked_.threads > 0) return asked_.threads;
  static const int kCores = AvailableCores();
  return kCores;
}

Budget Limits::BudgetFromNow() {
  return BudgetOf({.time_limit = TimeLeft(),
                   .memory_limit = asked_.memory,
                   .stop = MustWatch() ? Stop() : std::stop_token(),
                   .cluster = cluster_});
}

Interrupt& Limits::interrupt() {
  std::optional<Interrupt>& only = whole_->interrupt_;
  return only ? *only : only.emplace(whole_->TimeLeft(), console_.program());
}

}  // namespace fanout::app
