// The options that several commands take.
#pragma once

#include <optional>
#include <string>

#include "cli/options.h"
#include "fanout/search_options.h"

namespace fanout::cli {

struct SharedOptions {
  void AddBasics(Options& options);  // --threads, --json and --quiet.
  void AddStats(Options& options);
  void AddSvg(Options& options);
  void AddForLongWork(Options& options);  // The basics, --stats and the limits.
  void AddForSearches(Options& options);  // Those for long work, and how to search.

  std::optional<int> threads{};
  bool json = false;
  bool quiet = false;
  bool stats = false;
  std::string svg{};
  Seconds time_limit = kNoTimeLimit;
  size_t memory_limit = 0;
  std::string checkpoint{};

  bool show = false;
  int max_depth = kNoDepthLimit;
  Algorithm algorithm = Algorithm::kAuto;
  Store store = Store::kAuto;
  bool no_bound = false;
};

std::string NameOf(Algorithm algorithm);
StoreInfo InfoOn(Store store);

}  // namespace fanout::cli
