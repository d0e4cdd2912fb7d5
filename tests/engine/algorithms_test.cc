// Labels, costs, the four algorithms, and counting and listing paths, against plain solvers.
#include <numeric>

#include <gtest/gtest.h>
#include <oneapi/tbb/parallel_for.h>

#include "fanout/search.h"
#include "reference/weighted_graph.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout {
namespace {

using reference::Route;
using reference::Vertex;
using enum Algorithm;

struct Question {
  Question(unsigned seed, int least_cost, int most_cost)
      : random(seed),
        graph(random, static_cast<Vertex>(2 + (random() % 40)), least_cost, most_cost) {
    // Sometimes too many goals to go through one by one, though most of those are the same.
    goals.assign(seed % 5 == 0 ? 20 : 1, graph.size - 1);
    goals.front() = static_cast<Vertex>(random() % graph.size);
    distances = graph.DistancesTo(goals);
  }

  // Nothing if it is no way from vertex 0 to a goal.
  std::optional<int> CostOf(const LabelledPathResult<Vertex, size_t>& found) const {
    int cost = 0;
    std::vector<Vertex> path{0};
    for (const size_t label : found.labels) {
      if (graph.edges[label].from != path.back()) return std::nullopt;
      path.push_back(graph.edges[label].to);
      cost += graph.edges[label].cost;
    }
    const bool is_whole = path == found.path && std::ranges::count(goals, path.back()) > 0 &&
                          found.moves == std::ssize(found.labels);
    return is_whole ? std::optional(cost) : std::nullopt;
  }

  std::mt19937 random;
  reference::WeightedGraph graph;
  std::vector<Vertex> goals;
  std::vector<int> distances;
};

template <typename P>
PathResultOf<P> Ask(const Question& question, const SearchOptions& options,
                    const internal::Tuning& tuning = {}, const PathVisitor<P>& visit = {}) {
  P puzzle{};
  puzzle.graph = &question.graph;
  puzzle.distances = question.distances;
  const std::vector<Vertex> start{0};
  return internal::FindPath(puzzle, std::span(start), {std::as_bytes(std::span(question.goals))},
                            options, tuning, visit);
}

template <typename P>
void ExpectShortest(const Question& question, SearchOptions options) {
  const int distance = question.distances[0];
  const auto serial = Ask<P>(question, options);
  if (distance == kUnreachable) {
    EXPECT_EQ(serial.outcome, Outcome::kExhausted);
    return;
  }
  EXPECT_EQ(serial.distance, distance);
  EXPECT_EQ(question.CostOf(serial), distance);
  for (const auto& [threads, tuning] :
       {std::pair(2, toys::kSwitching), {3, toys::kAlwaysParallel}}) {
    options.threads = threads;
    const auto parallel = Ask<P>(question, options, tuning);
    EXPECT_EQ(std::tie(parallel.labels, parallel.states), std::tie(serial.labels, serial.states));
  }
  if (distance == 0) return;
  options.max_depth = distance - 1;
  const auto cut = Ask<P>(question, options);
  EXPECT_EQ(std::pair(cut.outcome, cut.moves_at_least), std::pair(Outcome::kDepthLimit, distance));
}

// To prove that there is no path, a walk must try every one that there is.
bool IsTooLongAWalk(const Question& question, Algorithm algorithm) {
  return algorithm == kIdaStar && question.distances[0] == kUnreachable && question.graph.size > 12;
}

TEST(Algorithms, AllFindTheLeastCostAtAnyThreadCount) {
  for (unsigned seed = 0; seed < 200; seed += test::kSweepStep) {
    const Question plain(seed, 1, 1);
    const Question weighted(seed, 0, seed % 2 == 0 ? 3 : 30);
    for (const Algorithm algorithm : {kBfs, kBidirectional, kAStar, kIdaStar}) {
      SCOPED_TRACE(testing::Message()
                   << "seed " << seed << ", algorithm " << static_cast<int>(algorithm));
      for (const bool use_bound : {false, true}) {
        const SearchOptions options{.algorithm = algorithm, .use_bound = use_bound};
        if (!IsTooLongAWalk(plain, algorithm)) ExpectShortest<reference::Labelled>(plain, options);
        if (algorithm == kBidirectional || IsTooLongAWalk(weighted, algorithm)) continue;
        ExpectShortest<reference::Weighted>(weighted, options);
      }
    }
    if (weighted.distances[0] != kUnreachable)
      ExpectShortest<reference::Budgeted>(weighted, {.algorithm = kIdaStar});
  }
}

template <typename P>
void ExpectAllPaths(const Question& question, Algorithm algorithm) {
  const auto expected = question.graph.ShortestRoutes(0, question.goals);
  std::vector<Route> routes;
  const auto list = [&] {
    return Ask<P>(question, {.algorithm = algorithm, .threads = 2}, toys::kSwitching,
                  [&](const auto& found) {
                    EXPECT_EQ(question.CostOf(found), question.distances[0]);
                    routes.push_back(found.labels);
                    return true;
                  });
  };
  if (!expected) {
    EXPECT_TRUE(test::Throws<std::domain_error>(list, {"cost nothing"}));
    return;
  }
  EXPECT_EQ(list().paths.value_or("0"), std::to_string(expected->size()));
  EXPECT_EQ(routes, *expected);
}

TEST(Algorithms, AllCountAndListTheSamePaths) {
  for (unsigned seed = 0; seed < 400; seed += test::kSweepStep) {
    SCOPED_TRACE(seed);
    const Question plain(seed, 1, 1);
    for (const Algorithm algorithm : {kBfs, kBidirectional, kAStar, kIdaStar}) {
      if (!IsTooLongAWalk(plain, algorithm)) ExpectAllPaths<reference::Labelled>(plain, algorithm);
    }
    for (const Algorithm algorithm : {kBfs, kAStar})
      ExpectAllPaths<reference::Weighted>(Question(seed, 0, 2), algorithm);
  }
}

struct BudgetedCube : toys::Cube {
  int GoalBound(State state) const { return dimensions - std::popcount(state); }
  void SuccessorsWithin(State state, int /*budget*/, auto&& visit) const {
    Successors(state, visit);
  }
};

TEST(Algorithms, AutoChoosesByWhatThePuzzleHas) {
  const Question question(3, 1, 1);
  EXPECT_EQ(Ask<reference::Labelled>(question, {.use_bound = false}).algorithm, kBidirectional);
  EXPECT_EQ(Ask<reference::Weighted>(question, {.use_bound = false}).algorithm, kBfs);
  EXPECT_EQ(Ask<reference::Labelled>(question, {}).algorithm, kAStar);
  EXPECT_EQ(Ask<reference::Budgeted>(question, {}).algorithm, kAStar);
  EXPECT_EQ(ShortestPath(BudgetedCube{{3}}, 0, 7).algorithm, kIdaStar);
  for (const SearchOptions& options :
       {SearchOptions{.algorithm = kBidirectional}, {.algorithm = kIdaStar, .count_paths = true}}) {
    EXPECT_TRUE(test::Throws<std::invalid_argument>(
        [&] { Ask<reference::Weighted>(question, options); }, {"costs"}));
  }
}

TEST(Algorithms, RefuseANegativeCostAndABoundThatIsTooHigh) {
  Question question(3, 1, 1);
  question.graph.edges = {{0, 1, 1}};
  question.goals = {1};
  question.distances.assign(question.graph.size, 40);
  for (const Algorithm algorithm : {kBfs, kAStar, kIdaStar}) {
    EXPECT_TRUE(test::Throws<std::logic_error>(
        [&] { Ask<reference::Weighted>(question, {.algorithm = algorithm}); }, {"too high"}));
  }
  question.graph.edges = {{0, 1, -1}};
  EXPECT_TRUE(test::Throws<std::logic_error>([&] { Ask<reference::Weighted>(question, {}); },
                                             {"negative"}));
}

// From 0 to 2: by way of 1, and perhaps straight there.
struct Tolls {
  using State = int;
  using MoveLabel = int64_t;

  void Successors(int place, auto&& visit) const {
    visit(place + 1, toll, place < 2);
    visit(2, int64_t{7}, place == 0 && has_short_cut);
  }
  static int64_t MoveCost(int64_t label) { return label; }
  int64_t GoalBound(int place) const {
    return has_short_cut && place == 0 ? 0 : toll * (2 - place);
  }

  int64_t toll;
  bool has_short_cut = false;
};

TEST(Algorithms, ACostPastTheLargestIntIsRefusedOnlyIfTheAnswerNeedsIt) {
  for (const Algorithm algorithm : {kBfs, Algorithm::kAStar, kIdaStar}) {
    for (const auto& [toll, use_bound] : {std::pair(int64_t{5'000'000'000}, false),
                                          {5'000'000'000, true},
                                          {kUnreachable - 1, false},
                                          {kUnreachable - 1, true}}) {
      SearchOptions options{.algorithm = algorithm, .use_bound = use_bound};
      EXPECT_THROW(ShortestPath(Tolls{toll}, 0, 2, options), std::overflow_error);
      EXPECT_EQ(ShortestPath(Tolls{toll, true}, 0, 2, options).distance, 7);
      options.max_depth = 100;
      EXPECT_EQ(ShortestPath(Tolls{toll}, 0, 2, options).outcome, Outcome::kDepthLimit);
    }
  }
}

// Every order of the axes is a shortest path across it.
struct AlikeAxes : toys::Cube {
  static State Canonical(State state) { return (State{1} << std::popcount(state)) - 1; }
};

TEST(PathCounts, AreOfRealPathsAndOutgrowAnyInteger) {
  const uint64_t corner = (uint64_t{1} << 40) - 1;
  for (const Algorithm algorithm : {kBfs, kBidirectional, kAStar, kIdaStar}) {
    const auto found = ShortestPath(AlikeAxes{{algorithm == kIdaStar ? 6 : 40}}, 0,
                                    algorithm == kIdaStar ? 63 : corner,
                                    {.algorithm = algorithm, .count_paths = true});
    EXPECT_EQ(found.paths,
              algorithm == kIdaStar ? "720" : "815915283247897734345611269596115894272000000000");
  }
  // The same start twice is one start; two of one class are two.
  EXPECT_EQ(ShortestPath(AlikeAxes{{3}}, {1, 4, 1}, 7, {.count_paths = true}).paths, "4");
  std::vector<std::vector<uint64_t>> paths;
  ShortestPath(AlikeAxes{{4}}, 4, 15, {}, [&](const auto& found) {
    paths.push_back(found.path);
    return paths.size() < 3;
  });
  EXPECT_EQ(paths,
            (std::vector<std::vector<uint64_t>>{{4, 5, 7, 15}, {4, 5, 13, 15}, {4, 6, 7, 15}}));
}

TEST(Algorithms, StopAtEachLimit) {
  const auto is_goal = [](uint64_t state) { return state == (uint64_t{1} << 50) - 1; };
  for (const Algorithm algorithm : {kAStar, kIdaStar}) {
    const auto late =
        ShortestPath(toys::Cube{50}, 0, is_goal,
                     {.algorithm = algorithm, .threads = 3, .time_limit = Seconds(0.05)});
    EXPECT_EQ(late.outcome, Outcome::kTimeLimit);

    std::stop_source source;
    const SearchOptions options{
        .algorithm = algorithm,
        .threads = 3,
        .stop = source.get_token(),
        .progress = [&](const SearchProgress& /*progress*/) { source.request_stop(); }};
    EXPECT_EQ(ShortestPath(toys::Cube{50}, 0, is_goal, options).outcome, Outcome::kCancelled);

    const toys::Cube failing{50, [](uint64_t state) {
                               if (state == 7) throw std::runtime_error("seven");
                             }};
    EXPECT_TRUE(test::Throws<std::runtime_error>(
        [&] { ShortestPath(failing, 0, is_goal, {.algorithm = algorithm, .threads = 3}); },
        {"seven"}));
  }
}

TEST(PathCounts, OutliveAListThatIsStopped) {
  std::stop_source source;
  const auto found = ShortestPath(AlikeAxes{{4}}, 0, 15, {.stop = source.get_token()},
                                  [&](const auto& /*path*/) { return source.request_stop(); });
  EXPECT_EQ(std::tuple(found.outcome, found.moves, found.paths),
            std::tuple(Outcome::kCancelled, 4, "24"));
}

#ifndef FANOUT_IS_SANITIZED  // ThreadSanitizer cannot see inside oneTBB.
TEST(Algorithms, APuzzleMayHaveParallelLoopsOfItsOwn) {
  const auto wait_in_loop = [](uint64_t state) {
    if (state % 16 != 0) return;
    tbb::parallel_for(
        0, 2, [](int /*item*/) { std::this_thread::sleep_for(std::chrono::microseconds(50)); });
  };
  const std::vector<uint64_t> ends{0, 63};
  for (int trial = 0; trial < 10; ++trial) {
    const auto found = internal::FindPath(
        toys::Cube{6, wait_in_loop}, std::span(ends).first(1), {internal::RunOf(ends[1])},
        {.algorithm = kIdaStar, .threads = 4}, toys::kAlwaysParallel);
    EXPECT_EQ(found.moves, 6);
  }
}
#endif

// Of a million points, with a perfect bound.
struct Plane {
  using State = std::array<int, 2>;

  static void Successors(State at, auto&& visit) {
    visit({at[0] + 1, at[1]});
    visit({at[0], at[1] + 1});
  }
  static int GoalBound(State at) { return std::abs(1000 - at[0]) + std::abs(1000 - at[1]); }
};

TEST(Algorithms, AGoodBoundLeadsStraightToTheGoal) {
  for (const Algorithm algorithm : {kAStar, kIdaStar}) {
    const auto found = ShortestPath(Plane(), Plane::State{0, 0}, Plane::State{1000, 1000},
                                    {.algorithm = algorithm});
    EXPECT_EQ(found.moves, 2000);
    EXPECT_LE(found.states, 4001);
  }
}

}  // namespace
}  // namespace fanout
