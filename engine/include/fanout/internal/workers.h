// The engine's only door to oneTBB.
#pragma once

#include <cstddef>
#include <memory>

#include <absl/functional/function_ref.h>

#include "fanout/internal/system_cores.h"

namespace fanout::internal {

inline constexpr int kMaxThreads = 4096;

// Keeps what one thread writes off the cache lines (and prefetched pairs) of the others.
inline constexpr size_t kCacheLinePair = 128;

// A team of threads. Starting oneTBB takes longer than a small search, so nothing is started
// before the first parallel loop.
class Workers {
 public:
  // With 0 threads, the team is the caller's TBB arena.
  explicit Workers(int threads);
  ~Workers();

  size_t count();

  // Calls `work(worker)` once for each worker below count(). The calls may or may not overlap.
  // An exception from one of them is thrown here, after the others have returned. Throws
  // std::system_error if the threads cannot be started.
  void Run(absl::FunctionRef<void(size_t worker)> work);

  // Calls `work(item, worker)` for each item. Calls that overlap have different workers.
  void ForEach(size_t items, absl::FunctionRef<void(size_t item, size_t worker)> work);

 private:
  struct Arena;

  int threads_;
  bool in_callers_arena_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace fanout::internal
