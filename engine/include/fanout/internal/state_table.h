// The hash table that the stores are made of.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory_resource>

#include <absl/container/flat_hash_set.h>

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

// A table's memory, taken before Abseil asks for it. Abseil's growth leaves a set broken if the
// allocation throws, as it does at the memory limit; this way the throw comes first.
class TableBlock {
 public:
  template <typename T>
  struct Allocator {
    using value_type = T;

    explicit Allocator(const TableBlock* owner) : block(owner) {}
    template <typename Other>
    // NOLINTNEXTLINE(google-explicit-constructor): containers convert their allocators.
    Allocator(const Allocator<Other>& other) : block(other.block) {}

    T* allocate(size_t count) {
      if (count * sizeof(T) > block->bytes_) {
        std::abort();  // Abseil's layout has outgrown BytesFor().
      }
      return static_cast<T*>(block->data_);
    }
    void deallocate(T* /*data*/, size_t /*count*/) {}
    bool operator==(const Allocator&) const = default;

    const TableBlock* block;
  };

  // Each slot has a control byte, and there is a little bookkeeping.
  static size_t BytesFor(size_t slots, size_t slot_bytes) {
    return ((slots + 1) * (slot_bytes + 1)) + 128;
  }

  TableBlock(std::pmr::memory_resource* memory, size_t bytes)
      : memory_(memory), bytes_(bytes), data_(memory->allocate(bytes)) {}
  TableBlock(const TableBlock&) = delete;
  TableBlock& operator=(const TableBlock&) = delete;
  ~TableBlock() { memory_->deallocate(data_, bytes_); }

  size_t bytes() const { return bytes_; }

  void Prefetch() const {
    for (size_t offset = 0; offset < bytes_; offset += 64) {
      __builtin_prefetch(static_cast<std::byte*>(data_) + offset, 0, 2);
    }
  }

  // Takes a new block, and gives the old one back once `move_in` has run.
  template <typename MoveIn>
  void Replace(size_t bytes, MoveIn move_in) {
    TableBlock other(memory_, bytes);
    std::swap(bytes_, other.bytes_);
    std::swap(data_, other.data_);
    move_in();
  }

 private:
  std::pmr::memory_resource* memory_;
  size_t bytes_;
  void* data_;
};

template <typename Hash>
class StateTable {
 public:
  using State = typename Hash::State;

  // With room for at least `room` states. While it is small it grows by the factor `first_growth`,
  // a power of two: a table that stands alone can afford to rehash less often.
  StateTable(size_t room, Hash hash, std::pmr::memory_resource* memory, size_t first_growth = 2)
      : slots_(std::bit_ceil(std::max<size_t>(room + (room / 7) + 3, 32)) - 1),
        growth_(first_growth),
        block_(memory, TableBlock::BytesFor(slots_, sizeof(State))),
        set_(slots_, hash, {}, Allocator(&block_)) {}

  size_t size() const { return set_.size(); }
  bool Contains(const State& state) const { return set_.contains(state); }
  auto begin() const { return set_.begin(); }
  auto end() const { return set_.end(); }

  // Whether the state is new.
  bool Insert(const State& state) {
    // One short of the load at which Abseil would grow the set by itself.
    if (set_.size() + 1 == slots_ - (slots_ / 8)) [[unlikely]] {
      Grow();
    }
    return set_.insert(state).second;
  }

  // Before so many inserts that they would touch much of the table anyway, fetches all of it in
  // order, which memory does several times faster than a line here and there.
  void WarmFor(size_t inserts) const {
    constexpr size_t kCacheBytes = size_t{1} << 20;
    if (block_.bytes() <= std::min(kCacheBytes, inserts * 256)) block_.Prefetch();
  }

  // Inserts a run, and calls `on_new(state)` for each that is new. In a table that is large, or
  // cold because it is one of many, fetching a few states ahead lets their cache misses overlap.
  template <typename OnNew>
  [[gnu::flatten]] void InsertRun(Run<State> run, OnNew on_new, bool is_cold = false) {
    constexpr size_t kAhead = 16;
    const size_t to_fetch = is_cold || slots_ * sizeof(State) > kCachedBytes ? run.size() : 0;
    for (size_t i = 0; i < std::min(kAhead, to_fetch); ++i) set_.prefetch(run[i]);
    for (size_t i = 0; i < run.size(); ++i) {
      if (i + kAhead < to_fetch) set_.prefetch(run[i + kAhead]);
      if (Insert(run[i])) on_new(run[i]);
    }
  }

 private:
  using Allocator = TableBlock::Allocator<State>;

  static constexpr size_t kCachedBytes = size_t{256} << 10;

  [[gnu::noinline]] void Grow() {
    const size_t slots =
        ((slots_ * sizeof(State) < kCachedBytes / 4 ? growth_ : 2) * (slots_ + 1)) - 1;
    block_.Replace(TableBlock::BytesFor(slots, sizeof(State)), [&] { set_.rehash(slots); });
    slots_ = slots;
  }

  size_t slots_;
  size_t growth_;
  TableBlock block_;
  absl::flat_hash_set<State, Hash, std::equal_to<State>, Allocator> set_;
};

}  // namespace fanout::internal
