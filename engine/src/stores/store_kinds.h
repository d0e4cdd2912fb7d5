// How a driver gets a store. A new store is a file in this folder that defines a StoreKind, a line
// in list.inc, and a value of fanout::Store.
#pragma once

#include <memory>
#include <string_view>

#include "fanout/internal/level/search_context.h"
#include "fanout/internal/level/store.h"

namespace fanout::internal {

class Pruner;

struct StoreKind {
  Store store;
  std::string_view name;
  // These throw std::invalid_argument if the store cannot serve the search. The second is null for
  // a store that gives no paths.
  std::unique_ptr<LayerStore> (*open)(SearchContext& context);
  std::unique_ptr<PathStore> (*open_for_paths)(SearchContext& context, Direction direction,
                                               Pruner& pruner) = nullptr;
};

// The two ways to open a PathStore that takes a direction and a pruner, or null for a table.
template <typename Kept>
std::unique_ptr<LayerStore> OpenForTable(SearchContext& context) {
  return std::make_unique<Kept>(context, Direction::kForward, nullptr);
}
template <typename Kept>
std::unique_ptr<PathStore> OpenForPaths(SearchContext& context, Direction direction,
                                        Pruner& pruner) {
  return std::make_unique<Kept>(context, direction, &pruner);
}

#define FANOUT_STORE(kind) extern const StoreKind kind;
#include "stores/list.inc"
#undef FANOUT_STORE

// For any store but kAuto.
const StoreKind& KindOf(Store store);

// kAuto, if no store has that name.
Store StoreNamed(std::string_view name);

}  // namespace fanout::internal
