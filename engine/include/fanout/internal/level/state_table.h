// The hash table that the stores are made of.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <absl/container/flat_hash_set.h>

#include "fanout/internal/level/run.h"
#include "fanout/internal/system/memory.h"

namespace fanout::internal {

// A table is cold if it is one of many, and so is not in the cache however small it is.
enum class Cache { kWarm, kCold };

// Passes a table's requests on, and keeps the blocks that are out: to prefetch them, and to give
// them back for a set that cannot be destroyed.
class TableMemory final : public std::pmr::memory_resource {
 public:
  explicit TableMemory(std::pmr::memory_resource* source) : source_(source) {}
  TableMemory(const TableMemory&) = delete;
  TableMemory& operator=(const TableMemory&) = delete;
  ~TableMemory() override;

  size_t bytes() const { return bytes_; }

  // Before so many inserts that they would touch much of the table anyway, fetches all of it in
  // order, which memory does several times faster than a line here and there. Returns how it is
  // then.
  Cache WarmFor(size_t inserts);

 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* data, size_t bytes, size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::memory_resource* source_;
  std::vector<std::span<std::byte>> blocks_;
  size_t bytes_ = 0;
};

// Abseil's sets are not exception-safe, and at the memory limit an allocation throws. So a table
// from which an exception has come may only be destroyed, and that leaves its set untouched.
class StateTable {
 public:
  explicit StateTable(std::pmr::memory_resource* source) : memory_(source) {}
  virtual ~StateTable() = default;

  TableMemory& memory() { return memory_; }

  virtual size_t size() const = 0;
  virtual size_t capacity() const = 0;
  virtual void Reserve(size_t states) = 0;
  virtual void Insert(Run run, Cache cache, VisitRun on_new) = 0;
  virtual void Clear() = 0;
  virtual void VisitAll(VisitRun visit) const = 0;

 private:
  TableMemory memory_;
  // Keeps tables that different threads fill off each other's cache lines. Aligning them instead
  // would slow every small search, since an aligned allocation takes several times as long.
  [[maybe_unused]] std::array<std::byte, kCacheLinePair> padding_;
};

template <typename State, typename Hash>
class AbseilTable final : public StateTable {
 public:
  AbseilTable(Hash hash, std::pmr::memory_resource* source)
      : StateTable(source), set_(0, hash, {}, &memory()) {}
  ~AbseilTable() override {
    if (is_intact_) std::destroy_at(&set_);
  }

  size_t size() const override { return set_.size(); }
  size_t capacity() const override { return set_.capacity(); }
  void Clear() override { set_.clear(); }
  bool Contains(const State& state) const { return set_.contains(state); }

  void Reserve(size_t states) override {
    is_intact_ = false;
    set_.reserve(states);
    is_intact_ = true;
  }

  // In a table that is large or cold, fetching a few states ahead lets their cache misses overlap.
  // The loop must not move into a lambda, where GCC would delete the prefetch as having no effect.
  [[gnu::flatten]] void Insert(Run run, Cache cache, VisitRun on_new) override {
    constexpr size_t kAhead = 16;
    constexpr size_t kCachedBytes = size_t{320} << 10;
    const std::span<const State> states = StatesIn<State>(run);
    const bool is_cached = cache == Cache::kWarm && memory().bytes() <= kCachedBytes;
    const size_t to_fetch = is_cached ? 0 : states.size();
    for (size_t i = 0; i < std::min(kAhead, to_fetch); ++i) set_.prefetch(states[i]);
    typename Batch<State>::Buffer buffer;
    Batch<State> fresh(buffer, on_new);
    is_intact_ = false;
    for (size_t i = 0; i < states.size(); ++i) {
      if (i + kAhead < to_fetch) set_.prefetch(states[i + kAhead]);
      if (set_.insert(states[i]).second) fresh.Add(states[i]);
    }
    is_intact_ = true;
    fresh.Flush();
  }

  void VisitAll(VisitRun visit) const override {
    typename Batch<State>::Buffer buffer;
    Batch<State> states(buffer, visit);
    for (const State& state : set_) states.Add(state);
    states.Flush();
  }

 private:
  using Set = absl::flat_hash_set<State, Hash, std::equal_to<State>,
                                  std::pmr::polymorphic_allocator<State>>;

  bool is_intact_ = true;
  union {      // So that it is not destroyed unasked.
    Set set_;  // NOLINT(readability-identifier-naming)
  };
};

}  // namespace fanout::internal
