// A state's hash: the puzzle's own, or else one of the bits that == compares.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "fanout/internal/level/capabilities.h"
#include "fanout/internal/system/mix.h"
#include "fanout/internal/system/plain_bytes.h"

namespace fanout::internal {

// Whether == takes a blank state for the same after a change to this bit.
template <typename State>
constexpr bool IgnoresBit(size_t bit) {
  auto bytes = std::bit_cast<ByteArrayOf<State>>(State());
  bytes[bit / 8] ^= std::byte{1} << (bit % 8);
  const auto changed = std::bit_cast<State>(bytes);
  return std::bit_cast<ByteArrayOf<State>>(changed) == bytes && State() == changed;
}

template <typename State>
constexpr bool IgnoresHigherBit(size_t byte) {
  for (size_t bit = 1; bit < 8; ++bit) {
    if (IgnoresBit<State>((8 * byte) + bit)) return true;
  }
  return false;
}

// A bool has only its lowest bit, so a change to the others is lost, or is no constant.
template <typename State, size_t kByte>
concept ComparesByte = requires {
  requires !std::bool_constant<IgnoresBit<State>(8 * kByte)>::value;
} && !requires { requires std::bool_constant<IgnoresHigherBit<State>(kByte)>::value; };

template <typename State, size_t... kByte>
constexpr bool ComparesBytes(std::index_sequence<kByte...> /*bytes*/) {
  return (ComparesByte<State, kByte> && ...);
}

// The compiler can see that == compares all of it, as it can for `= default`. For a large struct
// that would take it too long.
template <typename State>
inline constexpr bool kComparesAllBytes = !std::is_class_v<State> || requires {
  requires sizeof(State) <= 128 && IsPlainBytes<State>;
  requires ComparesBytes<State>(std::make_index_sequence<sizeof(State)>());
};
template <typename Element, size_t kSize>
inline constexpr bool kComparesAllBytes<std::array<Element, kSize>> = kComparesAllBytes<Element>;

// Makes states the same in their bytes if they differ only in fields that == skips. A bit is tried
// only once a real state has used it: an == may well crash on a length of 2^24, or a bool of 2.
template <typename State>
class IgnoredBits {
 public:
  // The result equals the state, so no two states that differ are made alike.
  State Blanked(const State& state) {
    const Words own = WordsOf(state);
    Words words = own;
    for (size_t at = 0; at < kWords; ++at) {
      const uint64_t used = own[at] ^ blank_[at];
      if (const uint64_t fresh = used & ~tried_[at].load(std::memory_order_acquire)) Try(at, fresh);
      words[at] ^= used & ignored_[at].load(std::memory_order_relaxed);
    }
    if (words == own) return state;
    return state == StateOf(words) ? StateOf(words) : BlankedInPart(state, StateOf(words));
  }

 private:
  static constexpr size_t kWords = (sizeof(State) + 7) / 8;
  using Words = std::array<uint64_t, kWords>;

  static Words WordsOf(const State& state) {
    Words words{};
    std::memcpy(words.data(), &state, sizeof(State));
    return words;
  }

  static State StateOf(const Words& words) {
    ByteArrayOf<State> bytes;
    std::memcpy(bytes.data(), words.data(), sizeof(State));
    return std::bit_cast<State>(bytes);
  }

  void Try(size_t at, uint64_t bits) {
    for (uint64_t bit = 1; bit != 0; bit <<= 1) {
      if ((bits & bit) == 0) continue;
      Words words = blank_;
      words[at] ^= bit;
      if (State() == StateOf(words)) ignored_[at].fetch_or(bit, std::memory_order_relaxed);
    }
    tried_[at].fetch_or(bits, std::memory_order_release);
  }

  // Some of the bits count in this state, as do the cells of a list up to its length.
  static State BlankedInPart(const State& state, const State& blanked) {
    auto bytes = std::bit_cast<ByteArrayOf<State>>(state);
    const auto wanted = std::bit_cast<ByteArrayOf<State>>(blanked);
    for (size_t at = 0; at < sizeof(State); ++at) {
      const std::byte own = std::exchange(bytes[at], wanted[at]);
      if (own != wanted[at] && !(state == std::bit_cast<State>(bytes))) bytes[at] = own;
    }
    return std::bit_cast<State>(bytes);
  }

  const Words blank_ = WordsOf(State());
  std::array<std::atomic<uint64_t>, kWords> tried_{};
  std::array<std::atomic<uint64_t>, kWords> ignored_{};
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
concept InfersHash = !Capabilities<P>::kHash && !kComparesAllBytes<typename P::State>;

// It is the same for equal states, and in every process and release.
template <typename P>
struct StateHash {
  using State = typename P::State;

  [[gnu::always_inline]] size_t operator()(const State& state) const {
    if constexpr (Capabilities<P>::kHash) {
      return Mix(static_cast<uint64_t>(puzzle->Hash(state)));
    } else if constexpr (InfersHash<P> && IsPlainBytes<State>) {  // A changed pointer may be wild.
      static IgnoredBits<State> ignored;
      return HashOfBytes(ignored.Blanked(state));
    } else {
      return HashOfBytes(state);
    }
  }

  const P* puzzle;
};

}  // namespace fanout::internal
