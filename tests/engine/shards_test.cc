// What is done with the checkpoints of shards: merging, cutting finer, status and verifying.
#include <gtest/gtest.h>

#include "counting/checkpoint/checkpoint_file.h"
#include "fanout/count.h"
#include "fanout/saved_count.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

namespace fs = std::filesystem;
using test::Throws;

class Shards : public testing::Test {
 protected:
  fs::path NewFile() { return folder_ / std::to_string(++files_); }

  // Counts about so many of the shard's units, or all of them.
  fs::path Work(Shard shard, const fs::path& from = {}, int units = INT32_MAX) {
    const fs::path file = NewFile();
    last_ = toys::CountSome(units,
                            {.threads = 1, .checkpoint = file, .shard = shard, .cut_from = from});
    return file;
  }

  static testing::AssertionResult Lack(const std::vector<fs::path>& files,
                                       const std::vector<std::string>& parts) {
    return Throws<std::runtime_error>([&] { MergeCheckpoints(files); }, parts);
  }

  static std::unique_ptr<AnyTree> Tree(const TreeLabel& label) {
    return std::make_unique<TreeAdapter<toys::Strings>>(
        toys::Strings{.method = "not " + label.method});
  }

  test::TempFolder folder_;
  int files_ = 0;
  CountResult last_;
  Count total_ = toys::Strings().Total();
};

TEST_F(Shards, AMergeCountsEachOnceAndNamesWhatIsLacking) {
  const fs::path first = Work({1, 3});
  const fs::path begun = Work({2, 3}, {}, 10);
  EXPECT_TRUE(Lack({first, begun, first}, {"2/3 is unfinished", "3/3 is missing"}));
  const fs::path second = Work({2, 3});
  const fs::path third = Work({3, 3});
  const MergedCount merged = MergeCheckpoints({begun, third, first, second, first});
  EXPECT_EQ(merged.count, total_);
  ASSERT_EQ(merged.contributions.size(), 1);
  EXPECT_EQ(merged.contributions[0].method, "toy");
  EXPECT_TRUE((merged.contributions[0].shards == std::vector<Shard>{{1, 3}, {2, 3}, {3, 3}}));

  const fs::path wrong = NewFile();
  CountSolutions(toys::Strings{.worth = 1}, {.checkpoint = wrong, .shard = {1, 3}});
  EXPECT_TRUE(Lack({first, second, third, wrong}, {"1/3 is in conflict"}));
}

TEST_F(Shards, OfDifferentSizesFitTogether) {
  const fs::path half = Work({1, 2});
  const fs::path quarter = Work({2, 4});
  EXPECT_TRUE(Lack({half, quarter}, {"shard 4/4 is missing"}));
  const fs::path last = Work({4, 4});
  EXPECT_EQ(MergeCheckpoints({half, quarter, last}).count, total_);
  const fs::path third = Work({1, 3});
  EXPECT_TRUE(Lack({half, quarter, third}, {"4/4 is missing", "1/3 overlaps"}));
  const std::vector<fs::path> many{third,         half,           quarter,        Work({4, 12}),
                                   Work({8, 12}), Work({12, 24}), Work({24, 24}), last};
  EXPECT_EQ(MergeCheckpoints(many).count, total_);

  const fs::path wrong = NewFile();
  CountSolutions(toys::Strings{.worth = 1}, {.checkpoint = wrong, .shard = {2, 2}});
  EXPECT_TRUE(Lack({half, quarter, last, wrong}, {"2/2 is in conflict"}));
}

TEST_F(Shards, ManyMissingOnesTakeAFewLines) {
  std::vector<fs::path> files;
  for (uint32_t index = 2; index <= 100; index += 2) files.push_back(Work({index, 4'000'000'000}));
  const std::vector<std::string> lacking = StatusOfCheckpoints(files).lacking;
  ASSERT_EQ(lacking.size(), 4);
  EXPECT_EQ(lacking.back(), "3999999950 shards are missing in all");
}

TEST_F(Shards, CuttingFinerLosesNoWorkAndRepeatsNone) {
  const fs::path whole = Work({1, 1}, {}, 1000);
  const fs::path odd = Work({1, 2}, whole, 1000);
  const fs::path even = Work({2, 2}, whole);
  Count subtotals = last_.subtotal;
  std::vector<fs::path> files{even};
  uint64_t units = 0;
  for (const uint32_t index : {1U, 3U, 5U}) {
    EXPECT_TRUE(Lack(files, {"is missing"}));
    files.push_back(NewFile());
    const CountOptions options{
        .threads = 1, .checkpoint = files.back(), .shard = {index, 6}, .cut_from = odd};
    subtotals += CountSolutions(toys::Strings{.on_unit = [&] { ++units; }}, options).subtotal;
  }
  EXPECT_NEAR(static_cast<double>(units), ((5120 - 1000) / 2.0) - 1000, 100);
  EXPECT_EQ(subtotals, total_);
  EXPECT_EQ(MergeCheckpoints(files).count, total_);
  files.insert(files.end(), {whole, odd});
  EXPECT_EQ(MergeCheckpoints(files).count, total_);
  EXPECT_EQ(VerifyCheckpoints(files, Tree, {.sample = 1, .threads = 1}).fraction_checked, 1);
}

TEST_F(Shards, PartsThatWereCutAtDifferentMomentsAreNotAddedUp) {
  const fs::path early = Work({1, 2}, Work({1, 1}, {}, 1000));
  const fs::path late = Work({2, 2}, Work({1, 1}, {}, 2000));
  EXPECT_TRUE(Lack({early, late}, {"is missing", "not cut from the same checkpoint"}));
  EXPECT_TRUE(Lack({early, Work({2, 2})}, {"is missing", "is left out"}));
}

TEST_F(Shards, AMergeSaysWhatToCutFromAndWhatItCouldNotCompare) {
  const fs::path whole = Work({1, 1}, {}, 1000);
  const fs::path odd = Work({1, 2}, whole);
  EXPECT_TRUE(Lack({whole, odd}, {"2/2 is missing, and must be cut from " + whole.string()}));
  EXPECT_TRUE(Lack({odd}, {"the same checkpoint as " + odd.string()}));

  std::vector<fs::path> files{whole, odd, Work({2, 2}, whole), Work({2, 2})};
  const MergedCount merged = MergeCheckpoints(files);
  EXPECT_EQ(merged.count, total_);
  ASSERT_EQ(merged.left_out.size(), 1);
  EXPECT_TRUE(merged.left_out[0].starts_with(files.back().string() + " is left out"));
  files.push_back(Work({1, 2}));
  EXPECT_TRUE(MergeCheckpoints(files).left_out.empty());
}

TEST_F(Shards, OnlyAnIdleShardThatContainsTheNewOneCanBeCut) {
  const fs::path half = Work({1, 2}, {}, 10);
  EXPECT_TRUE(
      Throws<std::invalid_argument>([&] { Work({2, 4}, half); }, {"halves are 1/4 and 3/4"}));
  EXPECT_FALSE(fs::exists(folder_ / "2"));
  const auto cut = [&] { Work({1, 4}, half); };
  EXPECT_TRUE(Throws<std::runtime_error>(
      [&] {
        CountSolutions(toys::Strings{.on_unit = cut},
                       {.threads = 1, .checkpoint = half, .shard = {1, 2}});
      },
      {"in use"}));
}

TEST_F(Shards, TheStatusIsOfTheWholeCount) {
  const fs::path half = Work({1, 2}, {}, 1280);
  std::vector<fs::path> files{half, Work({2, 4}), Work({1, 4}, half), folder_ / "not begun"};
  CountStatus status = StatusOfCheckpoints(files);
  EXPECT_EQ(status.count, std::nullopt);
  EXPECT_NEAR(status.fraction_done, 0.625, 0.03);
  EXPECT_NEAR(static_cast<double>(status.subtotal) / static_cast<double>(total_), 0.625, 0.03);
  EXPECT_NEAR(status.remaining_core_time.value_or(Seconds()) / status.core_time, 0.6, 0.1);

  files.insert(files.end(), {Work({3, 4}, half), Work({4, 4})});
  status = StatusOfCheckpoints(files);
  EXPECT_EQ(status.count, total_);
  EXPECT_EQ(status.fraction_done, 1);
  EXPECT_TRUE(Throws<std::invalid_argument>([&] { StatusOfCheckpoints({folder_ / "none"}); },
                                            {"cannot open"}));
}

TEST_F(Shards, VerifyingFindsAWrongSubtotalUnderARightChecksum) {
  const fs::path file = Work({2, 2});
  const Verification sample = VerifyCheckpoints({file, file}, Tree);
  EXPECT_EQ(sample.methods, std::vector<std::string>{"not toy"});
  EXPECT_GT(sample.fraction_checked, 0);

  internal::Checkpoint checkpoint = internal::ReadCheckpoint(file);
  std::vector<internal::CountedRange> entries = checkpoint.own().finished.entries();
  ASSERT_GT(entries.size(), 1);
  EXPECT_LT(sample.fraction_checked, 1);
  internal::CountedRange& planted = entries[entries.size() / 2];
  planted.subtotal += 1;
  checkpoint.own().finished = {};
  for (const internal::CountedRange& entry : entries) checkpoint.own().finished.Add(entry);
  test::Write(file, FormatCheckpoint(checkpoint));
  const std::string units =
      "units " + ToDecimal(planted.range.begin) + " to " + ToDecimal(planted.range.end);
  EXPECT_TRUE(Throws<std::runtime_error>([&] { VerifyCheckpoints({file}, Tree, {.sample = 1}); },
                                         {file.string(), units}));
  EXPECT_EQ(VerifyCheckpoints({file}, Tree, {.time_limit = Seconds(0)}).outcome,
            Outcome::kTimeLimit);
}

}  // namespace
}  // namespace fanout
