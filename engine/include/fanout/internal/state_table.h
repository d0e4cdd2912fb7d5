// The hash table that the stores are made of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <absl/base/config.h>
#include <absl/container/flat_hash_set.h>
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

#include "fanout/internal/mix.h"
#include "fanout/internal/pile.h"
#include "fanout/puzzle.h"

namespace fanout::internal {

// Tables hold whole states, so the hash affects only speed. It is the same on every rank.
template <typename P>
class StateHash {
 public:
  using State = typename P::State;

  explicit StateHash(const P& puzzle) : puzzle_(&puzzle) {}

  [[gnu::always_inline]] size_t operator()(const State& state) const {
    if constexpr (HasHash<P>) {
      return Mix(static_cast<uint64_t>(puzzle_->Hash(state)));
    } else {
      const auto* bytes = reinterpret_cast<const std::byte*>(&state);
      uint64_t hash = 0;
      for (size_t offset = 0; offset < sizeof(State); offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        std::memcpy(&word, bytes + offset, std::min(sizeof word, sizeof(State) - offset));
        hash = Mix(hash ^ word);
      }
      return hash;
    }
  }

 private:
  const P* puzzle_;
};

// Passes a table's requests on, and keeps the blocks that are out: to prefetch them, and to give
// them back for a set that cannot be destroyed.
class TableMemory final : public std::pmr::memory_resource {
 public:
  explicit TableMemory(std::pmr::memory_resource* source) : source_(source) {}
  TableMemory(const TableMemory&) = delete;
  TableMemory& operator=(const TableMemory&) = delete;
  ~TableMemory() override {
    for (const Block block : blocks_) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER  // Abseil may have marked a set's empty slots as out of bounds.
      ASAN_UNPOISON_MEMORY_REGION(block.data(), block.size());
#endif
      source_->deallocate(block.data(), block.size());
    }
  }

  size_t bytes() const { return bytes_; }

  // GCC deletes a call to a function that only prefetches, as having no effect.
  [[gnu::always_inline]] void Prefetch() const {
    for (const Block block : blocks_) {
      for (size_t offset = 0; offset < block.size(); offset += 64) {
        __builtin_prefetch(block.data() + offset, 0, 2);
      }
    }
  }

 private:
  using Block = std::span<std::byte>;

  // No state is over-aligned, so the default alignment serves them all.
  void* do_allocate(size_t bytes, size_t /*alignment*/) override {
    blocks_.reserve(blocks_.size() + 2);
    blocks_.emplace_back(static_cast<std::byte*>(source_->allocate(bytes)), bytes);
    bytes_ += bytes;
    return blocks_.back().data();
  }

  void do_deallocate(void* data, size_t bytes, size_t /*alignment*/) override {
    std::erase_if(blocks_, [&](Block block) { return block.data() == data; });
    bytes_ -= bytes;
    source_->deallocate(data, bytes);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::memory_resource* source_;
  std::vector<Block> blocks_;
  size_t bytes_ = 0;
};

// Abseil's sets are not exception-safe, and at the memory limit an allocation throws. So a table
// from which an exception has come may only be destroyed, and that leaves its set untouched.
template <typename Hash>
class StateTable {
 public:
  using State = typename Hash::State;

  // With room for at least `room` states. It delegates, so that if that throws, the destructor
  // runs; otherwise the language would destroy the set.
  StateTable(size_t room, Hash hash, std::pmr::memory_resource* memory) : StateTable(hash, memory) {
    Reserve(room);
  }
  ~StateTable() {
    if (is_intact_) std::destroy_at(&set_);
  }

  size_t size() const { return set_.size(); }
  size_t capacity() const { return set_.capacity(); }
  bool Contains(const State& state) const { return set_.contains(state); }
  auto begin() const { return set_.begin(); }
  auto end() const { return set_.end(); }

  void Reserve(size_t room) {
    Change([&] { set_.reserve(room); });
  }

  // Whether the state is new.
  bool Insert(const State& state) {
    bool is_new = false;
    Change([&] { is_new = set_.insert(state).second; });
    return is_new;
  }

  // Before so many inserts that they would touch much of the table anyway, fetches all of it in
  // order, which memory does several times faster than a line here and there.
  [[gnu::always_inline]] void WarmFor(size_t inserts) const {
    constexpr size_t kCacheBytes = size_t{1} << 20;
    if (memory_.bytes() <= std::min(kCacheBytes, inserts * 256)) memory_.Prefetch();
  }

  // Inserts a run, and calls `on_new(state)` for each that is new. In a table that is large, or
  // cold because it is one of many, fetching a few states ahead lets their cache misses overlap.
  template <typename OnNew>
  [[gnu::flatten]] void InsertRun(Run<State> run, OnNew on_new, bool is_cold = false) {
    constexpr size_t kAhead = 16;
    constexpr size_t kCachedBytes = size_t{320} << 10;
    const size_t to_fetch = is_cold || memory_.bytes() > kCachedBytes ? run.size() : 0;
    for (size_t i = 0; i < std::min(kAhead, to_fetch); ++i) set_.prefetch(run[i]);
    is_intact_ = false;  // Not by Change(): in a lambda, GCC would delete the prefetch.
    for (size_t i = 0; i < run.size(); ++i) {
      if (i + kAhead < to_fetch) set_.prefetch(run[i + kAhead]);
      if (set_.insert(run[i]).second) on_new(run[i]);
    }
    is_intact_ = true;
  }

 private:
  using Set = absl::flat_hash_set<State, Hash, std::equal_to<State>,
                                  std::pmr::polymorphic_allocator<State>>;

  StateTable(Hash hash, std::pmr::memory_resource* memory)
      : memory_(memory), set_(0, hash, {}, &memory_) {}

  void Change(auto change) {
    is_intact_ = false;
    change();
    is_intact_ = true;
  }

  TableMemory memory_;
  bool is_intact_ = true;
  union {      // So that it is not destroyed unasked.
    Set set_;  // NOLINT(readability-identifier-naming)
  };
};

}  // namespace fanout::internal
