// What the puzzles share for searches with a checkpoint.
#pragma once

#include <string>

#include "fanout/search_options.h"

namespace fanout {

// Only breadth-first search can then be used.
inline bool SavesLayers(const SearchOptions& options) {
  return !options.checkpoint.empty() || options.store == Store::kDisk;
}

// `describe()` says all that decides the puzzle's rules and the bytes of its states. It is stored,
// and so must not change between releases.
SearchOptions WithCheckpointName(SearchOptions options, auto describe) {
  if (options.checkpoint.empty()) return options;
  const std::string users = options.checkpoint_name.empty() ? "" : ", " + options.checkpoint_name;
  options.checkpoint_name = describe() + users;
  // The name says it all, and the puzzle's struct is free to change.
  options.checkpoint_data = options.checkpoint_data.value_or("");
  return options;
}

}  // namespace fanout
