// RTG by the letter of its rules.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <vector>

#include "fanout/rtg.h"

namespace fanout::reference {

inline bool IsSafe(const rtg::Layout& layout) {
  for (const rtg::Pair own : layout.pairs) {
    for (const rtg::Pair other : layout.pairs) {
      if (own.chip != own.generator && own.chip == other.generator) return false;
    }
  }
  return true;
}

inline bool IsLegalMove(const rtg::Layout& from, const rtg::Layout& to,
                        const rtg::Facility& facility) {
  int carried = 0;
  bool is_legal = std::abs(from.elevator - to.elevator) == 1 && to.elevator >= 1 &&
                  to.elevator <= facility.floors && from.pairs.size() == to.pairs.size();
  for (size_t i = 0; is_legal && i < from.pairs.size(); ++i) {
    for (const auto item : {&rtg::Pair::generator, &rtg::Pair::chip}) {
      if (from.pairs[i].*item == to.pairs[i].*item) continue;
      ++carried;
      is_legal =
          is_legal && from.pairs[i].*item == from.elevator && to.pairs[i].*item == to.elevator;
    }
  }
  return is_legal && carried >= 1 && carried <= facility.capacity && IsSafe(to);
}

inline rtg::Layout AllOnTop(const rtg::Facility& facility) {
  return {facility.floors,
          std::vector(facility.start.pairs.size(), rtg::Pair{facility.floors, facility.floors})};
}

inline bool SolvesRtg(const std::vector<rtg::Layout>& path, const rtg::Facility& facility) {
  const auto is_illegal = [&](const rtg::Layout& from, const rtg::Layout& to) {
    return !IsLegalMove(from, to, facility);
  };
  return !path.empty() && path.front() == facility.start && path.back() == AllOnTop(facility) &&
         std::ranges::adjacent_find(path, is_illegal) == path.end();
}

inline std::vector<rtg::Layout> MovesFrom(const rtg::Layout& from, const rtg::Facility& facility) {
  std::vector<rtg::Layout> moves;
  for (unsigned load = 1; load < 1U << (2 * from.pairs.size()); ++load) {
    if (std::popcount(load) > facility.capacity) continue;
    for (const int floor : {from.elevator - 1, from.elevator + 1}) {
      rtg::Layout to{floor, from.pairs};
      for (size_t i = 0; i < to.pairs.size(); ++i) {
        if (((load >> (2 * i)) & 1) != 0) to.pairs[i].generator = floor;
        if (((load >> (2 * i)) & 2) != 0) to.pairs[i].chip = floor;
      }
      if (IsLegalMove(from, to, facility)) moves.push_back(to);
    }
  }
  return moves;
}

// The fewest moves from every solvable layout, with its pairs sorted. Moves can be undone, so one
// search from the goal finds them all.
inline std::map<rtg::Layout, int> RtgDistances(const rtg::Facility& facility) {
  std::map<rtg::Layout, int> distances{{AllOnTop(facility), 0}};
  std::vector<rtg::Layout> queue{AllOnTop(facility)};
  for (size_t head = 0; head < queue.size(); ++head) {
    const int distance = distances[queue[head]];
    for (rtg::Layout next : MovesFrom(queue[head], facility)) {
      std::ranges::sort(next.pairs);
      if (distances.emplace(next, distance + 1).second) queue.push_back(next);
    }
  }
  return distances;
}

}  // namespace fanout::reference
