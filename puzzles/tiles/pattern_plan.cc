#include "tiles/pattern_plan.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

namespace fanout::tiles::internal {
namespace {

int SumOfDistances(const Frame& frame, std::span<const uint8_t> cells, uint8_t from) {
  int sum = 0;
  for (const uint8_t cell : cells) sum += frame.Distance(from, cell);
  return sum;
}

// Swaps two cells of different patterns if that brings the patterns' cells nearer each other.
bool SwapIfNearer(const Frame& frame, std::span<uint8_t> one, std::span<uint8_t> other) {
  for (uint8_t& own : one) {
    for (uint8_t& theirs : other) {
      const int before = SumOfDistances(frame, one, own) + SumOfDistances(frame, other, theirs);
      std::swap(own, theirs);
      if (SumOfDistances(frame, one, own) + SumOfDistances(frame, other, theirs) < before)
        return true;
      std::swap(own, theirs);
    }
  }
  return false;
}

// A table sees only how its own tiles get in each other's way, so those should be neighbours in the
// goal. Each pattern starts as far from the gap as it can, and takes the nearest cells. The
// last is left with the scraps, so then they trade.
std::vector<std::vector<uint8_t>> ChoosePatterns(const Frame& frame, size_t gap, size_t tiles) {
  std::vector<uint8_t> rest(frame.cells());
  std::iota(rest.begin(), rest.end(), uint8_t{0});
  std::erase(rest, gap);
  std::vector<std::vector<uint8_t>> patterns;
  while (!rest.empty()) {
    if (patterns.empty() || patterns.back().size() == tiles) patterns.emplace_back();
    std::vector<uint8_t>& pattern = patterns.back();
    pattern.push_back(std::ranges::min(rest, {}, [&](uint8_t cell) {
      return std::tuple(SumOfDistances(frame, pattern, cell), -frame.Distance(cell, gap));
    }));
    std::erase(rest, pattern.back());
  }
  for (bool is_nearer = true; std::exchange(is_nearer, false);) {
    for (size_t one = 0; one < patterns.size(); ++one) {
      for (size_t other = 0; other < one; ++other)
        is_nearer |= SwapIfNearer(frame, patterns[one], patterns[other]);
    }
  }
  return patterns;
}

// No change comes first, and then the reflections in a diagonal, if the board is square.
std::vector<ByCell<uint8_t>> SymmetriesOf(const Frame& frame) {
  const size_t width = frame.width();
  const size_t last = frame.cells() - 1;
  std::vector<ByCell<uint8_t>> all;
  const auto add = [&](auto image_of) {
    ByCell<uint8_t>& cells = all.emplace_back();
    for (size_t cell = 0; cell <= last; ++cell) cells[cell] = static_cast<uint8_t>(image_of(cell));
  };
  const auto add_and_turn = [&](auto image_of) {
    add(image_of);
    add([&](size_t cell) { return last - image_of(cell); });
  };
  const auto transposed = [&](size_t cell) { return (cell % width * width) + (cell / width); };
  const auto mirrored = [&](size_t cell) { return cell + width - 1 - (2 * (cell % width)); };
  const bool is_square = width == frame.height();
  add([](size_t cell) { return cell; });
  if (is_square) add_and_turn(transposed);
  add_and_turn(mirrored);
  add([&](size_t cell) { return last - cell; });
  if (is_square) add_and_turn([&](size_t cell) { return mirrored(transposed(cell)); });
  return all;
}

CellSet ImageOf(std::span<const uint8_t> cells, const ByCell<uint8_t>& symmetry) {
  CellSet image = 0;
  for (const uint8_t cell : cells) image |= CellSet{1} << symmetry[cell];
  return image;
}

// A symmetry maps moves to moves. So one that takes the pattern's goal to a table's keeps
// distances.
std::optional<PatternPlan::Pattern> FindTable(const Frame& frame, const PatternPlan::Table& wanted,
                                              std::span<const PatternPlan::Table> tables,
                                              std::span<const ByCell<uint8_t>> symmetries) {
  const CellSet all = (CellSet{1} << frame.cells()) - 1;
  for (size_t table = 0; table < tables.size(); ++table) {
    const CellSet homes = ImageOf(tables[table].homes, symmetries.front());
    const CellSet gap_region = frame.RegionAround(tables[table].gap, all & ~homes);
    for (const ByCell<uint8_t>& cells : symmetries) {
      if (ImageOf(wanted.homes, cells) == homes && (gap_region >> cells[wanted.gap] & 1) != 0)
        return PatternPlan::Pattern{table, cells};
    }
  }
  return std::nullopt;
}

}  // namespace

PatternPlan::PatternPlan(const Frame& frame, size_t gap, size_t pattern_tiles) {
  const size_t tiles = frame.cells() - 1;
  if (pattern_tiles > tiles || pattern_tiles * kMostPatterns < tiles) return;
  const std::vector<ByCell<uint8_t>> symmetries = SymmetriesOf(frame);
  const auto add = [&](const Table& wanted, size_t view) {
    const std::optional<Pattern> found = FindTable(frame, wanted, tables, symmetries);
    views[view].push_back(found.value_or(Pattern{tables.size(), symmetries.front()}));
    if (!found) tables.push_back(wanted);
  };
  const auto keeps_gap = std::find_if(symmetries.begin() + 1, symmetries.end(),
                                      [&](const auto& cells) { return cells[gap] == gap; });
  const ByCell<uint8_t>& reflection = keeps_gap != symmetries.end() ? *keeps_gap : symmetries[0];
  for (std::vector<uint8_t>& homes : ChoosePatterns(frame, gap, pattern_tiles)) {
    add({homes, gap}, 0);
    for (uint8_t& home : homes) home = reflection[home];
    add({homes, gap}, 1);
  }
}

}  // namespace fanout::tiles::internal
