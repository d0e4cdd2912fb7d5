// The disk store, against a plain search and against the hash store.
#include <array>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "saving/front_coding.h"
#include "stores/disk/state_sorter.h"
#include "support/expect_layers.h"

namespace fanout {
namespace {

using reference::Vertex;

TEST(DiskStore, FindsTheLayersOfAnyGraph) {
  for (unsigned seed = 0; seed < 28; seed += test::kSweepStep) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const reference::Graph directed = reference::RandomGraph(random, 400, false);
    test::ExpectRightLayers(reference::ForwardOnly{&directed}, Store::kDisk, seed);
    const reference::Graph undirected = reference::RandomGraph(random, 400, true);
    test::ExpectRightLayers(reference::Reversible{{&undirected}}, Store::kDisk, seed);
  }
}

// Its order is that of its first byte, and not that of a word.
template <size_t kBytes>
struct ByteState {
  static ByteState Of(Vertex vertex, Vertex /*from*/) {
    ByteState state{{static_cast<uint8_t>(vertex), static_cast<uint8_t>(vertex >> 8)}};
    state.bytes.back() = static_cast<uint8_t>(vertex * 37);
    return state;
  }
  Vertex vertex() const { return bytes[0] + (Vertex{bytes[1]} << 8); }
  auto operator<=>(const ByteState&) const = default;

  std::array<uint8_t, kBytes> bytes;
};

// Equal states differ in their highest bits.
struct NotedState {
  static NotedState Of(Vertex vertex, Vertex from) { return {vertex, from}; }
  Vertex vertex() const { return own; }
  bool operator==(const NotedState& other) const { return own == other.own; }
  bool operator<(const NotedState& other) const { return own < other.own; }

  Vertex own;
  Vertex note;
};

struct HalfOrderedState : NotedState {
  static HalfOrderedState Of(Vertex vertex, Vertex from) { return {{vertex, from}}; }
  bool operator<(const HalfOrderedState& other) const { return own / 8 < other.own / 8; }
};

template <typename Own>
struct GraphOf {
  using State = Own;

  void Successors(const State& state, auto&& visit) const {
    for (const Vertex next : graph->out[state.vertex()]) visit(State::Of(next, state.vertex()));
  }
  static uint64_t Hash(const State& state) { return state.vertex(); }

  const reference::Graph* graph;
};

template <typename State>
void ExpectRightLayersOf() {
  std::mt19937 random(3);
  const reference::Graph graph = reference::RandomGraph(random, 900, true);
  const std::vector starts{State::Of(1, 1), State::Of(500, 1)};
  const test::TempFolder folder;
  const SearchOptions options = folder.ForStore({.store = Store::kDisk, .threads = 2});
  EXPECT_EQ(
      internal::FindLayers(GraphOf<State>{&graph}, std::span(starts), options, {}, toys::kSwitching)
          .layers,
      reference::LayerSizes(graph, {1, 500}));
}

TEST(DiskStore, HoldsStatesOfAnyShapeAndOrder) {
  ExpectRightLayersOf<ByteState<8>>();
  ExpectRightLayersOf<ByteState<21>>();
  ExpectRightLayersOf<NotedState>();
  EXPECT_TRUE(test::Throws<std::logic_error>(ExpectRightLayersOf<HalfOrderedState>, {"< and =="}));
}

// A state that is pruned may turn up again at any later depth, even where moves can be undone.
struct ReversibleWithErraticBound : reference::Directed {
  static constexpr bool kReversible = true;
};

template <typename P>
void ExpectTheSamePathAsInMemory(unsigned seed) {
  std::mt19937 random(seed);
  const reference::Graph graph =
      reference::RandomGraph(random, 120, internal::Capabilities<P>::kReversible);
  const auto distances = reference::AllDistances(graph);
  const P puzzle{reference::Directed{{&graph}, &distances}};
  const std::vector<Vertex> starts{0, 7};
  const Vertex goal = 20 + (seed % 50);
  const test::TempFolder folder;
  SearchOptions options{.algorithm = seed % 2 == 0 ? Algorithm::kBfs : Algorithm::kBidirectional,
                        .use_bound = seed % 3 != 0,
                        .threads = 2,
                        .count_paths = true};
  const auto hashed = ShortestPath(puzzle, starts, goal, options);
  options.store = Store::kDisk;
  const auto sorted = internal::FindPath(puzzle, std::span(starts), {internal::RunOf(goal)},
                                         folder.ForStore(options), toys::kAlwaysParallel);
  EXPECT_EQ(sorted.moves.value_or(reference::kNoPath), reference::Distance(graph, starts, {goal}));
  EXPECT_EQ(std::tie(sorted.path, sorted.paths, sorted.states, sorted.states_in_all_passes),
            std::tie(hashed.path, hashed.paths, hashed.states, hashed.states_in_all_passes));
}

TEST(DiskStore, FindsThePathThatTheHashStoreDoes) {
  for (unsigned seed = 0; seed < 90; seed += test::kSweepStep) {
    SCOPED_TRACE(seed);
    ExpectTheSamePathAsInMemory<reference::Directed>(seed);
    ExpectTheSamePathAsInMemory<ReversibleWithErraticBound>(seed);
  }
}

TEST(DiskStore, NoticesACircleWithNoWayBack) {
  reference::Graph graph{std::vector<std::vector<Vertex>>(60),
                         std::vector<std::vector<Vertex>>(60)};
  for (Vertex vertex = 0; vertex < 59; ++vertex) {
    graph.AddEdge(vertex, vertex + 1);
    if (vertex < 50) graph.AddEdge(vertex + 1, vertex);
  }
  graph.AddEdge(59, 52);
  const test::TempFolder folder;
  EXPECT_TRUE(test::Throws<std::logic_error>(
      [&] {
        Explore(reference::Reversible{{&graph}}, 0, folder.ForStore({.store = Store::kDisk}));
      },
      {"no way back"}));
}

TEST(StateSorter, SortsWordsHoweverTheirBitsAreSpread) {
  const toys::Cube puzzle{1};
  const internal::PuzzleAdapter adapter(puzzle);
  const SearchOptions options;
  internal::SearchContext context(adapter, options, {});
  std::mt19937_64 random(1);
  for (const uint64_t mask : {uint64_t{0}, uint64_t{0x1F}, 0x8000'0000'00FF'0001, ~uint64_t{0}}) {
    for (const size_t count : {1U, 65U, 20000U}) {
      std::vector<uint64_t> words(count);
      for (uint64_t& word : words) word = (random() & mask) >> (random() % 3 * 20);
      const std::set distinct(words.begin(), words.end());
      std::vector<std::byte> spare(count * sizeof(uint64_t));
      const internal::Run sorted = internal::StateSorter(context).Sort(
          std::as_writable_bytes(std::span(words)), spare.data());
      EXPECT_TRUE(std::ranges::equal(internal::StatesIn<uint64_t>(sorted), distinct));
    }
  }
}

TEST(FrontCoding, GivesBackStatesOfAnySizeAndRefusesAWrongMask) {
  std::mt19937 random(1);
  for (size_t state_bytes = 1; state_bytes <= 25; ++state_bytes) {
    std::vector<std::byte> states(300 * state_bytes);
    for (std::byte& byte : states) byte = static_cast<std::byte>(random() % 3 * 0x40);
    std::vector<std::byte> room(internal::RoomForColumns(states.size(), state_bytes));
    const internal::Runs parts = internal::FrontCode(states, state_bytes, room.data());
    std::vector<std::byte> code;
    for (const internal::Run part : parts) code.insert(code.end(), part.begin(), part.end());
    const internal::Run used(room.data(), code.size());
    std::ranges::copy(code, room.begin());
    std::vector<std::byte> decoded(states.size());
    EXPECT_TRUE(internal::FrontDecode(used, state_bytes, decoded));
    EXPECT_EQ(decoded, states);
    room[parts.front().size()] ^= std::byte{1};
    EXPECT_FALSE(internal::FrontDecode(used, state_bytes, decoded));
  }
}

}  // namespace
}  // namespace fanout
