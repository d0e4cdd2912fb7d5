// Threads that sleep between loops, for a team with far more of them than there are cores. oneTBB's
// threads spin while they wait, which there takes the core from the thread that they wait for.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <absl/functional/function_ref.h>

namespace fanout::internal {

// Calls `start(worker)` for each worker but the first, which is the caller. If a thread cannot
// start, the std::system_error says how many could.
void StartThreads(size_t workers, absl::FunctionRef<void(size_t worker)> start);

class SleepingThreads {
 public:
  explicit SleepingThreads(size_t workers);
  ~SleepingThreads() { Dismiss(); }

  // As ThreadTeam::Run().
  void Run(absl::FunctionRef<void(size_t worker)> work);

 private:
  void Serve(size_t worker);
  void Work(size_t worker, std::unique_lock<std::mutex>& lock);
  void Dismiss();

  std::mutex mutex_;
  std::condition_variable loop_began_;
  std::condition_variable loop_ended_;
  uint64_t loops_ = 0;
  const absl::FunctionRef<void(size_t)>* work_ = nullptr;  // Null when the threads are to end.
  size_t working_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  // Last, so that they end before what they use.
};

}  // namespace fanout::internal
