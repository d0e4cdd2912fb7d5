#include "cli/shared_options.h"

#include <algorithm>

#include "common/text.h"
#include "fanout/thread_team.h"

namespace fanout::cli {

std::string NameOf(Algorithm algorithm) {
  return algorithm == Algorithm::kBidirectional ? "bidirectional" : "bfs";
}

StoreInfo InfoOn(Store store) {
  const std::vector<StoreInfo> stores = Stores();
  return *std::ranges::find(stores, store == Store::kAuto ? Store::kHash : store,
                            &StoreInfo::store);
}

void SharedOptions::AddBasics(Options& options) {
  options.AddNumber("-t,--threads T", threads, std::pair(1, ThreadTeam::kMaxThreads),
                    "Threads to use (default: every core)");
  options.AddFlag("--json", json, "Print one JSON object a line");
  options.AddFlag("-q,--quiet", quiet, "No progress and no notes");
}

void SharedOptions::AddStats(Options& options) {
  options.AddFlag("--stats", stats, "Report work, time and memory on stderr");
}

void SharedOptions::AddSvg(Options& options) {
  options.AddText("--svg FILE", svg, "Draw a picture of each answer");
}

void SharedOptions::AddForLongWork(Options& options) {
  options.Add(
      "--time-limit TIME",
      [this](const std::string& value) { time_limit = ReadDuration("--time-limit", value); },
      "Stop after 90s, 30m, 2h, 7d...");
  options.Add(
      "--memory-limit SIZE",
      [this](const std::string& value) { memory_limit = ReadBytes("--memory-limit", value); },
      "Stop at 512M, 4G... (default: most of what is free)");
  AddBasics(options);
  AddStats(options);
}

void SharedOptions::AddForSearches(Options& options) {
  options.AddFlag("--show", show, "Print the solution step by step");
  options.AddNumber("--max-depth D", max_depth, std::pair(0, kNoDepthLimit),
                    "Look no further than D moves");
  options.AddChoice("--algorithm NAME", algorithm,
                    {{"bfs", Algorithm::kBfs}, {"bidirectional", Algorithm::kBidirectional}},
                    "bfs or bidirectional (default: the faster)");
  std::map<std::string, Store> stores;
  std::vector<std::string> names;
  for (const StoreInfo& info : Stores()) stores[names.emplace_back(info.name)] = info.store;
  options.AddChoice("--store NAME", store, stores, text::Join(names, ", ") + "; paths need hash");
  options.AddFlag("--no-bound", no_bound, "Do not prune by a lower bound");
  AddForLongWork(options);
  options.Excludes("--json", {"--show"});
}

}  // namespace fanout::cli
