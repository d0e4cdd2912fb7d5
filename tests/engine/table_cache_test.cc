// Tables that are kept between runs.
#include "fanout/table_cache.h"

#include <algorithm>
#include <thread>

#include <gtest/gtest.h>

#include "fanout/distance_table.h"
#include "fanout/draft_file.h"
#include "fanout/table_work.h"
#include "support/helpers.h"

namespace fanout {
namespace {

class Cache : public ::testing::Test {
 protected:
  void Save(const std::string& rules, const std::string& table) {
    TableWork work({.threads = 2});
    cache_.Save(rules, std::as_bytes(std::span(table)), work);
  }

  // Empty if it cannot.
  std::string Load(const std::string& rules, size_t bytes) {
    TableWork work({.threads = 2});
    std::string table(bytes, ' ');
    return cache_.Load(rules, std::as_writable_bytes(std::span(table)), work) ? table : "";
  }

  std::filesystem::path OnlyFile() const {
    return *std::filesystem::directory_iterator(cache_.folder);
  }

  test::TempFolder home_;
  TableCache cache_{home_ / "new/cache"};
};

TEST_F(Cache, GivesATableBackOnlyForItsOwnRules) {
  std::string table((9 << 20) + 5, 'a');
  table[5 << 20] = table.back() = 'b';
  Save("one", table);
  EXPECT_TRUE(Load("one", table.size()) == table);
  EXPECT_EQ(Load("one", 100), "");
  EXPECT_EQ(Load("two", table.size()), "");
  EXPECT_EQ(std::filesystem::status(cache_.folder).permissions(),
            std::filesystem::perms::owner_all);

  // As if the two had the same hash.
  const std::string file = test::Read(OnlyFile());
  std::filesystem::remove(OnlyFile());
  Save("two", table);
  test::Write(OnlyFile(), file);
  EXPECT_EQ(Load("two", table.size()), "");
}

TEST_F(Cache, NoticesAnyDamageAndMendsIt) {
  Save("rules", "table");
  const std::string whole = test::Read(OnlyFile());
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 4;
    for (const std::string& damaged : {changed, whole.substr(0, at)}) {
      test::Write(OnlyFile(), damaged);
      EXPECT_EQ(Load("rules", 5), "") << at;
    }
  }
  Save("rules", "table");
  EXPECT_EQ(Load("rules", 5), "table");
}

TEST_F(Cache, DropsTheLeastRecentlyUsedAndNothingOfTheUsers) {
  const std::string table(1000, 't');
  cache_.most_bytes = 2500;
  test::Write(cache_.folder / "notes.txt", table + table + table);
  test::Write(cache_.folder / "crashed.fanout-cache.fanout-draft", "x");
  Save("used", table);
  Save("unused", table);
  for (const auto& file : std::filesystem::directory_iterator(cache_.folder))
    last_write_time(file, file.last_write_time() - std::chrono::hours(1));
  EXPECT_EQ(Load("used", 1000), table);
  Save("new", table);
  Save("too large", table + table + table);
  EXPECT_EQ(std::tuple(cache_.Has("used"), cache_.Has("unused"), cache_.Has("new"),
                       cache_.Has("too large")),
            std::tuple(true, false, true, false));
  EXPECT_EQ(cache_.usage().tables, 2);
  EXPECT_LE(cache_.usage().bytes, cache_.most_bytes);
  EXPECT_TRUE(exists(cache_.folder / "notes.txt"));
  EXPECT_FALSE(exists(cache_.folder / "crashed.fanout-cache.fanout-draft"));
}

TEST_F(Cache, AFolderThatCannotBeUsedIsNoError) {
  test::Write(home_ / "new", "a file");
  Save("rules", "table");
  EXPECT_EQ(Load("rules", 5), "");
  EXPECT_EQ(cache_.usage().tables, 0);
}

TEST_F(Cache, LeavesADraftToItsWriterAndNoneAfterAStop) {
  Save("rules", "table");
  const std::filesystem::path path = OnlyFile();
  std::filesystem::remove(path);
  {
    const DraftFile other(path);
    Save("rules", "table");
    EXPECT_EQ(OnlyFile().extension(), ".fanout-draft");
  }
  TableWork stopped({.time_limit = Seconds(0)});
  EXPECT_THROW(cache_.Save("rules", std::as_bytes(std::span("table")), stopped), StoppedAtLimit);
  EXPECT_TRUE(is_empty(cache_.folder));
}

// Its locks belong to open files, so threads meet as processes do.
TEST_F(Cache, ReadersSeeAWholeTableOrNone) {
  const std::string table(100'000, 't');
  const auto work = [&] {
    for (int round = 0; round < 100; ++round) {
      Save("rules", table);
      const std::string found = Load("rules", table.size());
      EXPECT_TRUE(found.empty() || found == table);
    }
  };
  const std::jthread other(work);
  work();
}

struct CountedRing {
  using State = uint32_t;
  static constexpr bool kReversible = true;

  void Successors(State state, auto&& visit) const {
    ++*moves;
    visit((state + 1) % size);
    visit((state + size - 1) % size);
  }
  uint64_t RankCount() const { return size; }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  uint32_t size;
  int* moves;
};

TEST_F(Cache, HoldsWholeDistanceTablesOfAByteEach) {
  const auto was_built = [&](uint32_t size, int max_depth, int bound) {
    int moves = 0;
    const auto built = BuildDistanceTable(CountedRing{size, &moves}, 0U,
                                          {.max_depth = max_depth, .threads = 1, .cache = cache_},
                                          "ring " + std::to_string(size));
    EXPECT_EQ(built.table.value().Bound(size / 2), bound);
    return moves > 0;
  };
  EXPECT_TRUE(was_built(100, 9, 10));
  EXPECT_TRUE(was_built(100, kNoDepthLimit, 50));
  EXPECT_FALSE(was_built(100, kNoDepthLimit, 50));
  std::string damaged = test::Read(OnlyFile());
  std::ranges::fill(std::span(damaged).last(60), '\1');
  test::Write(OnlyFile(), damaged);
  EXPECT_TRUE(was_built(100, kNoDepthLimit, 50));
  EXPECT_TRUE(was_built(600, kNoDepthLimit, 300));
  EXPECT_TRUE(was_built(600, kNoDepthLimit, 300));
}

}  // namespace
}  // namespace fanout
