// A large file takes seconds to parse, so every parser heeds its stop token.
#include <gtest/gtest.h>

#include "fanout/cluster.h"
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
  const std::stop_token stop = source.get_token();
  EXPECT_THROW(tiles::ParseMany("1 2 3 0", {2, 2}, stop), StoppedAtLimit);
  EXPECT_THROW(pancake::ParseMany("3 1 2", std::nullopt, stop), StoppedAtLimit);
  EXPECT_THROW(rtg::Parse("F1 TG TM", stop), StoppedAtLimit);

  const rtg::Input input = rtg::Parse("F1 TG TM");
  const auto solve = [](const rtg::Facility& facility) { return rtg::Solve(facility); };
  EXPECT_THROW(rtg::checking::Judge(input.facility, input.elements, "up TG", 1, solve, stop),
               StoppedAtLimit);

  const std::string swap = "Set P 2 1\nSolved\nEnd\nMove S\nP\n2 1\nEnd\n";
  EXPECT_THROW(twisty::Puzzle(swap, stop), StoppedAtLimit);
  EXPECT_THROW(twisty::Puzzle(swap).After("S", stop), StoppedAtLimit);
  EXPECT_THROW(twisty::Puzzle(swap).ParseScrambles("S", stop), StoppedAtLimit);
}

}  // namespace
}  // namespace fanout
