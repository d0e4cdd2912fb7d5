// Memory and threads for a large table of your own, under the limits of a search.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <type_traits>

#include "fanout/internal/system/memory.h"
#include "fanout/search_options.h"
#include "fanout/thread_team.h"

namespace fanout {

// An array on huge pages, where a lookup at random costs far less than in a std::vector. It is not
// initialised, and a memory limit counts it once it is written to. Throws std::bad_alloc.
template <typename T>
class TableArray {
 public:
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));

  TableArray() = default;
  explicit TableArray(size_t size)
      : memory_(std::make_unique<Memory>(size * sizeof(T))),
        items_(reinterpret_cast<T*>(memory_->slab.data()), size) {}

  T& operator[](size_t index) const { return items_[index]; }
  std::span<T> all() const { return items_; }
  std::span<std::byte> bytes() const { return std::as_writable_bytes(items_); }

 private:
  struct Memory {
    explicit Memory(size_t bytes) : slab(account, bytes) {}

    internal::MemoryAccount account{~size_t{0}};
    internal::Slab slab;
  };

  std::unique_ptr<Memory> memory_;
  std::span<T> items_;
};

// The threads, the limits and the progress of these options, for work that is not a search.
class TableWork {
 public:
  explicit TableWork(const SearchOptions& options)
      : options_(options), budget_(BudgetOf(options)), team_(options.threads) {}

  const SearchOptions& options() const { return options_; }
  const Budget& budget() const { return budget_; }
  size_t workers() { return team_.size(); }

  // Shows progress, and throws StoppedAtLimit if it is time to stop. Any thread may call it.
  void Poll();

  // As ThreadTeam's, but it polls before each item.
  void ForEach(size_t items, absl::FunctionRef<void(size_t item, size_t worker)> work);

 private:
  SearchOptions options_;
  Budget budget_;
  ThreadTeam team_;
  std::mutex progress_mutex_;
  Seconds last_progress_{};
};

}  // namespace fanout
