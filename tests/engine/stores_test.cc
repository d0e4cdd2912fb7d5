// Every store in the list, against the store concept.
#include <algorithm>
#include <mutex>
#include <random>

#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "saving/layer_folder.h"
#include "stores/store_kinds.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout::internal {
namespace {

using ListedLayer = std::vector<reference::Vertex>;

ListedLayer ListLayer(const LayerStore& store) {
  ListedLayer saved;
  std::mutex mutex;
  store.VisitLayer(Threads::kAll, [&](Run run) {
    const std::scoped_lock lock(mutex);
    for (const reference::Vertex vertex : StatesIn<reference::Vertex>(run)) saved.push_back(vertex);
  });
  EXPECT_EQ(saved.size(), store.layer_size());
  std::ranges::sort(saved);
  return saved;
}

// Loads the layers, and searches on from them to the end.
std::vector<ListedLayer> GoOnFrom(std::span<const ListedLayer> saved, Store kind,
                                  SearchContext& context) {
  const std::unique_ptr<LayerStore> store = KindOf(kind).open(context);
  std::vector<ListedLayer> layers;
  do {
    if (layers.size() < saved.size()) {
      store->LoadLayer(std::as_bytes(std::span(saved[layers.size()])));
    } else {
      store->Advance();
    }
    layers.push_back(ListLayer(*store));
  } while (store->layer_size() > 0);
  layers.pop_back();
  return layers;
}

TEST(Stores, EachGoesOnFromLayersThatWereListedAtAnyDepth) {
  std::mt19937 random(1);
  const reference::Graph graph = reference::RandomGraph(random, 2000, true);
  const std::vector<int> depths = reference::Distances(graph, {1, 2, 3});
  std::vector<ListedLayer> expected(reference::LayerSizes(graph, {1, 2, 3}).size());
  ASSERT_GT(expected.size(), 3);
  for (reference::Vertex vertex = 0; vertex < depths.size(); ++vertex) {
    if (depths[vertex] == reference::kNoPath) continue;
    expected[static_cast<size_t>(depths[vertex])].push_back(vertex);
  }
  const reference::Reversible puzzle{{&graph}};
  const PuzzleAdapter adapter(puzzle);
  const SearchOptions options{.threads = 3};
  for (const Tuning& tuning : {Tuning(), toys::kSwitching, toys::kAlwaysParallel}) {
    SearchContext context(adapter, options, tuning);
    const test::TempFolder folder;
    LayerFolder files(context, folder / "");
    context.set_folder(&files);
    for (const StoreInfo& info : Stores()) {
      const size_t step = info.store == Store::kDisk ? 1 + (expected.size() / 4) : test::kSweepStep;
      for (size_t saved = 1; saved < expected.size(); saved += step) {
        EXPECT_EQ(GoOnFrom(std::span(expected).first(saved), info.store, context), expected)
            << info.name;
      }
    }
  }
}

}  // namespace
}  // namespace fanout::internal
