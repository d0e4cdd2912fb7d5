#include "system/sleeping_threads.h"

#include <string>
#include <system_error>
#include <utility>

#include <absl/cleanup/cleanup.h>

namespace fanout::internal {

void StartThreads(size_t workers, absl::FunctionRef<void(size_t)> start) {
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

SleepingThreads::SleepingThreads(size_t workers) {
  absl::Cleanup dismiss = [this] { Dismiss(); };
  StartThreads(workers,
               [&](size_t worker) { threads_.emplace_back([this, worker] { Serve(worker); }); });
  std::move(dismiss).Cancel();
}

void SleepingThreads::Run(absl::FunctionRef<void(size_t)> work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  working_ = threads_.size() + 1;
  ++loops_;
  lock.unlock();  // Or each thread that woke would go back to sleep on the lock.
  loop_began_.notify_all();
  lock.lock();
  Work(0, lock);
  loop_ended_.wait(lock, [this] { return working_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void SleepingThreads::Serve(size_t worker) {
  std::unique_lock lock(mutex_);
  for (uint64_t served = 0;; ++served) {
    loop_began_.wait(lock, [&] { return loops_ > served; });
    if (work_ == nullptr) return;
    Work(worker, lock);
  }
}

void SleepingThreads::Work(size_t worker, std::unique_lock<std::mutex>& lock) {
  lock.unlock();
  std::exception_ptr failure;
  try {
    (*work_)(worker);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (!failure_) failure_ = std::exchange(failure, nullptr);
  if (--working_ == 0) loop_ended_.notify_one();
}

void SleepingThreads::Dismiss() {
  const std::scoped_lock lock(mutex_);
  work_ = nullptr;
  ++loops_;
  loop_began_.notify_all();
}

}  // namespace fanout::internal
