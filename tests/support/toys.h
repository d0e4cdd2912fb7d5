// Small puzzles and trees with known answers, for the engine's tests.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <thread>

#include "fanout/count.h"
#include "fanout/internal/level/search_context.h"

namespace fanout::toys {

// Forces the parallel paths, and many rounds, runs and merges a level, on the smallest puzzle.
inline constexpr internal::Tuning kAlwaysParallel{.states_to_spread = 0,
                                                  .least_parallel_layer = 0,
                                                  .least_partitions = 7,
                                                  .partition_bytes = 128,
                                                  .least_round = 1,
                                                  .staging_waste = 0,
                                                  .segment_words = 2,
                                                  .block_bytes = 24,
                                                  .most_disk_work_bytes = 256};

// Spreads out in mid-search, and then goes back and forth between the serial and the parallel path.
inline constexpr internal::Tuning kSwitching{.states_to_spread = 24,
                                             .least_parallel_layer = 6,
                                             .least_partitions = 5,
                                             .partition_bytes = 256,
                                             .least_round = 2,
                                             .segment_words = 4,
                                             .block_bytes = 200,
                                             .most_disk_work_bytes = 4000};

// The corners of a cube of many dimensions: layer d has C(dimensions, d) states.
struct Cube {
  using State = uint64_t;
  static constexpr bool kReversible = true;

  void Successors(State state, auto&& visit) const {
    if (on_expand) on_expand(state);
    for (int axis = 0; axis < dimensions; ++axis) visit(state ^ (uint64_t{1} << axis));
  }

  uint64_t RankCount() const { return uint64_t{1} << dimensions; }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return rank; }

  int dimensions;
  std::function<void(State)> on_expand{};
};

// Strings of digits with no two neighbours alike, each of which stands for `worth` solutions.
struct Strings {
  struct Node {
    int length = 0;
    int last = -1;
  };

  static Node Root() { return {}; }
  int Width() const { return digits; }
  int UnitDepth() const { return depth; }
  TreeLabel Label() const { return {question, "by-digit/1", method}; }

  static std::optional<Node> Child(const Node& node, int choice) {
    return choice == node.last ? std::nullopt : std::optional(Node{node.length + 1, choice});
  }

  Count CountBelow(const Node& /*node*/, const std::stop_token& stop) const {
    if (on_unit) on_unit();
    return stop.stop_requested() ? 12345 : worth;  // Nonsense once stopped, as is allowed.
  }

  Count Total() const {
    Count total = worth * digits;
    for (int i = 1; i < depth; ++i) total *= digits - 1;
    return total;
  }

  int digits = 5;
  int depth = 6;
  Count worth =
      absl::MakeUint128(3, 0xFFFFFFFFFFFFFFFF);  // So that every sum carries past 64 bits.
  std::string question = "strings";
  std::string method = "toy";
  std::function<void()> on_unit{};
};

inline void Nap() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

// Counts strings until about `units` units are done.
inline CountResult CountSome(int units, CountOptions options) {
  std::stop_source source;
  std::atomic<int> begun = 0;
  options.stop = source.get_token();
  const auto on_unit = [&] {
    if (++begun < units) return;
    source.request_stop();
    Nap();
  };
  return CountSolutions(Strings{.on_unit = on_unit}, options);
}

// Whether the condition came true. It waits far longer than any machine needs.
inline bool WaitUntil(const std::function<bool()>& condition) {
  for (int naps = 0; !condition() && naps < 120000; ++naps) Nap();
  return condition();
}

}  // namespace fanout::toys
