// What options and reports call the algorithms and the stores.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "fanout/search_options.h"

namespace fanout::app {

inline constexpr std::array<std::pair<std::string_view, Algorithm>, 4> kAlgorithms{
    {{"bfs", Algorithm::kBfs},
     {"bidirectional", Algorithm::kBidirectional},
     {"astar", Algorithm::kAStar},
     {"idastar", Algorithm::kIdaStar}}};

inline std::string_view NameOf(Algorithm algorithm) {
  return std::ranges::find(kAlgorithms, algorithm, [](const auto& named) { return named.second; })
      ->first;
}

inline StoreInfo InfoOn(Store store) {
  const std::vector<StoreInfo> all = Stores();
  return *std::ranges::find(all, store == Store::kAuto ? Store::kHash : store, &StoreInfo::store);
}

}  // namespace fanout::app
