// The checkpoint's text, and the finished ranges in it.
#include "counting/checkpoint/checkpoint.h"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "support/helpers.h"
#include "system/checked_text.h"

namespace fanout::internal {
namespace {

using test::Throws;

Checkpoint RandomCheckpoint(std::mt19937_64& random) {
  Checkpoint checkpoint{"a question", "a/1 numbering", absl::Uint128Max(), 8};
  UnitNumber at = 0;
  for (const Shard shard : {Shard{2, 5}, Shard{7, 10}}) {
    Section& section =
        checkpoint.sections.emplace_back(Section{shard, 1 / static_cast<double>(random())});
    section.efforts.resize(random() % 3, {"1.0.0", "host", "some method", random(), random()});
    while (random() % 6 != 0) {
      const UnitNumber begin = at + (random() % 2);
      at = begin + absl::MakeUint128(random() >> 8, random()) + 1;
      section.finished.Add({{begin, at}, absl::MakeUint128(random() >> 8, random())});
    }
  }
  return checkpoint;
}

TEST(Checkpoint, SurvivesARoundTrip) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 200; ++i) {
    const Checkpoint checkpoint = RandomCheckpoint(random);
    EXPECT_TRUE(ParseCheckpoint(FormatCheckpoint(checkpoint), "c") == checkpoint);
  }
}

TEST(Checkpoint, NoticesEveryFlippedBitAndEveryCut) {
  std::mt19937_64 random(2);
  const std::string text = FormatCheckpoint(RandomCheckpoint(random));
  for (size_t at = 0; at < text.size(); ++at) {
    std::string flipped = text;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
    EXPECT_TRUE(
        Throws<std::runtime_error>([&] { ParseCheckpoint(flipped, "c"); }, {"c is damaged"}))
        << at;
    if (at == 0) continue;
    EXPECT_TRUE(Throws<std::runtime_error>([&] { ParseCheckpoint(text.substr(0, at), "c"); },
                                           {"c is damaged"}))
        << at;
  }
}

TEST(Checkpoint, RefusesWhatNoRunCouldHaveWritten) {
  const std::string head =
      "fanout-checkpoint 1\nquestion q\nnumbering n\nunits 100\ndivisor 1\nshard 1/1\n";
  EXPECT_EQ(ParseCheckpoint(WithChecksum(head + "done 0 10 4\ndone 20 30 5\n"), "c")
                .own()
                .finished.subtotal(),
            9);
  for (const char* tail : {"done 0 10 4\ndone 9 30 5\n", "done 0 101 4\n", "done 5 4 1\n",
                           "done 0 1 -1\n", "done 0 1 340282366920938463463374607431768211456\n",
                           "more\n", "shard 1/2\n", "progress 0\n"}) {
    EXPECT_TRUE(Throws<std::runtime_error>([&] { ParseCheckpoint(WithChecksum(head + tail), "c"); },
                                           {"damaged"}))
        << tail;
  }
  const std::string cut =
      "fanout-checkpoint 2\nquestion q\nnumbering n\nunits 100\ndivisor 1\nshard 1/2\ndone 0 10 "
      "4\n";
  EXPECT_TRUE(ParseCheckpoint(WithChecksum(cut + "shard 3/4\ndone 10 100 5\n"), "c").IsFinished());
  for (const char* tail :
       {"shard 2/4\n", "shard 1/3\n", "shard 3/4\ndone 9 20 1\n", "shard 3/4\nprogress 2\n",
        "shard 3/4\nprogress nan\n", "shard 3/4\neffort 1.0.0 1 1 avx2\n"}) {
    EXPECT_TRUE(Throws<std::runtime_error>([&] { ParseCheckpoint(WithChecksum(cut + tail), "c"); },
                                           {"damaged"}))
        << tail;
  }
  EXPECT_TRUE(Throws<std::invalid_argument>(
      [] { ParseCheckpoint(WithChecksum("fanout-checkpoint 3\n"), "c"); }, {"newer"}));
  EXPECT_TRUE(Throws<std::invalid_argument>([] { ParseCheckpoint("my notes\n", "c"); },
                                            {"not a fanout checkpoint"}));
}

TEST(Checkpoint, UsesTheStandardCrc32) {
  EXPECT_EQ(WithChecksum("123456789"), "123456789crc32 cbf43926\n");
}

TEST(FinishedRanges, JoinsRangesInAnyOrderAndRefusesARepeat) {
  std::vector<CountedRange> entries;
  entries.reserve(50);
  for (int unit = 0; unit < 50; ++unit) entries.push_back({{unit, unit + 1}, unit, Seconds(1)});
  std::ranges::shuffle(entries, std::mt19937(3));
  FinishedRanges finished;
  for (const CountedRange& entry : entries) {
    finished.Add(entry);
    EXPECT_TRUE(Throws<std::runtime_error>([&] { finished.Add(entry); }, {"twice"}));
  }
  finished.Join(Seconds(10));
  EXPECT_EQ(finished.entries().size(), 5);
  finished.Join();
  EXPECT_TRUE((finished.entries() == std::vector{CountedRange{{0, 50}, 1225}}));
}

}  // namespace
}  // namespace fanout::internal
