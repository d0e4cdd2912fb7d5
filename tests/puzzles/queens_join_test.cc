// The join's units, one by one, against a plain backtracker.
#include <random>

#include <gtest/gtest.h>

#include "fanout/count.h"
#include "queens/instruction_sets.h"
#include "queens/join/numbering.h"
#include "queens/kernel_parts/step_sampler.h"
#include "queens/routes.h"
#include "reference/published.h"
#include "reference/queens.h"
#include "support/helpers.h"

namespace fanout::queens::internal {
namespace {

// Visits every board whose rows have their pieces on allowed squares, and grades it and its
// transpose by the definitions in join/numbering.cc.
class PlainUnitCounter {
 public:
  PlainUnitCounter(int size, Piece piece) : size_(size) {
    for (int down = 0; down < size; ++down) {
      for (int from = 0; from < size; ++from) {
        for (int to = 0; to < size; ++to) {
          if (reference::Attack({0, from}, {down, to}, piece))
            At(At(attacks_, from), down) |= Bit(to);
        }
      }
    }
  }

  UnitCount Count(const Rows& allowed) {
    count_ = {};
    Extend(allowed, LowBits(size_));
    return count_;
  }

 private:
  using Lines = std::array<int, kRows>;

  static auto At(auto& array, int index) -> decltype(array[0]) {
    return array[static_cast<size_t>(index)];
  }

  void Extend(const Rows& allowed, Mask rows) {
    if (rows == 0) {
      Tally();
      return;
    }
    int row = std::countr_zero(rows);
    for (const int other : SetBits(rows)) {
      if (std::popcount(At(allowed, other)) < std::popcount(At(allowed, row))) row = other;
    }
    for (const int column : SetBits(At(allowed, row))) {
      At(column_of_, row) = column;
      At(row_of_, column) = row;
      Rows next = allowed;
      for (const int other : SetBits(rows))
        At(next, other) &= ~At(At(attacks_, column), std::abs(other - row));
      Extend(next, rows ^ Bit(row));
    }
  }

  // `across` has each line's piece.
  std::pair<int, bool> Grade(const Lines& across) const {
    const int half = size_ / 2;
    if (size_ % 2 == 1) return {std::abs(At(across, half) - half), false};
    const auto zigzags = [&](int line) {
      return (At(across, line) < half) != (At(across, line + 1) < half);
    };
    std::array<int, 2> halves{};
    for (int step = 0; step + 1 < half; ++step) {
      halves[0] = (2 * halves[0]) + (zigzags(half - 2 - step) ? 1 : 0);
      halves[1] = (2 * halves[1]) + (zigzags(half + step) ? 1 : 0);
    }
    return {std::max(halves[0], halves[1]), zigzags(half - 1)};
  }

  void Tally() {
    const auto order = Grade(column_of_) <=> Grade(row_of_);
    if (std::is_lt(order)) ++count_.below_limit;
    if (std::is_eq(order)) ++count_.at_limit;
  }

  int size_;
  std::array<Rows, kRows> attacks_{};
  Lines column_of_{};
  Lines row_of_{};
  UnitCount count_;
};

// Checks random units, with each square closed by this chance. Returns their boards.
uint64_t CheckUnits(int size, Piece piece, int count, double closed_share,
                    Middles middles = Middles::kAll) {
  const Rules rules(size, piece);
  const JoinNumbering units(rules, middles);
  std::vector<std::unique_ptr<JoinKernel>> kernels;
  for (const std::string& isa : InstructionSets())
    kernels.push_back(KernelsFor(isa).join(rules, kMostJoinThreadBytes));
  kernels.push_back(KernelsFor("").join(rules, kLeastJoinThreadBytes));

  std::mt19937_64 random(static_cast<uint64_t>(size));
  uint64_t boards = 0;
  while (count > 0) {
    const uint64_t number = random() >> (64 - units.number_bits());
    if (!units.Exists(number)) continue;
    --count;
    JoinUnit unit = units.At(number).unit;
    Rows allowed{};
    for (int row = 0; row < size; ++row) {
      const auto at = static_cast<size_t>(row);
      allowed[at] = 2 * row + 1 == size ? unit.middles
                    : 2 * row < size    ? unit.top
                                        : LowBits(size) ^ unit.top;
      for (const int column : SetBits(2 * row + 1 == size ? 0 : allowed[at])) {
        if (static_cast<double>(random() % 1000) >= 1000 * closed_share) continue;
        allowed[at] &= ~Bit(column);
        unit.open[at] &= ~Bit(column);
      }
    }
    const UnitCount expected = PlainUnitCounter(size, piece).Count(allowed);
    boards += expected.below_limit + expected.at_limit;
    for (const auto& kernel : kernels) {
      const UnitCount found = kernel->CountUnit(unit, {});
      EXPECT_EQ(std::pair(found.below_limit, found.at_limit),
                std::pair(expected.below_limit, expected.at_limit))
          << "unit " << number << " of size " << size;
    }
  }
  return boards;
}

TEST(Join, WholeUnitsOfMiddlingBoardsAreRight) {
  EXPECT_GT(CheckUnits(19, Piece::kQueen, 3, 0), 1000);
  EXPECT_GT(CheckUnits(19, Piece::kQueen, 2, 0, Middles::kOne), 1000);
  EXPECT_GT(CheckUnits(20, Piece::kQueen, 2, 0), 1000);
  EXPECT_GT(CheckUnits(21, Piece::kSuperqueen, 3, 0), 1000);
  EXPECT_GT(CheckUnits(22, Piece::kSuperqueen, 2, 0), 1000);
}

// A backtracker needs minutes for a whole unit of these.
TEST(Join, ThinnedUnitsOfTheLargestBoardsAreRight) {
  for (int size = 25; size <= kMaxJoinSize; ++size) {
    EXPECT_GT(
        CheckUnits(size, Piece::kSuperqueen, 2 - (size % 2), 0.035 * (size - 17 - (size % 2))), 20)
        << size;
  }
  EXPECT_GT(CheckUnits(28, Piece::kQueen, 2, 0.5), 10);
}

// Run it with --gtest_also_run_disabled_tests. The plain backtracker makes it slow.
TEST(Join, DISABLED_WholeUnitsOfLargeBoardsAreRight) {
  for (int size = 25; size <= 27; ++size) {
    const uint64_t boards = CheckUnits(size, Piece::kSuperqueen, size % 2 == 1 ? 1 : 3, 0);
    EXPECT_GT(boards, 100'000);
    std::cout << size << ": " << boards << " boards"
              << std::endl;  // NOLINT(performance-avoid-endl)
  }
}

// These units' lists are many times the least memory, and long enough to be split. With the most,
// the odd board's are listed once for both middle pieces.
TEST(Join, MemoryAndInstructionSetChangeNoCount) {
  for (const int size : {25, 26}) {
    const Rules rules(size, Piece::kQueen);
    const Rows open = rules.EmptyBoard().open;
    const JoinUnit unit =
        size == 25 ? JoinUnit{open, 0xAAAAAA, 0x5} : JoinUnit{open, 0x1555555, 0, 0x800};
    const UnitCount roomy = KernelsFor("").join(rules, kMostJoinThreadBytes)->CountUnit(unit, {});
    const bool has_avx2 = std::ranges::count(InstructionSets(), "avx2") > 0;
    const std::string other = size == 25 && has_avx2 ? "avx2" : "";
    const UnitCount tight =
        KernelsFor(other).join(rules, kLeastJoinThreadBytes / 4)->CountUnit(unit, {});
    EXPECT_GT(roomy.below_limit, 100'000);
    EXPECT_EQ(std::pair(tight.below_limit, tight.at_limit),
              std::pair(roomy.below_limit, roomy.at_limit));
  }
}

TEST(Join, TheFirstNumberingOfOddBoardsStillCounts) {
  const Method first{.split = Split::kJoin, .numbering = "join/1"};
  for (const int size : {1, 3, 5, 13})
    EXPECT_EQ(CountPlacements({size, Piece::kQueen}, first).count,
              published::kQueens[static_cast<size_t>(size)]);
  EXPECT_EQ(TreeFor({13}, first)->Label().split, "join/1");
  EXPECT_EQ(TreeFor({13}, {Split::kJoin})->Label().split, "join/2");
  EXPECT_EQ(TreeFor({14}, {Split::kJoin})->Label().split, "join/1");
}

TEST(Join, CountsUniqueBoardsAndShards) {
  const Method join{Split::kJoin};
  EXPECT_EQ(CountPlacements({.size = 14, .unique = true}, join).count,
            published::kUniqueSuperqueens[14]);
  Count sum = 0;
  for (const uint32_t index : {1U, 2U, 3U})
    sum += CountPlacements({16}, join, {.shard = {index, 3}}).subtotal;
  EXPECT_EQ(sum, published::kSuperqueens[16]);
}

TEST(Join, IsChosenWhereItPaysUnlessACheckpointOrMemorySaysOtherwise) {
  const auto split = [](const Question& question, const Method& method = {},
                        const CountOptions& options = {}) {
    return RouteFor(question, ChooseMethod(question, method, options)).split;
  };
  EXPECT_EQ(split({21}), "centre");
  EXPECT_EQ(split({23}), "join");
  EXPECT_EQ(split({30}), "centre");
  EXPECT_EQ(split({.size = 27, .given = {{0, 0}}}), "centre");
  EXPECT_EQ(split({27}, {.memory_limit = 1}), "centre");
  EXPECT_EQ(CountPlacements({27}, {.split = Split::kJoin, .memory_limit = 1}).outcome,
            Outcome::kMemoryLimit);
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { CountPlacements({30}, {Split::kJoin}); },
                                                  {"1 to 29"}));

  const test::TempFolder folder;
  CountPlacements({27}, {Split::kFirstRow}, {.time_limit = Seconds(0), .checkpoint = folder / "c"});
  EXPECT_EQ(split({27}, {}, {.checkpoint = folder / "c"}), "first-row");
  EXPECT_EQ(split({27}, {}, {.checkpoint = folder / "new", .cut_from = folder / "c"}), "first-row");
}

TEST(Join, AShardsSplitDependsOnTheQuestionAlone) {
  for (const size_t memory_limit : {size_t{1}, size_t{30} << 20, size_t{8} << 30}) {
    const auto split = [&](int size) {
      return ChooseMethod({size}, {.memory_limit = memory_limit}, {.shard = {1, 2}}).split;
    };
    EXPECT_EQ(std::pair(split(21), split(22)), std::pair(Split::kCentre, Split::kJoin));
  }
}

TEST(Join, ASampledUnitTakesEveryStepInTurn) {
  std::vector<int> taken;
  for (uint32_t offset = 0; offset < 5; ++offset) {
    StepSampler sampler(5, offset);
    for (int step = 0; step < 7; ++step) sampler.Offer([&] { taken.push_back(step); });
  }
  EXPECT_EQ(taken, (std::vector{0, 5, 4, 3, 2, 1, 6}));
}

}  // namespace
}  // namespace fanout::queens::internal
