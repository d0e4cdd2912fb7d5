// The limits that several searches share, and the sum of their costs.
#include "fanout/budget.h"

#include <thread>

#include <gtest/gtest.h>

#include "fanout/count_options.h"
#include "fanout/search.h"
#include "support/toys.h"

namespace fanout {
namespace {

TEST(Budget, GivesEachSearchOnlyTheTimeThatIsLeft) {
  const Budget budget = BudgetOf({.time_limit = Seconds(0.001)});
  while (budget.Elapsed() < Seconds(0.001)) std::this_thread::yield();
  EXPECT_EQ(budget.ReasonToStop(), Outcome::kTimeLimit);
  EXPECT_THROW(budget.ThrowIfStopped(), StoppedAtLimit);
  EXPECT_EQ(Explore(toys::Cube{12}, 0, budget.Limit(SearchOptions())).outcome, Outcome::kTimeLimit);
  EXPECT_LE(budget.Limit(CountOptions()).time_limit, Seconds(0));
}

TEST(Budget, PassesOnItsStopTokenAndKeepsTheOtherOptions) {
  const std::stop_source source;
  const Budget budget(kNoTimeLimit, source.get_token(), 12345);
  EXPECT_EQ(budget.ReasonToStop(), std::nullopt);
  const SearchOptions options = budget.Limit(SearchOptions{.max_depth = 7});
  source.request_stop();
  EXPECT_EQ(budget.ReasonToStop(), Outcome::kCancelled);
  EXPECT_TRUE(options.stop.stop_requested());
  EXPECT_EQ(std::tuple(options.max_depth, options.memory_limit, options.time_limit),
            std::tuple(7, 12345U, kNoTimeLimit));
}

TEST(Budget, HasNoRoomPastItsMemoryLimit) {
  EXPECT_TRUE(Budget().HasRoomFor(1));
  EXPECT_FALSE(Budget().HasRoomFor(SIZE_MAX));
  EXPECT_THROW(Budget(kNoTimeLimit, {}, 1).RequireRoomFor(1), StoppedAtLimit);
}

TEST(Budget, SharesTheFreeMemoryWithTheMachinesOtherProcesses) {
  const Budget shared(kNoTimeLimit, {}, 0, 1000);
  EXPECT_LT(shared.BytesLeft(), AvailableBytes() / 10);
  const Budget passed_on = BudgetOf(shared.Limit(SearchOptions()));
  EXPECT_LT(passed_on.BytesLeft(), AvailableBytes() / 10);
  EXPECT_EQ(Budget().Limit(SearchOptions()).memory_limit, 0);
}

TEST(SearchCost, AddsUpButForItsPeaks) {
  const PhaseTimes phases{Seconds(1), Seconds(2), Seconds(3)};
  const SearchCost one{Seconds(1), 20, 3, phases, 40, 5};
  SearchCost sum;
  (sum += one) += one;
  EXPECT_EQ(
      std::tuple(sum.time, sum.peak_bytes, sum.successors, sum.disk_bytes, sum.resumed_states),
      std::tuple(Seconds(2), 20U, 6U, 40U, 10U));
  const auto [generate, canonicalise, probe] = sum.phases.value();
  EXPECT_EQ(std::tuple(generate, canonicalise, probe),
            std::tuple(Seconds(2), Seconds(4), Seconds(6)));
}

}  // namespace
}  // namespace fanout
