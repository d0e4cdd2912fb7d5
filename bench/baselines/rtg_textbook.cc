#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "baselines/baselines.h"

namespace fanout::baselines {
namespace {

constexpr char kTop = '4';
constexpr int kCapacity = 2;

bool IsSafe(const std::string& state) {
  unsigned generators = 0;
  unsigned unshielded = 0;
  for (size_t i = 1; i < state.size(); i += 2) {
    generators |= 1u << (state[i] - '0');
    if (state[i] != state[i + 1]) unshielded |= 1u << (state[i + 1] - '0');
  }
  return (generators & unshielded) == 0;
}

std::string Sorted(const std::string& state) {
  std::vector<std::pair<char, char>> pairs;
  for (size_t i = 1; i < state.size(); i += 2) pairs.emplace_back(state[i], state[i + 1]);
  std::sort(pairs.begin(), pairs.end());
  std::string sorted(1, state[0]);
  for (const auto& [generator, chip] : pairs) (sorted += generator) += chip;
  return sorted;
}

// Visits each safe way to bring up to `room` more items from floor `from` to the elevator's.
template <typename Visit>
void Carry(std::string& state, char from, size_t first, int room, Visit& visit) {
  for (size_t i = first; room > 0 && i < state.size(); ++i) {
    if (state[i] != from) continue;
    state[i] = state[0];
    if (IsSafe(state)) visit(Sorted(state));
    Carry(state, from, i + 1, room - 1, visit);
    state[i] = from;
  }
}

}  // namespace

int RtgTextbook(const std::string& start) {
  if (!IsSafe(start)) return -1;
  const std::string goal(start.size(), kTop);
  std::vector<std::string> layer{Sorted(start)};
  std::unordered_set<std::string> seen{layer[0]};
  for (int moves = 0; !layer.empty(); ++moves) {
    if (seen.contains(goal)) return moves;
    std::vector<std::string> next;
    auto visit = [&](const std::string& state) {
      if (seen.insert(state).second) next.push_back(state);
    };
    for (std::string& state : layer) {
      const char from = state[0];
      for (const int to : {from - 1, from + 1}) {
        state[0] = static_cast<char>(to);
        if (to >= '1' && to <= kTop) Carry(state, from, 1, kCapacity, visit);
      }
    }
    layer.swap(next);
  }
  return -1;
}

}  // namespace fanout::baselines
