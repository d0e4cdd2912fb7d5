// RTG's solver, against the reference and against known answers.
#include "reference/rtg.h"

#include <map>
#include <set>

#include <gtest/gtest.h>

#include "rtg/rules.h"
#include "support/helpers.h"

namespace fanout::rtg {
namespace {

constexpr int kNone = -1;

// Also replays the path under the rules.
int Fewest(const Facility& facility, const SearchOptions& options = {},
           const std::string& encoding = "") {
  const Solution solution = Solve(facility, options, encoding);
  EXPECT_EQ(solution.outcome, solution.moves ? Outcome::kFound : Outcome::kExhausted);
  if (!solution.moves) return kNone;
  EXPECT_EQ(std::ssize(solution.path), *solution.moves + 1);
  EXPECT_TRUE(reference::SolvesRtg(solution.path, facility)) << ToDigits(facility.start);
  return *solution.moves;
}

void ForEachLayout(Layout& layout, size_t pairs, int floors, const std::function<void()>& visit) {
  if (layout.pairs.size() == pairs) {
    for (layout.elevator = 1; layout.elevator <= floors; ++layout.elevator) visit();
    return;
  }
  for (int both = 0; both < floors * floors; ++both) {
    const Pair pair{1 + (both / floors), 1 + (both % floors)};
    if (!layout.pairs.empty() && pair < layout.pairs.back()) continue;
    layout.pairs.push_back(pair);
    ForEachLayout(layout, pairs, floors, visit);
    layout.pairs.pop_back();
  }
}

// The default method on every start, and the other methods in turn.
void ExpectEveryStartRight(size_t pairs, int floors, int capacity) {
  Facility facility{{1, std::vector<Pair>(pairs)}, floors, capacity};
  const auto distances = reference::RtgDistances(facility);
  const std::vector<std::string> encodings = Encodings();
  size_t start = 0;
  size_t turn = 0;
  facility.start.pairs.clear();
  ForEachLayout(facility.start, pairs, floors, [&] {
    if (start++ % test::kSweepStep != 0) return;
    const auto known = distances.find(facility.start);
    const int expected = known == distances.end() ? kNone : known->second;
    ASSERT_EQ(Fewest(facility), expected) << ToDigits(facility.start);
    if (!reference::IsSafe(facility.start)) return;
    ++turn;
    const SearchOptions options{
        .algorithm = turn % 3 == 0 ? Algorithm::kBfs : Algorithm::kBidirectional,
        .use_bound = turn % 5 != 0};
    if (pairs == 4 && turn % 7 != 0) return;
    ASSERT_EQ(Fewest(facility, options, encodings[turn % encodings.size()]), expected)
        << ToDigits(facility.start);
  });
}

TEST(Rtg, SolvesEveryStartUpToFourPairs) {
  for (size_t pairs = 0; pairs <= 4; ++pairs) ExpectEveryStartRight(pairs, 4, 2);
}

TEST(Rtg, SolvesEveryStartInOtherBuildings) {
  for (const int capacity : {1, 3, 4, 8}) ExpectEveryStartRight(3, 4, capacity);
  for (const int floors : {2, 3, 5}) ExpectEveryStartRight(3, floors, 2);
  ExpectEveryStartRight(5, 3, 3);
  ExpectEveryStartRight(5, 2, 7);
  ExpectEveryStartRight(2, 6, 2);
  ExpectEveryStartRight(1, 9, 2);
}

// Layer by layer, with no use of symmetry.
uint64_t CountShortestSolutions(const Facility& facility, int moves) {
  std::map<Layout, uint64_t> ways{{facility.start, 1}};
  for (int move = 0; move < moves; ++move) {
    for (const auto& [layout, count] : std::exchange(ways, {})) {
      const std::vector<Layout> with_repeats = reference::MovesFrom(layout, facility);
      for (const Layout& next : std::set(with_repeats.begin(), with_repeats.end()))
        ways[next] += count;
    }
  }
  return ways[reference::AllOnTop(facility)];
}

TEST(Rtg, CountsAndListsSolutionsWithTheElementsToldApart) {
  for (const auto& [state, capacity] : {std::pair("21,31", 2), {"11,11,11", 2}, {"11,23,23", 3}}) {
    Facility facility = Parse(state).facility;
    facility.capacity = capacity;
    const int moves = Fewest(facility, {.algorithm = Algorithm::kAStar});
    const uint64_t count = CountShortestSolutions(facility, moves);
    for (const std::string encoding : {"", "digits", "items"}) {
      std::set<std::vector<Trip>> listed;
      const auto keep = [&](const Solution& found) {
        EXPECT_TRUE(reference::SolvesRtg(found.path, facility));
        return listed.insert(found.trips).second && listed.size() < 500;
      };
      EXPECT_EQ(ListSolutions(facility, keep, {}, encoding).paths, std::to_string(count));
      EXPECT_EQ(listed.size(), std::min<uint64_t>(count, 500));
    }
  }
}

TEST(Rtg, SolvesBothPartsOfTheRealLayouts) {
  const std::vector<std::tuple<const char*, int, int>> rows{{"11,23,23,23,23", 33, 57},
                                                            {"11,11,22,22,23", 37, 61},
                                                            {"11,11,11,12,12", 47, 71},
                                                            {"11,12,12,33,33", 31, 55},
                                                            {"21,31", 11, kNone},
                                                            {"12", 3, 25},
                                                            {"14,14", 3, 29}};
  for (const auto& [state, part_one, part_two] : rows) {
    const Facility facility = Parse(state).facility;
    for (const std::string& encoding : Encodings()) {
      EXPECT_EQ(Fewest(facility, {}, encoding), part_one) << state << encoding;
    }
    EXPECT_EQ(Fewest(WithExtraPairs(facility, 2)), part_two) << state;
  }
}

TEST(Rtg, IsRightWhereThePopularShortcutsAreWrong) {
  const std::vector<std::pair<const char*, int>> rows{
      {"11,24,33,33", 19}, {"11,14,14,14", 29}, {"14,33,33,33", 21}, {"11,34,34,34,34", 29},
      {"11,23,23,23", 25}, {"11,12", 13},       {"11,14,14", 17},    {"11,32", kNone}};
  for (const auto& [state, moves] : rows) {
    const Facility facility = Parse(state).facility;
    EXPECT_EQ(Fewest(facility), moves) << state;
    EXPECT_FALSE(Solve(facility).unsafe_start);
  }
  EXPECT_TRUE(Solve(Parse("11,21").facility).unsafe_start);
}

TEST(Rtg, HoldsManyPairsNearTheGoal) {
  // Two pairs one floor from the top: with help from above, that takes five moves.
  for (const auto& [pairs, floors] :
       {std::pair(7, 4), {8, 4}, {63, 4}, {100, 4}, {1000, 4}, {15, 9}, {20, 9}, {31, 9}}) {
    Facility facility{{floors - 1, std::vector(static_cast<size_t>(pairs), Pair{floors, floors})},
                      floors};
    facility.start.pairs.front() = facility.start.pairs.back() = {floors - 1, floors - 1};
    EXPECT_EQ(Fewest(facility), 5) << pairs << " on " << floors;
  }
}

TEST(Rtg, FindsTheSamePathAtAnyThreadCount) {
  const Facility facility = WithExtraPairs(Parse("11,23,23,23,23").facility, 8);
  const Solution serial = Solve(facility, {.use_bound = false, .threads = 1});
  EXPECT_GT(serial.states, 1 << 16) << "too small to spread out";
  EXPECT_EQ(Solve(facility, {.use_bound = false, .threads = 3}).path, serial.path);
  EXPECT_EQ(Fewest(facility), serial.moves);
}

TEST(Rtg, RefusesWhatItCannotHold) {
  const auto refuses = [](const Facility& facility, const char* encoding, const std::string& why) {
    return test::Throws<std::invalid_argument>([&] { Solve(facility, {}, encoding); }, {why});
  };
  EXPECT_TRUE(refuses(WithExtraPairs({}, 16), "items", "items encoding holds at most 15 pairs"));
  EXPECT_TRUE(refuses(WithExtraPairs({.floors = 9}, 32), "", "at most 31 pairs on 9 floors"));
  EXPECT_TRUE(refuses({}, "morse", "no encoding"));
  EXPECT_TRUE(refuses({.capacity = 0}, "", "capacity"));
  EXPECT_TRUE(refuses({.start = {1, {{1, 5}}}}, "", "microchip's floor"));
}

}  // namespace
}  // namespace fanout::rtg
