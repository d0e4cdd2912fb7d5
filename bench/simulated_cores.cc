#include "simulated_cores.h"

#include <pthread.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

#include <absl/cleanup/cleanup.h>

namespace fanout::bench {
namespace {

constinit thread_local SimulatedCores* simulation = nullptr;

}  // namespace

SimulatedCores::SimulatedCores(size_t cores, ThreadCosts costs, absl::FunctionRef<void()> run)
    : costs_(costs) {
  simulation = this;
  const absl::Cleanup end = [] { simulation = nullptr; };
  run();
  serial_ = Sum(&LoopTimes::serial_before) + since_loop_.Elapsed();
  overhead_ = (costs.start * (cores - 1)) + (costs.loop * std::log2(cores) * loops_.size());
}

void SimulatedCores::RunTasks(size_t workers, internal::NextTask next_task) {
  LoopTimes loop{.serial_before = since_loop_.Elapsed()};
  using Clock = std::pair<Seconds, size_t>;
  std::priority_queue<Clock, std::vector<Clock>, std::greater<>> clocks;
  for (size_t worker = 0; worker < workers; ++worker) clocks.emplace(0, worker);
  locks_.clear();
  while (!clocks.empty()) {
    const Seconds now = clocks.top().first;
    worker_ = clocks.top().second;
    clocks.pop();
    const Stopwatch stopwatch;
    const bool goes_on = next_task(worker_);
    const Seconds taken = stopwatch.Elapsed();
    if (goes_on) clocks.emplace(now + taken, worker_);
    loop.work += taken;
    loop.longest_task = std::max(loop.longest_task, taken);
    loop.span = std::max(loop.span, now + taken);
  }
  for (const auto& [mutex, lock] : locks_)
    loop.busiest_lock = std::max(loop.busiest_lock, lock.busy);
  loop.span = std::max(loop.span, loop.busiest_lock);
  loops_.push_back(loop);
  since_loop_ = {};
}

void SimulatedCores::NoteLocked(const void* mutex) {
  Lock& lock = locks_[mutex];
  if (std::exchange(lock.last_worker, worker_) != worker_) lock.busy += costs_.handover;
  lock.since_locked = {};
}

void SimulatedCores::NoteUnlocked(const void* mutex) {
  Lock& lock = locks_[mutex];
  lock.busy += lock.since_locked.Elapsed();
}

// The engine knows nothing of this. The linker's --wrap sends its calls of three functions here.
void RealRunTasks(ThreadTeam&, internal::NextTask) asm("__real_" FANOUT_RUN_TASKS);
int RealLock(pthread_mutex_t*) asm("__real_pthread_mutex_lock");
int RealUnlock(pthread_mutex_t*) asm("__real_pthread_mutex_unlock");
void WrapRunTasks(ThreadTeam& team, internal::NextTask next_task) asm("__wrap_" FANOUT_RUN_TASKS);
int WrapLock(pthread_mutex_t* mutex) asm("__wrap_pthread_mutex_lock");
int WrapUnlock(pthread_mutex_t* mutex) asm("__wrap_pthread_mutex_unlock");

void WrapRunTasks(ThreadTeam& team, internal::NextTask next_task) {
  simulation != nullptr ? simulation->RunTasks(team.size(), next_task)
                        : RealRunTasks(team, next_task);
}

int WrapLock(pthread_mutex_t* mutex) {
  const int error = RealLock(mutex);
  if (simulation != nullptr) simulation->NoteLocked(mutex);
  return error;
}

int WrapUnlock(pthread_mutex_t* mutex) {
  if (simulation != nullptr) simulation->NoteUnlocked(mutex);
  return RealUnlock(mutex);
}

}  // namespace fanout::bench
