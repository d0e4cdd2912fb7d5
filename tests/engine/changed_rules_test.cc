// What was saved for one puzzle is never used for another that differs in a single move.
#include <atomic>
#include <map>

#include <gtest/gtest.h>

#include "fanout/distance_table.h"
#include "support/helpers.h"

namespace fanout {
namespace {

using ShortCut = std::pair<uint32_t, uint32_t>;

// A move flips one switch, or takes a short cut either way. `ShortCuts` gives those.
template <typename ShortCuts>
struct Switches {
  using State = uint32_t;
  static constexpr bool kReversible = true;

  void Successors(State state, auto&& visit) const {
    for (int at = 0; at < count; ++at) visit(state ^ (1U << at));
    for (const auto& [from, to] : short_cuts)
      visit(from ^ to ^ state, state == from || state == to);
  }

  uint64_t RankCount() const { return uint64_t{1} << count; }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  int count;
  ShortCuts short_cuts{};
  mutable int calls = 0;
};

using OpenSwitches = Switches<std::vector<ShortCut>>;

class HiddenShortCuts {
 public:
  explicit HiddenShortCuts(std::vector<ShortCut> all) : all_(std::move(all)) {}
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

 private:
  std::vector<ShortCut> all_;
};

Switches<HiddenShortCuts> HiddenSwitches(int count, std::vector<ShortCut> short_cuts = {}) {
  return {count, HiddenShortCuts(std::move(short_cuts))};
}

::testing::AssertionResult IsRefused(const auto& puzzle, const SearchOptions& options,
                                     const std::string& why) {
  return test::Throws<std::invalid_argument>([&] { ShortestPath(puzzle, 0, 0xffff, options); },
                                             {why});
}

TEST(ChangedRules, AFolderIsTiedToThePuzzlesDataWhateverItsName) {
  for (const char* name : {"", "switches"}) {
    const test::TempFolder folder;
    const SearchOptions options{
        .max_depth = 4, .checkpoint = folder / "c", .checkpoint_name = name};
    ShortestPath(OpenSwitches{30, {{1U << 29, 0xffffff}}}, 0, 0xffff, options);
    EXPECT_TRUE(IsRefused(OpenSwitches{30, {{1U << 29, 0xffffff}, {0xfff000, 0xff0fff}}}, options,
                          "data or moves differ"));
    const OpenSwitches same{.count = 30, .short_cuts = {{1U << 29, 0xffffff}}, .calls = 5};
    EXPECT_GT(ShortestPath(same, 0, 0xffff, options).cost.resumed_states, 0);
  }
}

TEST(ChangedRules, ASmallPuzzleIsComparedByEveryMove) {
  const test::TempFolder folder;
  const SearchOptions options{.checkpoint = folder / "c"};
  EXPECT_EQ(ShortestPath(HiddenSwitches(16), 0, 0xffff, options).moves, 16);
  const auto changed = HiddenSwitches(16, {{0x1f00, 0xe0ff}});
  EXPECT_EQ(ShortestPath(changed, 0, 0xffff).moves, 11);
  EXPECT_TRUE(IsRefused(changed, options, "another search"));
}

TEST(ChangedRules, ALargePuzzleThatHidesItsDataMustSayWhatItIs) {
  const test::TempFolder folder;
  SearchOptions options{.max_depth = 4, .checkpoint = folder / "c"};
  EXPECT_TRUE(IsRefused(HiddenSwitches(30), options, "checkpoint_data"));
  EXPECT_FALSE(std::filesystem::exists(folder / "c"));
  options.checkpoint_data = "no short cut";
  EXPECT_EQ(ShortestPath(HiddenSwitches(30), 0, 0xffff, options).outcome, Outcome::kDepthLimit);
  options.checkpoint_data = "one short cut";
  EXPECT_TRUE(IsRefused(HiddenSwitches(30), options, "data or moves differ"));
}

// Nothing if some of it cannot be read.
std::optional<std::string> DataOf(const auto& puzzle) {
  std::string data;
  const auto take = [&](internal::Run bytes) {
    data.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  return internal::VisitData(puzzle, take) ? std::optional(data) : std::nullopt;
}

TEST(ChangedRules, DataIsReadFieldByField) {
  struct Padded {
    char letter;
    int16_t number;
  };
  EXPECT_EQ(DataOf(Padded{'a', 0x6362}), "abc");
  struct WithArray {
    char cells[2][2];  // NOLINT(modernize-avoid-c-arrays)
  };
  EXPECT_EQ(DataOf(WithArray{{{'a', 'b'}, {'c', 'd'}}}), "abcd");
  struct Derived : WithArray {
    char more;
  };
  EXPECT_EQ(DataOf(Derived{{{{'a', 'b'}, {'c', 'd'}}}, 'e'}), "abcde");
  struct Maze {
    std::vector<std::string> rows;
    std::map<int, double> tolls;
    const Padded& shared;
  };
  const Padded shared{};
  EXPECT_NE(DataOf(Maze{{"ab", "c"}, {}, shared}), DataOf(Maze{{"a", "bc"}, {}, shared}));
  EXPECT_NE(DataOf(Maze{{}, {{1, 2}}, shared}), DataOf(Maze{{}, {{1, 3}}, shared}));
  struct WithPointer {
    const Padded* shared;
  };
  EXPECT_EQ(DataOf(WithPointer{&shared}), std::nullopt);
  struct WithUnion {
    std::string name;
    union {
      int whole;
      float part;
    };
  };
  EXPECT_EQ(DataOf(WithUnion{}), std::nullopt);
  using Parts = std::tuple<char, std::optional<char>, std::optional<char>>;
  EXPECT_EQ(DataOf(Parts('a', 'b', std::nullopt)), std::string("a\1b\0", 4));
}

TEST(ChangedRules, OddFieldsAreLeftOutOrUnreadableButCompile) {
  struct WithCounters {
    char letter;
    mutable std::atomic<int> calls;
    volatile int flag;
  };
  EXPECT_EQ(DataOf(WithCounters{'a', 0, 0}), "a");
  struct WithBits {
    mutable unsigned calls : 3;
    unsigned size : 4;
  };
  EXPECT_EQ(DataOf(WithBits{}), std::nullopt);
  struct WithBase : std::optional<int> {
    int size;
  };
  EXPECT_EQ(DataOf(WithBase{}), std::nullopt);
}

// It has so many ranks that a sample of them misses the few that have moves.
struct SparseLine {
  using State = uint32_t;
  using MoveLabel = int;
  struct Move {
    State from;
    State to;
    int cost;
  };

  void Successors(State at, auto&& visit) const {
    for (const Move& move : moves) visit(move.to, move.cost, move.from == at);
  }
  void Predecessors(State at, auto&& visit) const {
    for (const Move& move : moves) visit(move.from, move.cost, move.to == at);
  }
  static int MoveCost(int cost) { return cost; }

  static uint64_t RankCount() { return uint64_t{1} << 25; }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  std::vector<Move> moves;
};

TEST(ChangedRules, ATableIsCheckedAgainstEveryMove) {
  const test::TempFolder folder;
  const SparseLine line{{{1, 0, 2}, {2, 1, 3}, {2, 3, 0}, {3, 2, 0}}};
  if (const auto table = BuildDistanceTable(line, 0).table) table->Save(folder / "t", "");
  EXPECT_TRUE(LoadDistanceTable(line, 0, folder / "t", "").table);
  for (const SparseLine& changed : {
           SparseLine{{{1, 0, 2}, {2, 1, 3}, {2, 3, 0}, {3, 2, 0}, {3, 0, 4}}},  // A short cut.
           SparseLine{{{1, 0, 2}, {2, 1, 3}, {2, 3, 0}, {3, 2, 0}, {4, 3, 1}}},  // A new state.
           SparseLine{{{1, 0, 2}, {2, 1, 4}, {2, 3, 0}, {3, 2, 0}}},  // A free circle, further off.
       }) {
    EXPECT_TRUE(test::Throws<std::invalid_argument>(
        [&] { LoadDistanceTable(changed, 0, folder / "t", ""); }, {"the moves differ"}));
  }
}

}  // namespace
}  // namespace fanout
