// Counting queens by colours: the tiles, their weights, and pieces of them against a plain
// backtracker.
#include <random>

#include <gtest/gtest.h>

#include "fanout/count.h"
#include "queens/colours/numbering.h"
#include "queens/instruction_sets.h"
#include "queens/routes.h"
#include "reference/published.h"
#include "support/helpers.h"

namespace fanout::queens::internal {
namespace {

// The ways to put a queen on an allowed square of each of some rows, counted one by one.
uint64_t CountPlainly(const Rows& allowed, Mask rows) {
  if (rows == 0) return 1;
  const auto at = [](auto& array, int row) -> auto& { return array[static_cast<size_t>(row)]; };
  int row = std::countr_zero(rows);
  for (const int other : SetBits(rows)) {
    if (std::popcount(at(allowed, other)) < std::popcount(at(allowed, row))) row = other;
  }
  uint64_t count = 0;
  for (const int column : SetBits(at(allowed, row))) {
    Rows next = allowed;
    for (const int other : SetBits(rows)) {
      const int distance = std::abs(other - row);
      at(next, other) &= ~(Bit(column) | Bit(column) << distance | Bit(column) >> distance);
    }
    count += CountPlainly(next, rows ^ Bit(row));
  }
  return count;
}

Mask OnWholeBoard(const BlackLines& even, const BlackLines& odd) {
  Mask lines = 0;
  for (const int bit : SetBits(even.lines)) lines |= Bit(2 * bit);
  for (const int bit : SetBits(odd.lines)) lines |= Bit((2 * bit) + 1);
  return lines;
}

// The boards whose black queens are on these lines: visited whole, or a colour at a time.
Count BoardsOfCombination(int size, Mask rows, Mask columns, bool visits_whole_boards) {
  Rows allowed{};
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const bool is_black = (row + column) % 2 == 0;
      if (Has(rows, row) == is_black && Has(columns, column) == is_black)
        allowed[static_cast<size_t>(row)] |= Bit(column);
    }
  }
  if (visits_whole_boards) return CountPlainly(allowed, LowBits(size));
  return Count(CountPlainly(allowed, rows)) * CountPlainly(allowed, LowBits(size) ^ rows);
}

// A few sets of each kind, from a tile that is drawn by its cost.
Tile RandomPiece(const TileNumbering& numbering, std::array<size_t, 4> sets, std::mt19937& random) {
  std::uniform_real_distribution<double> costs(0, numbering.CostBefore(numbering.tiles()));
  const double cost = costs(random);
  uint64_t number = 0;
  for (uint64_t step = std::bit_floor(numbering.tiles()); step > 0; step /= 2)
    number += numbering.CostBefore(number + step) <= cost ? step : 0;
  const Tile tile = numbering.At(number);
  Tile piece;
  for (size_t kind = 0; const auto list : {&Tile::even_rows, &Tile::odd_rows, &Tile::even_columns,
                                           &Tile::odd_columns})
    std::ranges::sample(tile.*list, std::back_inserter(piece.*list), static_cast<int>(sets[kind++]),
                        random);
  return piece;
}

// Returns the boards that it checked.
Count CheckPieces(int size, int pieces, std::array<size_t, 4> sets, bool visits_whole_boards) {
  const TileNumbering numbering(size);
  std::mt19937 random(static_cast<uint32_t>(size));
  Count checked = 0;
  for (int drawn = 0; drawn < pieces; ++drawn) {
    const Tile piece = RandomPiece(numbering, sets, random);
    Count sum = 0;
    for (const BlackLines& even_rows : piece.even_rows) {
      for (const BlackLines& odd_rows : piece.odd_rows) {
        for (const BlackLines& even_columns : piece.even_columns) {
          for (const BlackLines& odd_columns : piece.odd_columns) {
            const Count boards =
                BoardsOfCombination(size, OnWholeBoard(even_rows, odd_rows),
                                    OnWholeBoard(even_columns, odd_columns), visits_whole_boards);
            sum += boards * WeightOf(even_rows, odd_rows, even_columns, odd_columns.rank);
            checked += boards;
          }
        }
      }
    }
    for (const std::string& isa : InstructionSets()) {
      const auto kernel = KernelsFor(isa).colours({size, ColourThreadBytes(size, kLeastBatch)});
      EXPECT_EQ(kernel->CountTile(piece, {}), sum) << size << ' ' << isa << ' ' << drawn;
    }
  }
  return checked;
}

TEST(Colours, EveryInstructionSetGivesThePublishedCounts) {
  for (const std::string& isa : InstructionSets()) {
    for (int size = 1; size <= (test::kSweepStep > 1 ? 12 : 16); ++size) {
      EXPECT_EQ(CountPlacements({size, Piece::kQueen}, {Split::kColours, isa}).count,
                published::kQueens[static_cast<size_t>(size)])
          << size << ' ' << isa;
    }
  }
}

TEST(Colours, PiecesOfLargeBoardsAreRight) {
  for (int size = 24; size <= kMaxColourSize; size += test::kSweepStep)
    EXPECT_GT(CheckPieces(size, test::kSweepStep > 1 ? 1 : 2, {1, 1, 2, 2}, false), 0) << size;
}

TEST(Colours, APieceOfSeveralBatchesIsRight) {
  EXPECT_GT(CheckPieces(test::kSweepStep > 1 ? 16 : 24, 2, {2, 2, 40, 1}, false), 0);
}

TEST(Colours, MemoryAndInstructionSetChangeNoWholeTile) {
  const int size = test::kSweepStep > 1 ? 19 : 24;
  const TileNumbering numbering(size);
  const Tile tile = numbering.At(numbering.tiles() / 5);
  const auto count = [&](const std::string& isa, size_t batch) {
    return KernelsFor(isa).colours({size, ColourThreadBytes(size, batch)})->CountTile(tile, {});
  };
  const std::vector<std::string> isas = InstructionSets();
  const Count roomy = count(isas[0], kLargestBatch);
  EXPECT_GT(roomy, 0);
  EXPECT_EQ(count(isas[isas.size() / 2], kLeastBatch), roomy);
}

// Run it with --gtest_also_run_disabled_tests. The plain backtracker makes it slow.
TEST(Colours, DISABLED_MorePiecesOfLargeBoardsAreRight) {
  for (int size = 24; size <= kMaxColourSize; ++size) {
    const Count whole = CheckPieces(size, 10, {1, 1, 1, 2}, true);
    const Count by_colour = CheckPieces(size, 6, {2, 2, 40, 3}, false);
    EXPECT_GT(std::min(whole, by_colour), 0);
    std::cout << size << ": " << whole << " boards visited, and " << by_colour << " multiplied\n";
  }
}

// If every combination had one board, the count would be their number.
TEST(Colours, TheWeightsStandForEveryCombination) {
  for (int size = 1; size <= (test::kSweepStep > 1 ? 16 : 21); ++size) {
    const TileNumbering numbering(size);
    uint64_t weights = 0;
    for (uint64_t number = 0; number < numbering.tiles(); ++number) {
      const Tile tile = numbering.At(number);
      for (const BlackLines& even_rows : tile.even_rows) {
        const auto level =
            std::ranges::equal_range(tile.odd_columns, even_rows.rank, {}, &BlackLines::rank);
        const auto below = static_cast<uint64_t>(level.begin() - tile.odd_columns.begin());
        for (const BlackLines& odd_rows : tile.odd_rows) {
          for (const BlackLines& even_columns : tile.even_columns) {
            weights += (below * WeightOf(even_rows, odd_rows, even_columns, 0)) +
                       (level.size() * WeightOf(even_rows, odd_rows, even_columns, even_rows.rank));
          }
        }
      }
    }
    std::array<std::array<uint64_t, 16>, 2> sets{};  // By parity and size.
    for (const Parity parity : {kEven, kOdd}) {
      for (Mask lines = 0; lines <= AllLines(size, parity); ++lines)
        ++sets[parity][static_cast<size_t>(std::popcount(lines))];
    }
    uint64_t combinations = 0;
    for (size_t even = size % 2 == 1 ? 1 : 0, odd = 0; even < 16; ++even, ++odd)
      combinations += sets[kEven][even] * sets[kEven][even] * sets[kOdd][odd] * sets[kOdd][odd];
    EXPECT_EQ(weights, combinations) << size;
  }
}

// With every set, crowded or not.
Count SumOfTiles(const std::string& isa, const ColourSettings& settings) {
  const TileNumbering numbering(settings.size);
  const auto kernel = KernelsFor(isa).colours(settings);
  Count sum = 0;
  for (uint64_t number = 0; number < numbering.tiles(); ++number)
    sum += kernel->CountTile(numbering.At(number), {});
  return sum;
}

TEST(Colours, ASumThatIsFullIsCountedAgain) {
  for (const std::string& isa : InstructionSets()) {
    for (const int size : test::kSweepStep > 1 ? std::array{9, 10} : std::array{11, 12}) {
      for (const uint16_t too_many : {uint16_t{1}, uint16_t{2}, uint16_t{4}}) {
        EXPECT_EQ(SumOfTiles(isa, {size, ColourThreadBytes(size, kLeastBatch), too_many}),
                  published::kQueens[static_cast<size_t>(size)])
            << isa;
      }
    }
  }
}

// It leaves room for small batches only, and for a part of the longest lists.
TEST(Colours, TheLeastMemoryChangesNoCount) {
  const int size = test::kSweepStep > 1 ? 15 : 16;
  EXPECT_EQ(SumOfTiles("", {size, ColourThreadBytes(size, kLeastBatch)}),
            published::kQueens[static_cast<size_t>(size)]);
  EXPECT_LE(ColourThreadBytes(kMaxColourSize, kLargestBatch), 256'000'000);
}

TEST(Colours, CrowdedSetsAreLeftOut) {
  const TileNumbering numbering(27);
  EXPECT_TRUE(WithoutCrowdedSets(27, numbering.At(0)).even_rows.empty());
  const Tile even = numbering.At(numbering.tiles() / 2);
  EXPECT_EQ(WithoutCrowdedSets(27, even).odd_columns.size(), even.odd_columns.size());
}

TEST(Colours, CountUniqueBoardsAndShards) {
  const Method colours{Split::kColours};
  EXPECT_EQ(CountPlacements({.size = 13, .piece = Piece::kQueen, .unique = true}, colours).count,
            published::kUniqueQueens[13]);
  Count sum = 0;
  for (const uint32_t index : {1U, 2U, 3U})
    sum += CountPlacements({14, Piece::kQueen}, colours, {.shard = {index, 3}}).subtotal;
  EXPECT_EQ(sum, published::kQueens[14]);
}

TEST(Colours, AreChosenWhereTheyPayAndRefusedWhereTheyCannotCount) {
  const auto split = [](int size, const Method& method = {}, const CountOptions& options = {}) {
    return ChooseMethod({size, Piece::kQueen}, method, options).split;
  };
  EXPECT_EQ(split(15), Split::kCentre);
  EXPECT_EQ(split(16), Split::kColours);
  EXPECT_EQ(split(30, {}, {.threads = 1}), Split::kColours);
  EXPECT_EQ(split(30, {.memory_limit = size_t{1} << 30}, {.threads = 32}), Split::kColours);
  EXPECT_EQ(split(31), Split::kCentre);
  EXPECT_EQ(split(27, {.memory_limit = 1}), Split::kCentre);
  EXPECT_EQ(split(27, {.memory_limit = 1}, {.shard = {1, 2}}), Split::kColours);
  EXPECT_EQ(split(23, {.numbering = "join/2"}), Split::kJoin);
  EXPECT_EQ(
      CountPlacements({27, Piece::kQueen}, {.split = Split::kColours, .memory_limit = 1}).outcome,
      Outcome::kMemoryLimit);
  EXPECT_TRUE(test::Throws<std::invalid_argument>(
      [] { CountPlacements({31, Piece::kQueen}, {Split::kColours}); }, {"1 to 30"}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { CountPlacements({12}, {Split::kColours}); },
                                                  {"knight's move changes colour"}));
}

TEST(Colours, AreCheckedByBacktracking) {
  const CheckedCount checked = CountPlacementsTwice({12, Piece::kQueen});
  EXPECT_EQ(checked.count, published::kQueens[12]);
  ASSERT_EQ(checked.routes.size(), 2);
  EXPECT_EQ(checked.routes[0].split + ' ' + checked.routes[1].split, "centre colours");
}

}  // namespace
}  // namespace fanout::queens::internal
