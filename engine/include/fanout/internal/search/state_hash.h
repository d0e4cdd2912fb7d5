// A state's hash: the puzzle's own, or else one of the bytes that == compares.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "fanout/internal/search/puzzle_members.h"
#include "fanout/internal/system/mix.h"
#include "fanout/internal/system/plain_bytes.h"

namespace fanout::internal {

// Whether == takes a blank state for the same after a change to this byte. The change is to its
// lowest bit, which leaves a bool valid.
template <typename State>
constexpr bool IgnoresByte(size_t at) {
  auto bytes = std::bit_cast<ByteArrayOf<State>>(State());
  bytes[at] ^= std::byte{1};
  return static_cast<bool>(State() == std::bit_cast<State>(bytes));
}

template <typename State>
constexpr bool IgnoresNoByte() {
  for (size_t at = 0; at < sizeof(State); ++at) {
    if (IgnoresByte<State>(at)) return false;
  }
  return true;
}

// The compiler can see that == compares all of it, as it can for `= default`. For a large struct
// that would take it too long.
template <typename State>
inline constexpr bool kComparesAllBytes = !std::is_class_v<State> || requires {
  requires sizeof(State) <= 128 && IsPlainBytes<State>;
  requires std::bool_constant<IgnoresNoByte<State>()>::value;
};
template <typename Element, size_t kSize>
inline constexpr bool kComparesAllBytes<std::array<Element, kSize>> = kComparesAllBytes<Element>;

// Makes states the same in their bytes if they differ only in fields that == skips.
template <typename State>
class IgnoredBytes {
 public:
  IgnoredBytes() {
    for (size_t at = 0; at < sizeof(State); ++at) {
      if (IgnoresByte<State>(at)) places_[count_++] = static_cast<uint32_t>(at);
    }
  }

  bool empty() const { return count_ == 0; }

  // The result equals the state, so no two states that differ are made alike.
  State Blanked(const State& state) const {
    auto bytes = std::bit_cast<ByteArrayOf<State>>(state);
    const auto equals_state = [&] {
      return static_cast<bool>(state == std::bit_cast<State>(bytes));
    };
    for (size_t i = 0; i < count_; ++i) bytes[places_[i]] = blank_[places_[i]];
    if (equals_state()) return std::bit_cast<State>(bytes);
    // Some count in this state, as do the cells of a list up to its length.
    bytes = std::bit_cast<ByteArrayOf<State>>(state);
    for (size_t i = 0; i < count_; ++i) {
      const std::byte own = std::exchange(bytes[places_[i]], blank_[places_[i]]);
      if (own != blank_[places_[i]] && !equals_state()) bytes[places_[i]] = own;
    }
    return std::bit_cast<State>(bytes);
  }

 private:
  ByteArrayOf<State> blank_ = std::bit_cast<ByteArrayOf<State>>(State());
  std::array<uint32_t, sizeof(State)> places_{};
  size_t count_ = 0;
};

template <typename State>
[[gnu::always_inline]] inline uint64_t HashOfBytes(const State& state) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&state);
  uint64_t hash = 0;
  // The last word may overlap the one before: a part of one would be pieced together in memory.
  constexpr size_t kWordBytes = std::min(sizeof(uint64_t), sizeof(State));
  for (size_t offset = 0; offset < sizeof(State); offset += kWordBytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes + std::min(offset, sizeof(State) - kWordBytes), kWordBytes);
    hash = Mix(hash ^ word);
  }
  return hash;
}

// Such a puzzle's == might do more than skip fields, so its search checks the hashes.
template <typename P>
concept InfersHash = !HasHash<P> && !kComparesAllBytes<typename P::State>;

// It is the same for equal states, and in every process and release.
template <typename P>
struct StateHash {
  using State = typename P::State;

  [[gnu::always_inline]] size_t operator()(const State& state) const {
    if constexpr (HasHash<P>) {
      return Mix(static_cast<uint64_t>(puzzle->Hash(state)));
    } else if constexpr (InfersHash<P> && IsPlainBytes<State>) {  // A changed pointer may be wild.
      static const IgnoredBytes<State> kIgnored;
      return kIgnored.empty() ? HashOfBytes(state) : HashOfBytes(kIgnored.Blanked(state));
    } else {
      return HashOfBytes(state);
    }
  }

  const P* puzzle;
};

}  // namespace fanout::internal
