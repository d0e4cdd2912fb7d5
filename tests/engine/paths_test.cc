// Shortest paths on random graphs, against a plain search.
#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

using reference::Vertex;
using Vertices = std::vector<Vertex>;

struct Trial {
  Trial(unsigned seed, bool is_reversible) : random(seed) {
    const auto size = static_cast<Vertex>(2 + (random() % 150));
    graph = reference::RandomGraph(random, size, is_reversible);
    for (Vertices* ends : {&starts, &goals}) {
      ends->resize(seed % 4 == 0 ? 3 : 1);
      for (Vertex& end : *ends) end = static_cast<Vertex>(random() % size);
    }
    distance = reference::Distance(graph, starts, goals);
  }

  bool IsShortestPath(const Vertices& path) const {
    const auto is_gap = [&](Vertex from, Vertex to) { return !graph.HasEdge(from, to); };
    return std::ssize(path) == distance + 1 && std::ranges::count(starts, path.front()) > 0 &&
           std::ranges::count(goals, path.back()) > 0 &&
           std::ranges::adjacent_find(path, is_gap) == path.end();
  }

  std::mt19937 random;
  reference::Graph graph;
  Vertices starts;
  Vertices goals;
  int distance;
};

template <typename P>
void ExpectRightAtAnyThreadCount(const P& puzzle, const Trial& trial, SearchOptions options) {
  const PathResult<Vertex> serial = ShortestPath(puzzle, trial.starts, trial.goals, options);
  if (trial.distance == reference::kNoPath) {
    EXPECT_EQ(serial.outcome, Outcome::kExhausted);
  } else {
    ASSERT_EQ(serial.moves, trial.distance);
    EXPECT_TRUE(trial.IsShortestPath(serial.path));
  }
  for (const auto& [threads, tuning] :
       {std::pair(1, toys::kAlwaysParallel), {2, toys::kSwitching}, {3, toys::kAlwaysParallel}}) {
    options.threads = threads;
    const auto parallel = internal::FindPath(
        puzzle, std::span(trial.starts), {std::as_bytes(std::span(trial.goals))}, options, tuning);
    EXPECT_EQ(std::tie(parallel.outcome, parallel.path, parallel.states),
              std::tie(serial.outcome, serial.path, serial.states));
  }
}

TEST(Paths, AreShortestOnDirectedGraphsByEveryMethod) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const Trial trial(seed, false);
    const auto distances = reference::AllDistances(trial.graph);
    ExpectRightAtAnyThreadCount(reference::ForwardOnly{&trial.graph}, trial, {});
    for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kBidirectional}) {
      for (const bool use_bound : {false, true}) {
        ExpectRightAtAnyThreadCount(reference::Directed{{&trial.graph}, &distances}, trial,
                                    {.algorithm = algorithm, .use_bound = use_bound});
      }
    }
  }
}

// Taking a meeting past the threshold is wrong on about one graph in a hundred, so it takes many.
TEST(Paths, AnErraticBoundNeverChangesTheDistanceOrWhatIsProved) {
  for (unsigned seed = 1000; seed < 2500; ++seed) {
    const Trial trial(seed, false);
    const auto distances = reference::AllDistances(trial.graph);
    const reference::Directed puzzle{{&trial.graph}, &distances};
    ASSERT_EQ(ShortestPath(puzzle, trial.starts, trial.goals).moves.value_or(reference::kNoPath),
              trial.distance)
        << seed;
    if (trial.distance < 1) continue;
    EXPECT_EQ(ShortestPath(puzzle, trial.starts, trial.goals, {.max_depth = trial.distance}).moves,
              trial.distance)
        << seed;
    const auto cut =
        ShortestPath(puzzle, trial.starts, trial.goals, {.max_depth = trial.distance - 1});
    EXPECT_EQ(std::pair(cut.outcome, cut.moves_at_least),
              std::pair(Outcome::kDepthLimit, trial.distance))
        << seed;
  }
}

TEST(Paths, APredicateFindsThePathThatGoalStatesDo) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Trial trial(seed, false);
    const reference::ForwardOnly puzzle{&trial.graph};
    const auto is_goal = [&](Vertex vertex) { return std::ranges::count(trial.goals, vertex) > 0; };
    const auto found = ShortestPath(puzzle, trial.starts, is_goal);
    EXPECT_EQ(found.moves.value_or(reference::kNoPath), trial.distance) << seed;
    EXPECT_EQ(found.path, ShortestPath(puzzle, trial.starts, trial.goals).path) << seed;
  }
}

TEST(Paths, RefusesWhatThePuzzleCannotDo) {
  const Trial trial(1, false);
  const reference::ForwardOnly puzzle{&trial.graph};
  const auto refuses = [&](const SearchOptions& options, const std::string& why) {
    return test::Throws<std::invalid_argument>([&] { ShortestPath(puzzle, 0, 1, options); }, {why});
  };
  EXPECT_TRUE(refuses({.algorithm = Algorithm::kBidirectional}, "Predecessors"));
  EXPECT_TRUE(refuses({.store = Store::kFrontier}, "frontier store does not keep"));
  EXPECT_TRUE(refuses({.store = Store::kBits}, "bits store does not keep"));
  EXPECT_TRUE(refuses({.max_depth = -1}, "negative"));
  EXPECT_TRUE(refuses({.threads = -1}, "thread count"));
}

TEST(Paths, CountTheStatesOfEveryPass) {
  int with_failed_passes = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Trial trial(seed, false);
    const auto distances = reference::AllDistances(trial.graph);
    const reference::Directed puzzle{{&trial.graph}, &distances};
    const auto bounded = ShortestPath(puzzle, trial.starts, trial.goals);
    EXPECT_GE(bounded.states_in_all_passes, bounded.states);
    with_failed_passes += bounded.states_in_all_passes > bounded.states ? 1 : 0;
    const auto plain = ShortestPath(puzzle, trial.starts, trial.goals, {.use_bound = false});
    EXPECT_EQ(plain.states_in_all_passes, plain.states);
  }
  EXPECT_GT(with_failed_passes, 10);
}

// One-way moves from place 0 to each of many places, and from all of those to the last.
struct Diamond {
  static constexpr int kLast = 20000;
  static inline uint64_t comparisons = 0;

  struct State {
    int place;

    bool operator<(const State& other) const { return place < other.place; }
    bool operator==(const State& other) const {
      ++comparisons;
      return place == other.place;
    }
  };

  static void Successors(State from, auto&& visit) { Cross(from.place, 0, kLast, visit); }
  static void Predecessors(State to, auto&& visit) { Cross(to.place, kLast, 0, visit); }

  static void Cross(int place, int near_end, int far_end, auto& visit) {
    for (int middle = 1; place == near_end && middle < kLast; ++middle) visit(State{middle});
    if (place != near_end && place != far_end) visit(State{far_end});
  }
};

TEST(Paths, AreTracedInLinearTimeThroughManyPredecessors) {
  using State = Diamond::State;
  const auto found = ShortestPath(Diamond(), State{0}, State{Diamond::kLast},
                                  {.algorithm = Algorithm::kBfs, .threads = 1});
  EXPECT_LT(Diamond::comparisons, 50 * Diamond::kLast);
  EXPECT_TRUE((found.path == std::vector{State{0}, State{1}, State{Diamond::kLast}}));
}

// A state with padding, whose bytes must not be hashed or compared.
struct Knight {
  struct State {
    int8_t file;
    int32_t rank;

    auto operator<=>(const State&) const = default;
  };
  static constexpr bool kReversible = true;

  static void Successors(State from, auto&& visit) {
    for (const int across : {-2, -1, 1, 2}) {
      for (const int up : {std::abs(across) - 3, 3 - std::abs(across)}) {
        const State to{static_cast<int8_t>(from.file + across), from.rank + up};
        if (to.file >= 0 && to.file < 8 && to.rank >= 0 && to.rank < 8) visit(to);
      }
    }
  }

  static uint64_t Hash(State state) { return static_cast<uint64_t>(state.rank); }  // A poor one.
};

static_assert(Puzzle<Knight> && !Puzzle<int>);

TEST(Paths, TakeAnySmallStruct) {
  using State = Knight::State;
  EXPECT_EQ(ShortestPath(Knight(), State{0, 0}, State{7, 7}).moves, 6);
  EXPECT_EQ(ShortestPath(Knight(), State{3, 3}, State{3, 3}).states, 1);
  EXPECT_EQ(ShortestPath(Knight(), {State{0, 0}, State{5, 6}}, State{7, 7}).moves, 1);
  EXPECT_EQ(ShortestPath(Knight(), State{3, 3}, State{3, 3}).path, (std::vector{State{3, 3}}));
}

}  // namespace
}  // namespace fanout
