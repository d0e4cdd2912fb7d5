// Random directed graphs, as puzzles with each choice of optional members, and a plain search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <random>
#include <vector>

#include "fanout/puzzle.h"

namespace fanout::reference {

using Vertex = uint32_t;
inline constexpr int kNoPath = -1;

struct Graph {
  std::vector<std::vector<Vertex>> out;
  std::vector<std::vector<Vertex>> in;

  bool HasEdge(Vertex from, Vertex to) const { return std::ranges::count(out[from], to) > 0; }

  void AddEdge(Vertex from, Vertex to) {
    out[from].push_back(to);
    in[to].push_back(from);
  }
};

// Edges reach at most `reach` vertices along, which makes paths long when that is small.
inline Graph RandomGraph(std::mt19937& random, Vertex size, bool is_reversible) {
  Graph graph{std::vector<std::vector<Vertex>>(size), std::vector<std::vector<Vertex>>(size)};
  const uint64_t reach = random() % 2 == 0 ? size : 6;
  const uint64_t edges = uint64_t{size} * (2 + (random() % 5)) / (is_reversible ? 3 : 2);
  for (uint64_t i = 0; i < edges; ++i) {
    const auto from = static_cast<Vertex>(random() % size);
    const auto to = static_cast<Vertex>(
        (from + (uint64_t{6} * size) + (random() % (2 * reach)) - reach) % size);
    graph.AddEdge(from, to);
    if (is_reversible) graph.AddEdge(to, from);
  }
  return graph;
}

inline std::vector<int> Distances(const Graph& graph, const std::vector<Vertex>& starts) {
  std::vector<int> distances(graph.out.size(), kNoPath);
  std::deque<Vertex> queue;
  const auto reach = [&](Vertex vertex, int distance) {
    if (distances[vertex] != kNoPath) return;
    distances[vertex] = distance;
    queue.push_back(vertex);
  };
  for (const Vertex start : starts) reach(start, 0);
  for (; !queue.empty(); queue.pop_front()) {
    for (const Vertex next : graph.out[queue.front()]) reach(next, distances[queue.front()] + 1);
  }
  return distances;
}

inline int Distance(const Graph& graph, const std::vector<Vertex>& starts,
                    const std::vector<Vertex>& goals) {
  const std::vector<int> distances = Distances(graph, starts);
  int least = kNoPath;
  for (const Vertex goal : goals) {
    if (distances[goal] != kNoPath && (least == kNoPath || distances[goal] < least)) {
      least = distances[goal];
    }
  }
  return least;
}

inline std::vector<uint64_t> LayerSizes(const Graph& graph, const std::vector<Vertex>& starts) {
  const std::vector<int> distances = Distances(graph, starts);
  std::vector<uint64_t> layers(static_cast<size_t>(std::ranges::max(distances) + 1));
  for (const int distance : distances) {
    if (distance != kNoPath) ++layers[static_cast<size_t>(distance)];
  }
  return layers;
}

struct ForwardOnly {
  using State = Vertex;

  void Successors(State state, auto&& visit) const {
    for (const Vertex next : graph->out[state]) visit(next);
  }

  uint64_t RankCount() const { return graph->out.size(); }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  const Graph* graph;
};

struct Reversible : ForwardOnly {
  static constexpr bool kReversible = true;
};

// Its bound is true but erratic: anything from 0 to the real distance, and so not consistent.
struct Directed : ForwardOnly {
  void Predecessors(State state, auto&& visit) const {
    for (const Vertex previous : graph->in[state]) visit(previous);
  }

  int LowerBound(State from, State to) const {
    const int distance = (*all_distances)[from][to];
    const int noise = static_cast<int>(((from * 2654435761U) ^ (to * 40503U)) >> 29);
    if (distance == kNoPath) return noise == 0 ? kUnreachable : 3 * noise;
    return std::min(distance, distance * noise / 5);
  }

  const std::vector<std::vector<int>>* all_distances;
};

inline std::vector<std::vector<int>> AllDistances(const Graph& graph) {
  std::vector<std::vector<int>> all;
  all.reserve(graph.out.size());
  for (Vertex from = 0; from < graph.out.size(); ++from) all.push_back(Distances(graph, {from}));
  return all;
}

}  // namespace fanout::reference
