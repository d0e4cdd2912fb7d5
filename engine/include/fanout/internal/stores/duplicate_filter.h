// A set that lives for one partition's inserts, and whose greatest size is known beforehand. It
// never grows or erases, and can afford to be sparse, so it inserts in half the time of Abseil's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <span>
#include <utility>

#include "fanout/internal/stores/run.h"
#include "fanout/internal/system/memory.h"

namespace fanout::internal {

// The states lie side by side, in the order that they came. A table of slots says where each is.
class DuplicateFilter {
 public:
  static size_t BytesFor(size_t most_states, size_t state_bytes) {
    if (SlotsFor(most_states) > std::numeric_limits<Slot>::max()) throw std::bad_alloc();
    return SlotsAt(most_states, state_bytes) + (SlotsFor(most_states) * sizeof(Slot));
  }

  // `memory` has BytesFor() bytes, and is aligned for any state.
  DuplicateFilter(std::byte* memory, size_t most_states, size_t state_bytes)
      : states_(memory),
        slots_(reinterpret_cast<Slot*>(memory + SlotsAt(most_states, state_bytes)),
               SlotsFor(most_states)) {
    std::ranges::fill(slots_, 0);
  }

  size_t size() const { return size_; }

  // Returns the states that were not there.
  template <typename State, typename Hash>
  [[gnu::flatten]] Run Insert(std::span<const State> states, Hash hash) {
    State* const kept = reinterpret_cast<State*>(states_);
    const std::span<Slot> slots = slots_;
    size_t size = size_;
    for (const State state : states) {
      // The hash's middle bits chose the partition, so they are the same for all these states.
      size_t at = ((hash(state) & 0xFFFFFFFF) * slots.size()) >> 32;
      while (slots[at] != 0 && !(kept[slots[at] - 1] == state)) {
        if (++at == slots.size()) at = 0;
      }
      if (slots[at] != 0) continue;
      ::new (kept + size) State(state);
      slots[at] = static_cast<Slot>(++size);
    }
    return std::as_bytes(std::span(kept + std::exchange(size_, size), kept + size));
  }

 private:
  using Slot = uint32_t;  // 0 if it is empty, and otherwise counts the states from 1.

  static size_t SlotsFor(size_t most_states) { return (3 * most_states) + 1; }
  static size_t SlotsAt(size_t most_states, size_t state_bytes) {
    return RoundUp(most_states * state_bytes, sizeof(Slot));
  }

  std::byte* states_;
  std::span<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace fanout::internal
