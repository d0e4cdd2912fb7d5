#include "fanout/internal/workers.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>
#include <thread>

#ifdef FANOUT_PLAIN_THREADS
#include <future>
#include <vector>
#else
#include <optional>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace fanout::internal {

#ifdef FANOUT_PLAIN_THREADS

// ThreadSanitizer cannot see the synchronisation inside a prebuilt oneTBB, and reports races that
// are not there. Its build runs the same loops on standard threads.
struct Workers::Arena {
  explicit Arena(int /*threads*/) {}

  static int CallersThreads() { return AvailableCores(); }

  static void Run(size_t count, absl::FunctionRef<void(size_t)> work) {
    std::vector<std::future<void>> running;
    for (size_t worker = 0; worker < count; ++worker) {
      running.push_back(std::async(std::launch::async, work, worker));
    }
    for (auto& one : running) one.get();
  }
};

#else

struct Workers::Arena {
  explicit Arena(int threads) {
    if (threads == 0) return;
    // An arena alone never gets more threads than there are cores.
    if (threads > AvailableCores()) {
      allowance.emplace(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads));
    }
    own.emplace(threads);
  }

  static int CallersThreads() { return tbb::this_task_arena::max_concurrency(); }

  void Run(size_t count, absl::FunctionRef<void(size_t)> work) {
    // Isolation keeps a waiting thread from taking on an outer task, such as a whole other search.
    // The context keeps an outer cancellation from silently skipping a worker.
    const auto loop = [&] {
      tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_for(size_t{0}, count, work, tbb::simple_partitioner(), context);
      });
    };
    own ? own->execute(loop) : loop();
  }

  std::optional<tbb::global_control> allowance;
  std::optional<tbb::task_arena> own;
};

#endif

int AvailableCores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

Workers::Workers(int threads) : threads_(threads), in_callers_arena_(threads == 0) {
  if (threads < 0 || threads > kMaxThreads) {
    throw std::invalid_argument("the thread count must be from 0 to " +
                                std::to_string(kMaxThreads) + ", not " + std::to_string(threads));
  }
}

Workers::~Workers() = default;

size_t Workers::count() {
  if (threads_ == 0) threads_ = Arena::CallersThreads();
  return static_cast<size_t>(threads_);
}

void Workers::Run(absl::FunctionRef<void(size_t)> work) {
  if (count() == 1) {
    work(0);
    return;
  }
  if (!arena_) arena_ = std::make_unique<Arena>(in_callers_arena_ ? 0 : threads_);
  arena_->Run(count(), work);
}

void Workers::ForEach(size_t items, absl::FunctionRef<void(size_t, size_t)> work) {
  if (items <= 1) {
    if (items == 1) work(0, 0);
    return;
  }
  std::atomic<size_t> next = 0;
  Run([&](size_t worker) {
    try {
      for (size_t item = next++; item < items; item = next++) work(item, worker);
    } catch (...) {
      next = items;
      throw;
    }
  });
}

}  // namespace fanout::internal
