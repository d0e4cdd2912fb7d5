// The tiles' pattern tables, which are built on many threads.
#include <gtest/gtest.h>

#include "tiles/growing_patterns.h"

namespace fanout {
namespace {

// The search visits the same states only if the bounds are the same.
TEST(Patterns, AreTheSameFromAnyThreadCount) {
  // Instance 12 of Korf (1985).
  const tiles::Board start{14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15};
  const auto solve_with_tables_from = [&](int threads) {
    tiles::internal::GrowingPatterns patterns({}, tiles::GapFirst({}));
    patterns.UsePatternsOf(5, {.threads = threads});
    return SolveBoard(patterns, start, {.algorithm = Algorithm::kIdaStar, .threads = threads});
  };
  const tiles::Solution serial = solve_with_tables_from(1);
  const tiles::Solution parallel = solve_with_tables_from(4);
  EXPECT_EQ(serial.moves, 45);
  EXPECT_EQ(std::tie(serial.tiles_moved, serial.states_in_all_passes),
            std::tie(parallel.tiles_moved, parallel.states_in_all_passes));
}

}  // namespace
}  // namespace fanout
