// Only an eighth of the combinations are counted, each for its images too.
//
// Write a combination as A, B, C and D: the even rows, even columns, odd rows and odd columns that
// have a black queen. A and B hold the same queens, so they are of one size, and so are C and D.
// The even rows outside A hold the same white queens as the odd columns outside D. So the size of A
// settles the others.
//
// Odd boards. Every symmetry keeps the colours. Flipping the rows mirrors A and C, so of A and its
// mirror image only one is counted, twice if they differ; and likewise for B. Transposing brings B
// to A's place.
//
// Even boards. Mirroring turns odd lines into even ones, so with C and D mirrored, all four sets
// are of one kind. The two transposes and the half-turn each bring another of them to A's place.
// The other symmetries swap the colours, and one of them takes A to its complement. So of A and its
// complement only one is counted, twice.
//
// In both cases, the two or four sets that can come to A's place have ranks, which the mirroring or
// the complement leaves alone. Give each board to its set of the highest rank. Two or four that tie
// share it equally. If three tie, it goes to the one that the half-turn swaps with the fourth:
// every symmetry respects that pairing, of A with C and of B with D. So each place gets as many
// boards in all, and A's are counted two or four times. That is WeightOf().
#include "queens/colours/numbering.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>

namespace fanout::queens::internal {
namespace {

using Sets = std::vector<BlackLines>;

constexpr size_t kTileColumnSets = 256;

// From 1. A set's more central lines count first, so sets that are near in rank differ in their
// outer lines, and the kernel shares the work on the inner ones.
uint32_t RankOf(int size, Parity parity, Mask lines) {
  const auto place = [&](int bit) {
    return std::pair(std::abs(OffsetOf(size, parity, bit)), OffsetOf(size, parity, bit));
  };
  const Mask all = AllLines(size, parity);
  uint32_t rank = 1;
  for (const int bit : SetBits(all ^ lines)) {
    int further_out = 0;
    for (const int other : SetBits(all)) further_out += place(other) > place(bit) ? 1 : 0;
    rank += Bit(further_out);
  }
  return rank;
}

Sets SetsByRank(int size, Parity parity, int count) {
  Sets sets;
  for (Mask lines = 0; lines <= AllLines(size, parity); ++lines) {
    if (std::popcount(lines) == count) sets.push_back({lines, RankOf(size, parity, lines)});
  }
  std::ranges::sort(sets, {}, &BlackLines::rank);
  return sets;
}

Tile ChoicesOnOddBoard(int size, int black_even_rows) {
  Tile choices;
  for (BlackLines set : SetsByRank(size, kEven, black_even_rows)) {
    const Mask mirrored = Mirrored(set.lines, (size + 1) / 2);
    if (RankOf(size, kEven, mirrored) < set.rank) continue;
    set.weight = mirrored == set.lines ? 1 : 2;
    choices.even_columns.push_back(set);
    set.weight *= 2;
    choices.even_rows.push_back(set);
  }
  for (const BlackLines& set : SetsByRank(size, kOdd, black_even_rows - 1))
    choices.odd_rows.push_back({.lines = set.lines, .rank = 0});
  choices.odd_columns = choices.odd_rows;
  return choices;
}

// Of a set and its complement, the larger is counted; or if they are as large, the first.
Tile ChoicesOnEvenBoard(int size, int black_even_rows) {
  Tile choices;
  for (BlackLines set : SetsByRank(size, kEven, black_even_rows)) {
    const uint32_t own_rank = set.rank;
    if (4 * black_even_rows == size)
      set.rank = std::min(own_rank, RankOf(size, kEven, set.lines ^ AllLines(size, kEven)));
    if (set.rank == own_rank) choices.even_rows.push_back({set.lines, set.rank, kTransforms});
    choices.even_columns.push_back(set);
    choices.odd_rows.push_back({Mirrored(set.lines, size / 2), set.rank});
  }
  choices.odd_columns = choices.odd_rows;
  std::ranges::sort(choices.odd_columns, {}, &BlackLines::rank);
  return choices;
}

Sets Slice(std::span<const BlackLines> sets, size_t first, size_t most) {
  const auto slice = sets.subspan(first, std::min(most, sets.size() - first));
  return {slice.begin(), slice.end()};
}

size_t SlicesOf(const Sets& sets, size_t most) { return (sets.size() + most - 1) / most; }

// Some sets of even rows, and all the other sets that do not outrank the last of them.
Tile WholeBand(const Tile& choices, size_t first_even_rows) {
  const Sets even_rows = Slice(choices.even_rows, first_even_rows, kTileRowSets);
  const auto not_outranking = [highest = even_rows.back().rank](Sets sets) {
    std::erase_if(sets, [&](const BlackLines& set) { return set.rank > highest; });
    return sets;
  };
  return {even_rows, not_outranking(choices.odd_rows), not_outranking(choices.even_columns),
          not_outranking(choices.odd_columns)};
}

// The kernel takes a step for each placement on odd columns. Two queens of a colour share a
// diagonal with a chance of about 3.2 / size, and a colour with three quarters of them is nearly
// always crowded.
double CostOfCombination(int size, int black_odd_columns) {
  const auto placements = [&](int queens) {
    return std::tgamma(queens + 1) * std::exp(-1.6 * queens * (queens - 1) / size);
  };
  const int black = (2 * black_odd_columns) + (size % 2);
  const double share_kept = 4 * std::max(black, size - black) >= 3 * size ? 0.05 : 1;
  return share_kept *
         (10 + placements(black_odd_columns) + placements((size / 2) - black_odd_columns));
}

}  // namespace

TileNumbering::TileNumbering(int size) {
  const bool is_odd = size % 2 == 1;
  for (int rows = is_odd ? 1 : (size + 3) / 4; rows <= (size + 1) / 2; ++rows) {
    choices_.push_back(is_odd ? ChoicesOnOddBoard(size, rows) : ChoicesOnEvenBoard(size, rows));
    AddBands(size, choices_.back());
  }
}

void TileNumbering::AddBands(int size, const Tile& choices) {
  const double cost = CostOfCombination(size, std::popcount(choices.odd_columns[0].lines));
  for (size_t first = 0; first < choices.even_rows.size(); first += kTileRowSets) {
    const auto [even_rows, odd_rows, even_columns, odd_columns] = WholeBand(choices, first);
    const size_t combinations =
        even_rows.size() * odd_rows.size() * even_columns.size() * odd_columns.size();
    Band next = bands_.back();
    next.first_tile += SlicesOf(odd_rows, kTileRowSets) * SlicesOf(even_columns, kTileColumnSets);
    next.cost_before += cost * static_cast<double>(combinations);
    bands_.back().choices = choices_.size() - 1;
    bands_.back().first_even_rows = first;
    bands_.push_back(next);
  }
}

std::vector<TileNumbering::Band>::const_iterator TileNumbering::BandOf(uint64_t number) const {
  return std::ranges::upper_bound(bands_, number, {}, &Band::first_tile) - 1;
}

Tile TileNumbering::At(uint64_t number) const {
  const Band& band = *BandOf(number);
  Tile tile = WholeBand(choices_[band.choices], band.first_even_rows);
  const size_t column_slices = SlicesOf(tile.even_columns, kTileColumnSets);
  const uint64_t place = number - band.first_tile;
  tile.odd_rows = Slice(tile.odd_rows, place / column_slices * kTileRowSets, kTileRowSets);
  tile.even_columns =
      Slice(tile.even_columns, place % column_slices * kTileColumnSets, kTileColumnSets);
  return tile;
}

double TileNumbering::CostBefore(uint64_t number) const {
  if (number >= tiles()) return bands_.back().cost_before;
  const auto band = BandOf(number);
  const auto next = band + 1;
  return std::lerp(band->cost_before, next->cost_before,
                   static_cast<double>(number - band->first_tile) /
                       static_cast<double>(next->first_tile - band->first_tile));
}

}  // namespace fanout::queens::internal
