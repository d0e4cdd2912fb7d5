// The engine's threads, for work of your own.
#pragma once

#include <cstddef>
#include <memory>

#include <absl/functional/function_ref.h>

namespace fanout {

// Starting oneTBB takes longer than a small search, so nothing is started before the first loop.
// A search with `threads = 0` that runs inside a loop shares the team's threads.
class ThreadTeam {
 public:
  static constexpr int kMaxThreads = 4096;

  // With 0 threads, the team is the caller's TBB arena.
  explicit ThreadTeam(int threads);
  ~ThreadTeam();

  size_t size();

  // Calls `work(worker)` once for each worker below size(). The calls may or may not overlap.
  // An exception from one of them is thrown here, after the others have returned. Throws
  // std::system_error if the threads cannot be started.
  void Run(absl::FunctionRef<void(size_t worker)> work);

  // Calls `work(item, worker)` for each item, in no fixed order. Calls that overlap have different
  // workers.
  void ForEach(size_t items, absl::FunctionRef<void(size_t item, size_t worker)> work);

 private:
  struct Arena;

  int threads_;
  bool in_callers_arena_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace fanout
