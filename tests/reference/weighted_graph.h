// Random graphs whose edges have labels and costs, as puzzles, and plain solvers for them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "reference/graph.h"

namespace fanout::reference {

struct Edge {
  Vertex from;
  Vertex to;
  int cost;
};

// An edge's label is its index.
using Route = std::vector<size_t>;

struct WeightedGraph {
  // It has loops and parallel edges too.
  WeightedGraph(std::mt19937& random, Vertex vertices, int least_cost, int most_cost)
      : size(vertices) {
    const Graph plain = RandomGraph(random, size, false);
    std::uniform_int_distribution cost(least_cost, most_cost);
    for (Vertex from = 0; from < size; ++from) {
      for (const Vertex to : plain.out[from]) edges.push_back({from, to, cost(random)});
    }
  }

  // By Bellman and Ford. kUnreachable where there is no path.
  std::vector<int> DistancesTo(const std::vector<Vertex>& goals) const {
    std::vector<int> distances(size, kUnreachable);
    for (const Vertex goal : goals) distances[goal] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const auto [from, to, cost] : edges) {
        if (int64_t{distances[to]} + cost >= distances[from]) continue;
        distances[from] = distances[to] + cost;
        has_changed = true;
      }
    }
    return distances;
  }

  // In ascending order. Nothing if there is no end to them.
  std::optional<std::vector<Route>> ShortestRoutes(Vertex start,
                                                   const std::vector<Vertex>& goals) const {
    const std::vector<int> distances = DistancesTo(goals);
    std::vector<Route> routes;
    Route route;
    const auto extend = [&](const auto& self, Vertex at) -> bool {
      if (std::ranges::count(goals, at) > 0) {
        routes.push_back(route);
        return true;
      }
      for (size_t label = 0; label < edges.size(); ++label) {
        const auto [from, to, cost] = edges[label];
        if (from != at || int64_t{distances[to]} + cost != distances[at]) continue;
        route.push_back(label);
        if (route.size() > size || !self(self, to)) return false;
        route.pop_back();
      }
      return true;
    };
    if (distances[start] != kUnreachable && !extend(extend, start)) return std::nullopt;
    return routes;
  }

  Vertex size;
  std::vector<Edge> edges;
};

// Its bound is true but erratic. Each move costs one, so its graph's edges must too.
struct Labelled {
  using State = Vertex;
  using MoveLabel = size_t;

  void Successors(State state, auto&& visit) const {
    for (size_t label = 0; label < graph->edges.size(); ++label) {
      visit(graph->edges[label].to, label, graph->edges[label].from == state);
    }
  }

  void Predecessors(State state, auto&& visit) const {
    for (size_t label = 0; label < graph->edges.size(); ++label) {
      if (graph->edges[label].to == state) visit(graph->edges[label].from, label);
    }
  }

  int GoalBound(State state) const {
    const int noise = static_cast<int>((state * 2654435761U) >> 29);
    if (distances[state] == kUnreachable) return noise < 6 ? kUnreachable : noise;
    return std::min(distances[state], distances[state] * noise / 4);
  }

  uint64_t RankCount() const { return graph->size; }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  const WeightedGraph* graph;
  std::vector<int> distances{};
};

struct Weighted : Labelled {
  int MoveCost(MoveLabel label) const { return graph->edges[label].cost; }
};

struct Budgeted : Weighted {
  void SuccessorsWithin(State state, int budget, auto&& visit) const {
    Successors(state, [&](State next, MoveLabel label, bool is_legal) {
      if (is_legal && int64_t{GoalBound(next)} + MoveCost(label) <= budget) visit(next, label);
    });
  }
};

}  // namespace fanout::reference
