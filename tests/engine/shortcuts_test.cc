// The optional members that spare a search work, and the cost that it reports.
#include <algorithm>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "support/expect_layers.h"
#include "support/helpers.h"

namespace fanout {
namespace {

using reference::Vertex;

struct Alternating : reference::Reversible {
  static bool AlternatingParity(Vertex vertex) { return vertex % 2 == 1; }
};

reference::Graph RandomGraphOfOddsAndEvens(std::mt19937& random, Vertex size) {
  const reference::Graph any = reference::RandomGraph(random, size, true);
  reference::Graph graph{decltype(any.out)(size), decltype(any.in)(size)};
  for (Vertex from = 0; from < size; ++from) {
    for (const Vertex to : any.out[from]) {
      if ((from + to) % 2 == 1) graph.AddEdge(from, to);
    }
  }
  return graph;
}

TEST(AlternatingParity, KeepsTheLayersRightFromStartsOfOneParityOrOfBoth) {
  std::mt19937 random(1);
  int with_neighbouring_starts = 0;
  for (Vertex start = 0; start < 30; start += test::kSweepStep) {
    const reference::Graph graph = RandomGraphOfOddsAndEvens(random, 600);
    test::ExpectRightLayers(Alternating{{{&graph}}}, Store::kFrontier, start);
    std::vector<Vertex> starts = graph.out[start];
    with_neighbouring_starts += starts.empty() ? 0 : 1;
    starts.push_back(start);
    EXPECT_EQ(Explore(Alternating{{{&graph}}}, starts, {.store = Store::kFrontier}).layers,
              reference::LayerSizes(graph, starts));
  }
  EXPECT_GT(with_neighbouring_starts, 0);
}

TEST(AlternatingParity, ThatAMoveKeepsIsCaught) {
  reference::Graph graph{{{}, {}, {}}, {{}, {}, {}}};
  graph.AddEdge(0, 2);
  graph.AddEdge(2, 0);
  EXPECT_TRUE(test::Throws<std::logic_error>([&] { Explore(Alternating{{{&graph}}}, 0); },
                                             {"AlternatingParity"}));
}

// Each state notes the vertex that it came from.
struct Onward {
  struct State {
    bool operator==(const State& other) const { return vertex == other.vertex; }
    bool operator<(const State& other) const { return vertex < other.vertex; }

    Vertex vertex;
    Vertex parent;
  };
  static constexpr bool kReversible = true;

  static uint64_t Hash(State state) { return state.vertex; }

  void Successors(State state, auto&& visit) const {
    for (const Vertex next : graph->out[state.vertex]) visit(State{next, state.vertex});
  }

  void OnwardSuccessors(State state, auto&& visit) const {
    for (const Vertex next : graph->out[state.vertex])
      visit(State{next, state.vertex}, next != state.parent);
  }

  const reference::Graph* graph;
};

TEST(OnwardSuccessors, SpareTheMoveBackButNotFromAStart) {
  std::mt19937 random(2);
  const reference::Graph graph = reference::RandomGraph(random, 900, true);
  for (Vertex vertex = 0; vertex < 40; vertex += test::kSweepStep) {
    if (graph.out[vertex].empty()) continue;
    const Onward::State start{vertex, graph.out[vertex].front()};  // As if from an earlier search.
    for (const Store store : {Store::kHash, Store::kFrontier}) {
      const auto table = internal::FindLayers<Onward>(
          {&graph}, std::span(&start, 1), {.store = store, .threads = 2}, {}, toys::kSwitching);
      EXPECT_EQ(table.layers, reference::LayerSizes(graph, {vertex}));
      const auto plain = Explore(reference::Reversible{{&graph}}, vertex, {.store = store});
      EXPECT_LE(table.cost.successors + table.states - 1, plain.cost.successors);
    }
    EXPECT_EQ(ShortestPath(Onward{&graph}, start, Onward::State{500, 499})
                  .moves.value_or(reference::kNoPath),
              reference::Distance(graph, {vertex}, {500}));
  }
}

// A cube whose axes are all alike, so that only the number of set bits matters.
struct SymmetricCube : toys::Cube {
  State Canonical(State state) const {
    if (on_canonical) on_canonical();
    return (State{1} << std::popcount(state)) - 1;
  }

  std::function<void()> on_canonical{};
};

TEST(Canonical, LeavesOneStateOfEachClass) {
  const test::TempFolder folder;
  for (const StoreInfo& info : Stores()) {
    EXPECT_EQ(
        Explore(SymmetricCube{{8}}, 0b1000'0000, folder.ForStore({.store = info.store})).layers,
        (std::vector<uint64_t>{1, 2, 1, 1, 1, 1, 1, 1}))
        << info.name;
  }
  EXPECT_EQ(ShortestPath(SymmetricCube{{8}}, 0b1000, 0b1010'1000).path,
            (std::vector<uint64_t>{0b1000, 0b1001, 0b1011}));
}

// Of the four states, only 0b10 is not canonical; and it alone is unseen when the bits could turn
// round.
TEST(Canonical, KeepsOtherStatesOutOfTheBitStore) {
  EXPECT_EQ(Explore(SymmetricCube{{2}}, {0b00, 0b01, 0b11}, {.store = Store::kBits}).states, 3);
}

// A line with a mirror, which changes the parity and makes a note of the last move wrong.
struct MirroredLine {
  struct State {
    bool operator==(const State& other) const { return at == other.at; }
    bool operator<(const State& other) const { return at < other.at; }

    int at;
    int last_step;
  };
  static constexpr bool kReversible = true;

  static uint64_t Hash(State state) { return static_cast<uint64_t>(state.at); }
  static bool AlternatingParity(State state) { return state.at % 2 == 1; }
  static State Canonical(State state) {
    return {std::min(state.at, 99 - state.at), state.last_step};
  }

  static void Successors(State state, auto&& visit) { OnwardSuccessors({state.at, 0}, visit); }
  static void OnwardSuccessors(State state, auto&& visit) {
    visit(State{state.at - 1, -1}, state.at > 0 && state.last_step != 1);
    visit(State{state.at + 1, 1}, state.at < 99 && state.last_step != -1);
  }
};

TEST(Canonical, SetsAsideTheShortcutsThatItCouldBreak) {
  for (const Store store : {Store::kHash, Store::kFrontier}) {
    const ExploreResult table = Explore(MirroredLine{}, MirroredLine::State{}, {.store = store});
    EXPECT_EQ(table.layers, std::vector<uint64_t>(50, 1));
    EXPECT_EQ(table.cost.successors, 99);  // Every move, and not only the onward ones.
  }
}

TEST(Cost, CountsEverySuccessorAtAnyThreadCount) {
  for (const Store store : {Store::kHash, Store::kFrontier}) {
    for (const int threads : {1, 3}) {
      const ExploreResult table = Explore(toys::Cube{17}, 0, {.store = store, .threads = threads});
      EXPECT_EQ(table.cost.successors, 17 << 17);
      EXPECT_GE(table.cost.peak_bytes, std::ranges::max(table.layers) * sizeof(uint64_t));
      EXPECT_GT(table.cost.time, Seconds(0));
      EXPECT_FALSE(table.cost.phases);
    }
  }
  EXPECT_EQ(ShortestPath(toys::Cube{5}, 0, 3, {.algorithm = Algorithm::kBfs}).cost.successors,
            5 + (5 * 5));
}

// A nap takes at least a millisecond, however fast the machine; and on one thread, time that was
// charged to two phases would make them outlast the search.
TEST(Cost, ChargesEachPhaseWithItsOwnTime) {
  const test::TempFolder folder;
  for (const StoreInfo& info : Stores()) {
    const SearchOptions options =
        folder.ForStore({.store = info.store, .threads = 1, .time_phases = true});
    const SearchCost cost =
        Explore(SymmetricCube{{4, [](uint64_t) { toys::Nap(); }}, toys::Nap}, 0, options).cost;
    const PhaseTimes phases = cost.phases.value_or(PhaseTimes());
    EXPECT_GE(phases.generate, Seconds(0.005));
    EXPECT_GE(phases.canonicalise, Seconds(0.020));
    EXPECT_GT(phases.probe, Seconds(0));
    EXPECT_LE(phases.generate + phases.canonicalise + phases.probe, cost.time);
  }
}

}  // namespace
}  // namespace fanout
