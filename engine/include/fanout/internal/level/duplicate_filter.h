// A set that lives for one partition's inserts, and whose greatest size is known beforehand. It
// never grows or erases, and can afford to be sparse, so it inserts faster than Abseil's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <span>
#include <utility>

#include "fanout/internal/level/run.h"
#include "fanout/internal/system/memory.h"

namespace fanout::internal {

// The states lie side by side, in the order that they came. A table of slots says where each is: a
// slot is 0 if it is empty, and otherwise counts the states from 1.
class DuplicateFilter {
 public:
  static size_t BytesFor(size_t most_states, size_t state_bytes) {
    if (SlotsFor(most_states) > std::numeric_limits<uint32_t>::max()) throw std::bad_alloc();
    return SlotsAt(most_states, state_bytes) + (SlotsFor(most_states) * SlotBytes(most_states));
  }

  // `memory` has BytesFor() bytes, and is aligned for any state.
  DuplicateFilter(std::byte* memory, size_t most_states, size_t state_bytes)
      : states_(memory),
        slots_(memory + SlotsAt(most_states, state_bytes)),
        most_states_(most_states) {
    std::memset(slots_, 0, SlotsFor(most_states) * SlotBytes(most_states));
  }

  size_t size() const { return size_; }

  // Returns the states that were not there.
  template <typename State, typename Hash>
  Run Insert(std::span<const State> states, Hash hash) {
    return SlotBytes(most_states_) == sizeof(uint16_t) ? InsertWith<uint16_t>(states, hash)
                                                       : InsertWith<uint32_t>(states, hash);
  }

 private:
  static size_t SlotsFor(size_t most_states) { return (3 * most_states) + 1; }
  static size_t SlotBytes(size_t most_states) {
    return most_states <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
  }
  static size_t SlotsAt(size_t most_states, size_t state_bytes) {
    return RoundUp(most_states * state_bytes, sizeof(uint32_t));
  }

  template <typename Slot, typename State, typename Hash>
  [[gnu::flatten]] Run InsertWith(std::span<const State> states, Hash hash) {
    State* const kept = reinterpret_cast<State*>(states_);
    const std::span<Slot> slots(reinterpret_cast<Slot*>(slots_), SlotsFor(most_states_));
    size_t size = size_;
    for (const State& given : states) {
      const State state = given;  // A copy can stay in registers.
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

  std::byte* states_;
  std::byte* slots_;
  size_t most_states_;
  size_t size_ = 0;
};

}  // namespace fanout::internal
