// The engine's only door to oneTBB.
#include "fanout/thread_team.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "system/machine.h"
#include "system/tasks.h"

#ifndef FANOUT_PLAIN_THREADS
#include <deque>
#include <optional>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "system/numa.h"
#endif

namespace fanout {

// Calls `start(worker)` for each worker but the first, which is the caller.
static void StartThreads(size_t workers, absl::FunctionRef<void(size_t)> start) {
  for (size_t worker = 1; worker < workers; ++worker) {
    try {
      start(worker);
    } catch (const std::system_error& error) {
      throw std::system_error(error.code(), "only " + std::to_string(worker) + " of " +
                                                std::to_string(workers) +
                                                " threads could start, so ask for fewer");
    }
  }
}

#ifdef FANOUT_PLAIN_THREADS

// ThreadSanitizer cannot see the synchronisation inside a prebuilt oneTBB, and reports races that
// are not there. Its build gives each loop standard threads.
struct ThreadTeam::Arena {
  explicit Arena(int /*threads*/) {}

  static int CallersThreads() { return AvailableCores(); }

  static void Run(size_t count, absl::FunctionRef<void(size_t)> work) {
    std::vector<std::future<void>> others;
    StartThreads(count, [&](size_t worker) {
      others.push_back(std::async(std::launch::async, work, worker));
    });
    work(0);
    for (std::future<void>& other : others) other.get();
  }
};

#else

// Which of its arena's slots this thread is in.
static size_t ThisSlot() {
  return static_cast<size_t>(tbb::this_task_arena::current_thread_index());
}

// A thread that runs an arena's tasks, from when `start` is ready until this is destroyed.
class ArenaThread {
 public:
  ArenaThread(tbb::task_arena& arena, const internal::NodeLayout& layout,
              const std::shared_future<void>& start) {
    std::promise<tbb::task_handle> task;
    never_run_ = task.get_future();
    thread_ = std::async(
        std::launch::async,
        [this, &arena, &layout, start](std::promise<tbb::task_handle> own_task) {
          start.wait();
          // In some releases of oneTBB, a task must not outlive the thread that made it.
          std::exchange(own_task, {}).set_value(group_.defer([] {}));
          arena.execute([&] {
            layout.BindThisThread(ThisSlot());
            group_.wait();  // While it waits, it takes on other tasks.
          });
        },
        std::move(task));
  }
  ~ArenaThread() { Dismiss(); }

  // The task goes with the last of its promise and its future, whichever that is.
  void Dismiss() { never_run_ = {}; }

 private:
  tbb::task_group group_;
  std::future<tbb::task_handle> never_run_;  // Keeps the group unfinished.
  std::future<void> thread_;
};

// An arena of a given size has threads of ours in all its slots. oneTBB's own workers would not do:
// it aborts if one cannot start, and gives no more of them than it thinks the machine deserves,
// unless a setting for the whole process is changed.
struct ThreadTeam::Arena {
  explicit Arena(int threads) : layout(static_cast<size_t>(threads)) {
    if (threads == 0) return;
    own.emplace(threads, static_cast<unsigned>(threads));
    own->initialize();
    // A thread's first malloc may claim 64 MiB of addresses, so all get their stacks first. They
    // set off when this is destroyed.
    std::promise<void> all_started;
    const std::shared_future<void> start = all_started.get_future();
    StartThreads(static_cast<size_t>(threads),
                 [&](size_t /*worker*/) { others.emplace_back(*own, layout, start); });
  }
  ~Arena() {
    for (ArenaThread& thread : others) thread.Dismiss();  // So that they end side by side.
  }

  // An older oneTBB gives its default arena all the cores, whatever the quota.
  static int CallersThreads() {
    const int slots = tbb::this_task_arena::max_concurrency();
    return slots == tbb::info::default_concurrency() ? std::min(slots, internal::CoreQuota())
                                                     : slots;
  }

  void Run(size_t count, absl::FunctionRef<void(size_t)> work) {
    // A thread is the same worker in every loop if it can be, and so finds that worker's memory
    // near.
    std::vector<std::atomic_flag> is_taken(count);
    const auto work_as_nearest = [&](size_t /*task*/) {
      size_t worker = ThisSlot() % count;
      while (is_taken[worker].test() || is_taken[worker].test_and_set()) {
        if (++worker == count) worker = 0;
      }
      // Or a worker that waits in a loop of the puzzle's own could take on another worker's call,
      // and that may wait for this one.
      tbb::this_task_arena::isolate([&] { work(worker); });
    };
    // Isolation keeps a waiting thread from taking on an outer task, such as a whole other search.
    // The context keeps an outer cancellation from silently skipping a worker.
    const auto loop = [&] {
      tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_for(size_t{0}, count, work_as_nearest, tbb::simple_partitioner(), context);
      });
    };
    own ? own->execute(loop) : loop();
  }

  internal::NodeLayout layout;
  std::optional<tbb::task_arena> own;
  std::deque<ArenaThread> others;  // Than the caller's.
};

#endif

// An idle thread of oneTBB's looks at every other before it sleeps, so thousands on a few cores
// would take many seconds to notice a limit. Fewer threads then do all the workers' calls.
static int ThreadsToStart(int workers) {
  constexpr int kAlwaysAllowed = 256;
  return workers <= kAlwaysAllowed ? workers
                                   : std::clamp(2 * AllowedCores(), kAlwaysAllowed, workers);
}

ThreadTeam::ThreadTeam(int threads) : threads_(threads), in_callers_arena_(threads == 0) {
  if (threads < 0 || threads > kMaxThreads) {
    throw std::invalid_argument("the thread count must be from 0 to " +
                                std::to_string(kMaxThreads) + ", not " + std::to_string(threads));
  }
}

ThreadTeam::~ThreadTeam() = default;

size_t ThreadTeam::size() {
  if (threads_ == 0) threads_ = Arena::CallersThreads();
  return static_cast<size_t>(threads_);
}

void ThreadTeam::Run(absl::FunctionRef<void(size_t)> work) {
  if (size() == 1) {
    work(0);
    return;
  }
  if (!arena_) arena_ = std::make_unique<Arena>(in_callers_arena_ ? 0 : ThreadsToStart(threads_));
  arena_->Run(size(), work);
}

void internal::RunTasks(ThreadTeam& team, NextTask next_task) {
  alignas(kCacheLinePair) std::atomic<bool> has_failed = false;
  team.Run([&](size_t worker) {
    try {
      while (!has_failed.load(std::memory_order_relaxed) && next_task(worker)) {
      }
    } catch (...) {
      has_failed = true;
      throw;
    }
  });
}

void ThreadTeam::ForEach(size_t items, absl::FunctionRef<void(size_t, size_t)> work) {
  if (items <= 1) {
    if (items == 1) work(0, 0);
    return;
  }
  internal::ItemDealer dealer(items, size());
  internal::RunTasks(*this, [&](size_t worker) { return dealer.WorkOnNext(worker, work); });
}

}  // namespace fanout
