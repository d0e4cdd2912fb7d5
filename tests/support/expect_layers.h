// Compares a store's layers of a graph with those of a plain search.
#pragma once

#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout::test {

// Each is a number of threads, and a tuning.
using Setups = std::vector<std::pair<int, internal::Tuning>>;

template <typename P>
void ExpectRightLayers(const P& puzzle, Store store, unsigned seed,
                       const Setups& setups = {
                           {1, {}}, {2, toys::kSwitching}, {3, toys::kAlwaysParallel}}) {
  using reference::Vertex;
  const auto size = static_cast<Vertex>(puzzle.graph->out.size());
  const std::vector<Vertex> starts{seed % size, seed * 7 % size, seed % size};
  for (const auto& [threads, tuning] : setups) {
    std::vector<int> depths(size, reference::kNoPath);
    int visits = 0;
    const auto visit = [&](const Layer<Vertex>& layer) {
      ++visits;
      layer.ForEach([&](Vertex vertex) { depths[vertex] = layer.depth(); });
    };
    const TempFolder folder;
    const SearchOptions options = folder.ForStore({.store = store, .threads = threads});
    const ExploreResult table =
        internal::FindLayers<P, Vertex>(puzzle, starts, options, visit, tuning);
    EXPECT_EQ(table.outcome, Outcome::kExhausted);
    EXPECT_EQ(table.layers, reference::LayerSizes(*puzzle.graph, starts));
    EXPECT_EQ(depths, reference::Distances(*puzzle.graph, starts));
    EXPECT_EQ(visits, std::ssize(table.layers));
  }
}

}  // namespace fanout::test
