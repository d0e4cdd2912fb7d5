// The hash table that the stores are made of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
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

  size_t operator()(const State& state) const {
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

template <typename Hash>
class StateTable {
 public:
  using State = typename Hash::State;

  // With room for at least `room` states before it grows.
  StateTable(size_t room, Hash hash, std::pmr::memory_resource* memory)
      : set_(room + (room / 7) + 1, hash, {}, memory), room_(RoomIn(set_)) {}

  size_t size() const { return set_.size(); }
  bool Contains(const State& state) const { return set_.contains(state); }
  auto begin() const { return set_.begin(); }
  auto end() const { return set_.end(); }

  // Whether the state is new.
  bool Insert(const State& state) {
    if (set_.size() == room_) [[unlikely]] {
      Grow();
    }
    return set_.insert(state).second;
  }

  // Inserts a run, and calls `on_new(state)` for each that is new. Fetching a few states ahead lets
  // their cache misses overlap.
  template <typename OnNew>
  void InsertRun(Run<State> run, OnNew on_new) {
    constexpr size_t kAhead = 16;
    for (size_t i = 0; i < std::min(kAhead, run.size()); ++i) set_.prefetch(run[i]);
    for (size_t i = 0; i < run.size(); ++i) {
      if (i + kAhead < run.size()) set_.prefetch(run[i + kAhead]);
      if (Insert(run[i])) on_new(run[i]);
    }
  }

 private:
  using Set = absl::flat_hash_set<State, Hash, std::equal_to<State>, std::pmr::polymorphic_allocator<State>>;

  // One less than the load at which Abseil would grow the set by itself.
  static size_t RoomIn(const Set& set) { return set.capacity() - (set.capacity() / 8) - 1; }

  // Abseil's own growth leaves the set broken if the allocation throws, as it does at the limit.
  [[gnu::noinline]] void Grow() {
    Set larger((2 * set_.capacity()) + 1, set_.hash_function(), {}, set_.get_allocator());
    for (const State& state : set_) larger.insert(state);
    set_.swap(larger);
    room_ = RoomIn(set_);
  }

  Set set_;
  size_t room_;
};

}  // namespace fanout::internal
