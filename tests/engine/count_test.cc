// The backtracking driver: counts, shards, checkpoints, merges and estimates.
#include "fanout/count.h"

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
                1e-9);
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

TEST(Merge, CountsEachShardOnceAndNamesWhatIsLacking) {
  const test::TempFolder folder;
  const auto file = [&](uint32_t index) { return folder / std::to_string(index); };
  const toys::Strings tree;
  CountSolutions(tree, {.checkpoint = file(1), .shard = {1, 3}});
  CountSome(10, {.checkpoint = file(2), .shard = {2, 3}});
  EXPECT_TRUE(Throws<std::runtime_error>([&] { MergeCheckpoints({file(1), file(2), file(1)}); },
                                         {"2/3 is unfinished", "3/3 is missing"}));

  std::filesystem::copy(file(2), file(4));
  for (const uint32_t index : {2U, 3U}) {
    CountSolutions(tree, {.checkpoint = file(index), .shard = {index, 3}});
  }
  EXPECT_EQ(MergeCheckpoints({file(4), file(3), file(1), file(2), file(1)}).count, tree.Total());

  CountSolutions(toys::Strings{.worth = 1}, {.checkpoint = file(5), .shard = {1, 3}});
  CountSolutions(tree, {.checkpoint = file(6), .shard = {1, 2}});
  for (const uint32_t odd_one : {5U, 6U}) {
    EXPECT_TRUE(Throws<std::runtime_error>(
        [&] { MergeCheckpoints({file(1), file(2), file(3), file(odd_one)}); }, {"in conflict"}));
  }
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
  const Estimate estimate =
      internal::RunEstimate(TreeAdapter<decltype(tree)>(tree), {}, kNoTimeLimit);
  EXPECT_NEAR(estimate.count / static_cast<double>(tree.Total()), 1, 0.02);
  EXPECT_NEAR(estimate.count_error / estimate.count, 0.01, 0.001);
}

}  // namespace
}  // namespace fanout
