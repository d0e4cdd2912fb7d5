// Every way for a search to end early.
#include <atomic>
#include <bit>
#include <mutex>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "support/helpers.h"
#include "support/toys.h"
#include "system/machine.h"

namespace fanout {
namespace {

class Limits : public testing::TestWithParam<Store> {};

INSTANTIATE_TEST_SUITE_P(EveryStore, Limits,
                         testing::Values(Store::kHash, Store::kFrontier, Store::kBits));

// Layer 6 of this cube has 74,613 states, and is expanded in parallel.
constexpr int kDimensions = 22;
std::vector<uint64_t> LayersToDepth6() { return {1, 22, 231, 1540, 7315, 26334, 74613}; }

TEST_P(Limits, TheStopTokenEndsASearchInsideALevel) {
  std::stop_source source;
  std::atomic<int> expanded = 0;
  const auto stop_in_layer_6 = [&](uint64_t state) {
    if (std::popcount(state) == 6 && ++expanded == 100) source.request_stop();
  };
  const auto table = Explore(toys::Cube{kDimensions, stop_in_layer_6}, 0,
                             {.store = GetParam(), .threads = 3, .stop = source.get_token()});
  EXPECT_EQ(table.outcome, Outcome::kCancelled);
  EXPECT_EQ(table.layers, LayersToDepth6());
  EXPECT_LT(expanded, 74613 / 2);
}

TEST_P(Limits, AnExceptionFromThePuzzleReachesTheCaller) {
  for (const uint64_t poisoned : {0b1U, 0b111111U}) {
    const auto fail = [&](uint64_t state) {
      if (state == poisoned) throw std::domain_error("from the puzzle");
    };
    EXPECT_TRUE(test::Throws<std::domain_error>(
        [&] { Explore(toys::Cube{kDimensions, fail}, 0, {.store = GetParam(), .threads = 3}); },
        {"from the puzzle"}));
  }
}

// Expanding layer 3 takes many times the limit. A machine that is too slow to get that far, or to
// run a second thread by then, tries again with a longer one.
TEST_P(Limits, TimeRunsOutInAParallelLevelAndProgressIsReported) {
  for (Seconds limit(0.3); limit < Seconds(100); limit *= 2) {
    std::mutex mutex;
    std::set<std::thread::id> threads;
    const auto dawdle_in_layer_3 = [&](uint64_t state) {
      if (std::popcount(state) != 3) return;
      std::this_thread::sleep_for(limit / 50);
      const std::scoped_lock lock(mutex);
      threads.insert(std::this_thread::get_id());
    };
    SearchProgress last;
    const SearchOptions options{
        .store = GetParam(),
        .threads = 3,
        .time_limit = limit,
        .progress = [&](const SearchProgress& progress) { last = progress; }};
    const toys::Cube cube{kDimensions, dawdle_in_layer_3};
    const std::vector<uint64_t> start{0};
    const auto table =
        internal::FindLayers<toys::Cube, uint64_t>(cube, start, options, {}, toys::kAlwaysParallel);
    ASSERT_EQ(table.outcome, Outcome::kTimeLimit);
    if (threads.size() < 2 || last.depth < 3) continue;
    EXPECT_EQ(table.layers, (std::vector<uint64_t>{1, 22, 231, 1540}));
    EXPECT_GE(last.states, table.states);
    EXPECT_GT(last.resident_bytes, 0);
    return;
  }
  FAIL() << "layer 3 never ran on two threads with a report";
}

// The other stores grow until they stop. The bits are all taken at the start, or not at all.
TEST_P(Limits, MemoryRunsOut) {
  const auto explore = [&](int dimensions, int max_depth) {
    return Explore(toys::Cube{dimensions}, 0,
                   {.max_depth = max_depth,
                    .store = GetParam(),
                    .threads = 2,
                    .memory_limit = internal::ResidentBytes() + (size_t{24} << 20)});
  };
  const auto table = explore(40, kNoDepthLimit);
  EXPECT_EQ(table.outcome, Outcome::kMemoryLimit);
  if (GetParam() == Store::kBits) {
    EXPECT_EQ(table.layers.size(), 0);
    EXPECT_EQ(explore(27, 1).outcome, Outcome::kMemoryLimit);          // 48 MiB.
    EXPECT_EQ(explore(24, 1).layers, (std::vector<uint64_t>{1, 24}));  // 6 MiB.
    return;
  }
  std::vector<uint64_t> layers{1, 40, 780, 9880, 91390, 658008};
  ASSERT_GE(table.layers.size(), 4);
  layers.resize(table.layers.size());
  EXPECT_EQ(table.layers, layers);
}

// Has one move from state 0 to each of very many others, and back. It counts what it is asked.
struct Star {
  using State = uint64_t;
  static constexpr bool kReversible = true;
  static constexpr uint64_t kRays = 300000;

  void Successors(State state, auto&& visit) const {
    if (state != 0) visit(0);
    for (uint64_t ray = 1; state == 0 && ray <= kRays; ++ray) {
      Step();
      visit(ray);
    }
  }

  uint64_t Hash(State state) const { return Rank(state); }
  static uint64_t RankCount() { return kRays + 1; }
  static State Unrank(uint64_t rank) { return rank; }
  uint64_t Rank(State state) const {
    Step();
    return state;
  }

  void Step() const {
    if (++*steps == 1000) stop->request_stop();
  }

  std::atomic<uint64_t>* steps;
  std::stop_source* stop;
};

TEST_P(Limits, HoldWhileTheStartsOrOneStatesNeighboursAreLoaded) {
  std::vector<uint64_t> rays(Star::kRays);
  std::iota(rays.begin(), rays.end(), 1);
  for (const std::vector<uint64_t>& starts : {rays, std::vector<uint64_t>{0}}) {
    std::atomic<uint64_t> steps = 0;
    std::stop_source source;
    const auto table =
        Explore(Star{&steps, &source}, starts, {.store = GetParam(), .stop = source.get_token()});
    EXPECT_EQ(table.outcome, Outcome::kCancelled);
    EXPECT_LT(steps, Star::kRays / 10);
  }
}

TEST(LayerVisitor, ThatRunsOutOfMemoryEndsTheSearchWithEveryStore) {
  for (const Store store : {Store::kAuto, Store::kHash, Store::kFrontier, Store::kBits}) {
    std::vector<int> visited;
    const auto visit = [&](const Layer<uint64_t>& layer) {
      visited.push_back(layer.depth());
      if (layer.depth() == 1) throw std::bad_alloc();
    };
    EXPECT_EQ(Explore(toys::Cube{18}, 0, {.store = store}, visit).outcome, Outcome::kMemoryLimit);
    EXPECT_EQ(visited, (std::vector{0, 1}));
  }
}

TEST(StoppedPath, SaysWhatIsProved) {
  const auto fail = [](uint64_t state) {
    if (std::popcount(state) == 3) throw std::bad_alloc();
  };
  const auto found = ShortestPath(toys::Cube{12, fail}, 0, 0xFFF, {.algorithm = Algorithm::kBfs});
  EXPECT_EQ(found.outcome, Outcome::kMemoryLimit);
  EXPECT_EQ(found.moves_at_least, 4);
  EXPECT_EQ(found.moves, std::nullopt);
}

}  // namespace
}  // namespace fanout
