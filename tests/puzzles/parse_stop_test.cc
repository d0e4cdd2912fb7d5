// A large file takes seconds to parse, so every parser heeds its budget.
#include <gtest/gtest.h>

#include "fanout/pancake.h"
#include "fanout/rtg.h"
#include "fanout/tiles.h"
#include "fanout/twisty.h"
#include "rtg/check.h"

namespace fanout {
namespace {

TEST(Parsers, StopWhenTheyAreTold) {
  const std::stop_source source;
  source.request_stop();
  const Budget budget(kNoTimeLimit, source.get_token());
  EXPECT_THROW(tiles::ParseMany("1 2 3 0", {2, 2}, budget), StoppedAtLimit);
  EXPECT_THROW(pancake::ParseMany("3 1 2", std::nullopt, budget), StoppedAtLimit);
  EXPECT_THROW(rtg::Parse("F1 TG TM", budget), StoppedAtLimit);

  const rtg::Input input = rtg::Parse("F1 TG TM");
  const auto solve = [](const rtg::Facility& facility) { return rtg::Solve(facility); };
  EXPECT_THROW(rtg::checking::Judge(input.facility, input.elements, "up TG", 1, solve, budget),
               StoppedAtLimit);

  const std::string swap = "Set P 2 1\nSolved\nEnd\nMove S\nP\n2 1\nEnd\n";
  EXPECT_THROW(twisty::Puzzle(swap, budget), StoppedAtLimit);
  EXPECT_THROW(twisty::Puzzle(swap).After("S", budget), StoppedAtLimit);
  EXPECT_THROW(twisty::Puzzle(swap).ParseScrambles("S", budget), StoppedAtLimit);
}

}  // namespace
}  // namespace fanout
