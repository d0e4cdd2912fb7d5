// RTG's stronger bounds, against plain search; and the sizes that they bring within reach.
#include <algorithm>
#include <random>
#include <stop_token>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <gtest/gtest.h>

#include "fanout/puzzle.h"
#include "reference/rtg.h"
#include "rtg/guide/a_star.h"
#include "rtg/guide/guided_counts.h"
#include "support/helpers.h"

namespace fanout::rtg::internal {
namespace {

using WideCounts = Counts<WideWord<8>>;
constexpr bool kIsSampled = test::kSweepStep > 1;

// A breadth-first search from the goal finds the distance of every state that has one.
template <typename Word>
void ExpectBoundNeverTooHigh(int pairs, int floors, int capacity) {
  const Facility facility = WithExtraPairs({.floors = floors, .capacity = capacity}, pairs);
  const Counts<Word> plain(facility);
  const GuidedCounts guided(plain, facility,
                            CappedTable::Serves(facility) ? &CappedTable::For(floors) : nullptr);
  absl::flat_hash_map<Word, int> distances{{guided.goal(), 0}};
  std::vector<Word> queue{guided.goal()};
  size_t stronger = 0;
  for (size_t head = 0; head < queue.size(); ++head) {
    const Word state = queue[head];
    const int distance = distances[state];
    ASSERT_LE(guided.GoalBound(state), distance) << pairs << " on " << floors << ", " << capacity;
    stronger += size_t{guided.GoalBound(state) > plain.LowerBound(state, guided.goal())};
    plain.Successors(state, [&](const Word& next, uint64_t /*label*/) {
      if (distances.emplace(next, distance + 1).second) queue.push_back(next);
    });
  }
  if (capacity > 1 && pairs > capacity + 1) {
    EXPECT_GT(stronger, 0) << pairs << " on " << floors << ", " << capacity;
  }
}

TEST(RtgBound, IsNeverTooHighWithTheTable) {
  for (const int pairs : {3, 4, 5, 6, 7, kIsSampled ? 8 : 15}) {
    ExpectBoundNeverTooHigh<absl::uint128>(pairs, 4, 2);
  }
  for (const int pairs : {3, 5, kIsSampled ? 12 : 40}) {
    ExpectBoundNeverTooHigh<absl::uint128>(pairs, 3, 2);
    ExpectBoundNeverTooHigh<absl::uint128>(pairs, 2, 2);
  }
}

TEST(RtgBound, IsNeverTooHighInOtherBuildings) {
  for (int capacity = 1; capacity <= kMaxCapacity; ++capacity) {
    for (const int floors : {2, 3})
      ExpectBoundNeverTooHigh<absl::uint128>(capacity + 2, floors, capacity);
  }
  for (int capacity = 1; capacity <= (kIsSampled ? 2 : 4); ++capacity) {
    ExpectBoundNeverTooHigh<absl::uint128>(capacity + 3, 4, capacity);
    ExpectBoundNeverTooHigh<absl::uint128>(capacity + 2, 5, capacity);
  }
  ExpectBoundNeverTooHigh<WideWord<8>>(kIsSampled ? 2 : 4, 7, 2);
}

// Some kinds of pair are common in it, some rare and some absent.
Facility RandomSafeStart(int pairs, int floors, std::mt19937& random) {
  const auto irradiated = 1 + (random() % ((1U << floors) - 1));
  const auto has_generators = [&](int floor) { return ((irradiated >> (floor - 1)) & 1) != 0; };
  std::vector<Pair> bag;
  for (int kind = 0; kind < floors * floors; ++kind) {
    const Pair pair{1 + (kind / floors), 1 + (kind % floors)};
    if (!has_generators(pair.generator) ||
        (pair.chip != pair.generator && has_generators(pair.chip)))
      continue;
    bag.insert(bag.end(), size_t{1} << (random() % 6), pair);
  }
  Facility facility{{1 + static_cast<int>(random() % static_cast<unsigned>(floors))}, floors};
  while (std::ssize(facility.start.pairs) < pairs)
    facility.start.pairs.push_back(bag[random() % bag.size()]);
  return facility;
}

// No search can tell the distances here. But a bound that is 0 at the goal, and that no move lowers
// by more than one, is never too high.
TEST(RtgBound, FallsByAtMostOneInAMoveWithAnyNumberOfPairs) {
  std::mt19937 random(1);
  for (size_t start = 0; start < 3000 / test::kSweepStep; ++start) {
    const int floors = std::min(2 + static_cast<int>(start % 5), 4);
    const Facility facility = RandomSafeStart(start % 2 == 0 ? 40 : 1000, floors, random);
    const WideCounts counts(facility);
    const auto bound = [&](const WideCounts::State& state) -> int64_t {
      CappedTable::PairCounts pairs{};
      for (int kind = 0; kind < floors * floors; ++kind) {
        pairs[CappedTable::Kind(kind / floors, kind % floors)] =
            counts.Pairs(state, kind / floors, kind % floors);
      }
      return CappedTable::For(floors).Bound(counts.Elevator(state), pairs);
    };
    ASSERT_EQ(bound(counts.Encode(GoalOf(facility))), 0);
    std::vector<WideCounts::State> choices{counts.Encode(facility.start)};
    for (int step = 0; step < 20 && !choices.empty(); ++step) {
      const WideCounts::State state = choices[random() % choices.size()];
      choices.clear();
      counts.Successors(state,
                        [&](const auto& next, uint64_t /*label*/) { choices.push_back(next); });
      for (const auto& next : choices) ASSERT_LE(std::abs(bound(state) - bound(next)), 1);
    }
  }
}

TEST(RtgGuide, BothSearchesAgreeWithPlainSearch) {
  std::mt19937 random(2);
  for (size_t start = 0; start < 140 / test::kSweepStep; ++start) {
    const int floors = std::min(3 + static_cast<int>(start % 4), start % 8 == 3 ? 5 : 4);
    Facility facility =
        RandomSafeStart(3 + static_cast<int>(start % (floors > 4 ? 3 : 9)), floors, random);
    if (start % 5 == 0) facility.capacity = 3;
    const Solution plain = Solve(facility, {.algorithm = Algorithm::kBfs, .use_bound = false});
    const Attempt quick = TryQuickSearch(facility, {});
    ASSERT_TRUE(quick.is_settled);
    for (const Solution& guided : {quick.solution, SearchInEngine(facility, {})}) {
      ASSERT_EQ(guided.outcome, plain.outcome) << ToDigits(facility.start);
      ASSERT_EQ(guided.moves, plain.moves) << ToDigits(facility.start);
    }
  }
}

TEST(RtgGuide, TheTableSettlesLargeStartsWithFewWrongSteps) {
  std::mt19937 random(3);
  int solved = 0;
  for (size_t start = 0; start < 210 / test::kSweepStep; ++start) {
    const Facility facility = RandomSafeStart(100, 4, random);
    const Solution solution = SearchInEngine(facility, {});
    ASSERT_LT(solution.states, 20'000) << ToDigits(facility.start);
    if (!solution.moves || ++solved % 16 != 1) continue;
    std::vector<Layout> path{facility.start};
    for (const Trip& trip : solution.trips) MakeTrip(trip, path.emplace_back(Layout(path.back())));
    EXPECT_TRUE(reference::SolvesRtg(path, facility)) << ToDigits(facility.start);
  }
  EXPECT_GT(solved, 10);
}

// Breadth-first search takes a minute to give these answers.
TEST(RtgGuide, SolvesARealLayoutWithManyPairsTheSameAtAnyThreadCount) {
  const Facility five_pairs = Parse("11,23,23,23,23").facility;
  EXPECT_EQ(Solve(WithExtraPairs(five_pairs, 35)).moves, 453);
  const Solution serial = Solve(WithExtraPairs(five_pairs, 55), {.threads = 1});
  EXPECT_EQ(serial.moves, 693);
  EXPECT_GT(serial.states_in_all_passes, serial.states) << "the quick search has settled it";
  EXPECT_EQ(Solve(WithExtraPairs(five_pairs, 55), {.threads = 3}).path, serial.path);
}

TEST(RtgGuide, HonoursLimitsOnASmallQuestion) {
  const Facility facility = Parse("11,23,23,23,23").facility;
  std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(Solve(facility, {.stop = stop.get_token()}).outcome, Outcome::kCancelled);
  EXPECT_EQ(Solve(facility, {.time_limit = Seconds(0)}).outcome, Outcome::kTimeLimit);
  const Solution shallow = Solve(facility, {.max_depth = 32});
  EXPECT_EQ(shallow.outcome, Outcome::kDepthLimit);
  EXPECT_EQ(shallow.moves_at_least, 33);
}

}  // namespace
}  // namespace fanout::rtg::internal
