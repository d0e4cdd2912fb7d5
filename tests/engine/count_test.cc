// The backtracking driver: counts, shards, checkpoints, merges and estimates.
#include "fanout/count.h"

#include <thread>

#include <gtest/gtest.h>

#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

using test::Throws;
using toys::CountSome;

TEST(Count, IsTheSameAtAnyThreadCount) {
  const toys::Strings tree;
  for (const int threads : {0, 1, 2, 7}) {
    EXPECT_EQ(CountSolutions(tree, {.threads = threads}).count, tree.Total());
  }
}

TEST(Count, ShardsAreBalancedAndAddUp) {
  const toys::Strings tree{.digits = 4, .depth = 9};
  Count sum = 0;
  for (uint32_t index = 1; index <= 8; ++index) {
    const CountResult shard = CountSolutions(tree, {.shard = {index, 8}});
    EXPECT_EQ(shard.count, std::nullopt);
    EXPECT_NEAR(static_cast<double>(shard.subtotal) / static_cast<double>(tree.Total()), 0.125,
                0.01);
    sum += shard.subtotal;
  }
  EXPECT_EQ(sum, tree.Total());
}

TEST(Count, ResumesExactlyAtAnyThreadCount) {
  const test::TempFolder folder;
  CountResult result;
  int runs = 0;
  for (double done = 0; !result.count; done = result.fraction_done) {
    result = CountSome(700, {.threads = 1 + (runs++ % 3), .checkpoint = folder / "c"});
    ASSERT_GT(result.fraction_done, done);
    EXPECT_NEAR(result.fraction_done,
                static_cast<double>(result.subtotal) / static_cast<double>(toys::Strings().Total()),
                0.03);
  }
  EXPECT_GT(runs, 3);
  EXPECT_EQ(result.count, toys::Strings().Total());
  EXPECT_FALSE(result.was_already_finished);
}

TEST(Count, AFinishedCheckpointIsLeftAloneAndCreditsWhoDidTheWork) {
  const test::TempFolder folder;
  const CountOptions options{.checkpoint = folder / "c"};
  CountSome(100, options);
  CountSolutions(toys::Strings{.method = "second"}, options);
  const std::string finished = test::Read(folder / "c");
  const auto again =
      CountSolutions(toys::Strings{.method = "third", .on_unit = [] { FAIL(); }}, options);
  EXPECT_EQ(again.count, toys::Strings().Total());
  EXPECT_TRUE(again.was_already_finished);
  EXPECT_EQ(again.methods, (std::vector<std::string>{"toy", "second"}));
  EXPECT_EQ(test::Read(folder / "c"), finished);
}

// This tree would take days.
TEST(Count, StopsAtItsTimeLimit) {
  const auto result = CountSolutions(toys::Strings{.depth = 17, .on_unit = toys::Nap},
                                     {.time_limit = Seconds(0.1)});
  EXPECT_EQ(result.outcome, Outcome::kTimeLimit);
  EXPECT_EQ(result.count, std::nullopt);
}

TEST(Count, ReportsProgressWithTheTimeLeft) {
  std::stop_source source;
  const auto stop_once_under_way = [&](const CountProgress& progress) {
    if (progress.fraction_done > 0 && progress.remaining < kNoTimeLimit) source.request_stop();
  };
  const auto result =
      CountSolutions(toys::Strings{.depth = 9, .on_unit = toys::Nap},
                     {.threads = 2, .stop = source.get_token(), .progress = stop_once_under_way});
  EXPECT_EQ(result.outcome, Outcome::kCancelled);
}

TEST(Count, PassesOnExceptionsAndRefusesNonsense) {
  const toys::Strings failing{.on_unit = [] { throw std::domain_error("from the tree"); }};
  EXPECT_TRUE(Throws<std::domain_error>([&] { CountSolutions(failing, {.threads = 3}); },
                                        {"from the tree"}));
  EXPECT_TRUE(Throws<std::runtime_error>(
      [] { CountSolutions(toys::Strings{.worth = absl::Uint128Max() / 100}); }, {"128 bits"}));
  EXPECT_TRUE(Throws<std::invalid_argument>([] { CountSolutions(toys::Strings{.depth = 56}); },
                                            {"128 bits"}));
  EXPECT_TRUE(Throws<std::invalid_argument>(
      [] { CountSolutions(toys::Strings(), {.shard = {3, 2}}); }, {"no shard 3 of 2"}));
}

TEST(Count, RefusesAnotherCountsFileAndLeavesItAlone) {
  const test::TempFolder folder;
  const auto file = folder / "c";
  CountSome(100, {.checkpoint = file});
  const std::string before = test::Read(file);
  EXPECT_TRUE(Throws<std::invalid_argument>(
      [&] { CountSolutions(toys::Strings{.question = "other"}, {.checkpoint = file}); },
      {"another question"}));
  EXPECT_TRUE(Throws<std::invalid_argument>(
      [&] { CountSolutions(toys::Strings{.depth = 5}, {.checkpoint = file}); }, {"another split"}));
  EXPECT_TRUE(Throws<std::invalid_argument>(
      [&] { CountSolutions(toys::Strings(), {.checkpoint = file, .shard = {1, 2}}); },
      {"is shard 1/1"}));
  EXPECT_EQ(test::Read(file), before);
}

TEST(Count, RefusesAFileThatIsInUse) {
  const test::TempFolder folder;
  const CountOptions options{.threads = 1, .checkpoint = folder / "c"};
  const auto intrude = [&] {
    EXPECT_TRUE(
        Throws<std::runtime_error>([&] { CountSolutions(toys::Strings(), options); }, {"in use"}));
  };
  const toys::Strings tree{.depth = 1, .on_unit = intrude};
  EXPECT_EQ(CountSolutions(tree, options).count, tree.Total());
}

// Nearly all of the work is under the first choice, and only its guesses say so.
struct LopsidedStrings {
  struct Node {
    int length = 0;
    double size = 1;
  };

  static Node Root() { return {}; }
  static int Width() { return 10; }
  static int UnitDepth() { return 12; }
  static std::optional<Node> Child(const Node& node, int choice) {
    return Node{node.length + 1, node.length == 0 && choice == 0 ? 91 : node.size};
  }
  static double Guess(const Node& node) { return node.size; }
  Count CountBelow(const Node& /*node*/, const std::stop_token& /*stop*/) const {
    if (++*units > 1000) source->request_stop();
    return 1;
  }

  int* units;
  std::stop_source* source;
};

TEST(Count, KnowsItsFractionWhenThatIsTiny) {
  int units = 0;
  std::stop_source source;
  const CountResult result =
      CountSolutions(LopsidedStrings{&units, &source}, {.threads = 1, .stop = source.get_token()});
  EXPECT_NEAR(result.fraction_done / (1000 * 91 / 1e13), 1, 0.05);
}

TEST(Estimate, IsExactOnAnEvenTree) {
  const toys::Strings tree{.depth = 30, .worth = 3};
  const Estimate estimate = EstimateSolutions(tree, {.threads = 3});
  EXPECT_NEAR(estimate.count / static_cast<double>(tree.Total()), 1, 1e-9);
  EXPECT_LT(estimate.count_error / estimate.count, 1e-9);
}

// Below a unit there are as many solutions as its last digit says, which is 2 on average.
struct UnevenStrings : toys::Strings {
  static Count CountBelow(const Node& node, const std::stop_token& /*stop*/) { return node.last; }
};

TEST(Estimate, IsWithinTwoPercentWhenItHasTheTime) {
  const UnevenStrings tree{{.depth = 20, .worth = 2}};
  const Estimate estimate = EstimateSolutions(tree, {.duration = kNoTimeLimit});
  EXPECT_NEAR(estimate.count / static_cast<double>(tree.Total()), 1, 0.02);
  EXPECT_NEAR(estimate.count_error / estimate.count, 0.01, 0.001);
}

struct EndlessUnits : toys::Strings {
  static Count CountBelow(const Node& /*node*/, const std::stop_token& stop) {
    while (!stop.stop_requested()) std::this_thread::yield();
    return 0;
  }
};

TEST(Estimate, StopsASampleAtTheTimeLimit) {
  EXPECT_EQ(EstimateSolutions(EndlessUnits(), {.time_limit = Seconds(0.05)}).outcome,
            Outcome::kTimeLimit);
}

}  // namespace
}  // namespace fanout
