// A place for the benchmarks to stand between the engine and its threads, so that they can time
// each task and each lock of a run that is laid out for more cores than the machine has.
#pragma once

#include <cstddef>
#include <mutex>

#include <absl/functional/function_ref.h>

namespace fanout::internal {

// Does one task as this worker. Returns false if there was none left for it.
using NextTask = absl::FunctionRef<bool(size_t worker)>;

class Simulator {
 public:
  virtual ~Simulator() = default;

  // In place of RunTasks(), on this thread alone.
  virtual void RunTasks(size_t workers, NextTask next_task) = 0;

  virtual void NoteLocked(const void* mutex) = 0;
  virtual void NoteUnlocked(const void* mutex) = 0;
};

// For the searches and counts that this thread starts.
inline constinit thread_local Simulator* simulator = nullptr;

// For any lock that workers take.
class Mutex {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the names that std::scoped_lock calls.
  void lock() {
    mutex_.lock();
    if (simulator != nullptr) simulator->NoteLocked(this);
  }
  void unlock() {
    if (simulator != nullptr) simulator->NoteUnlocked(this);
    mutex_.unlock();
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  std::mutex mutex_;
};

}  // namespace fanout::internal
