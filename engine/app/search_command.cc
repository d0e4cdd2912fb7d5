#include "app/search_command.h"

#include <limits>

#include "app/search_names.h"

namespace fanout::app {

void SearchCommand::AddSearchOptions(Options& options) {
  options.AddFlag("--show", show_, "Print the solution step by step");
  options.AddFlag("--path", path_, "Print the moves on one line, before the answer");
  options.AddFlag("--count-paths", search_.count_paths,
                  "Answer with the number of shortest solutions");
  options.AddFlag("--all-paths", all_paths_, "Print every shortest solution, one a line")
      .Excludes({"--show", "--count-paths"});
  options
      .AddNumber<int64_t>("--limit M", limit_, 1, std::numeric_limits<int64_t>::max(),
                          "Print at most M of them")
      .Needs("--all-paths");
  std::map<std::string, Algorithm> algorithms;
  for (const auto& [name, algorithm] : kAlgorithms) algorithms.emplace(name, algorithm);
  options.AddChoice("--algorithm NAME", search_.algorithm, algorithms,
                    "bfs, bidirectional, astar or idastar (default: the fastest)");
  options.AddFlag("--no-bound", no_bound_, "Do not prune by a lower bound");
  AddTableOptions(options);
  options.Named("--json").Excludes({"--show"});
}

void SearchCommand::AddTableOptions(Options& options) {
  options.AddNumber("--max-depth D", search_.max_depth, 0, kNoDepthLimit,
                    "Look no further than D moves");
  std::map<std::string, Store> stores;
  std::vector<std::string> names;
  for (const StoreInfo& info : Stores()) stores[names.emplace_back(info.name)] = info.store;
  options.AddChoice("--store NAME", search_.store, stores,
                    absl::StrJoin(names, ", ") + "; paths need hash or disk");
  options.AddText("--checkpoint DIR", checkpoint_,
                  "Save layers here, resume from them, and spill to it");
  AddLongWorkOptions(options);
}

void SearchCommand::RefuseToProfileOutput() const {
  RefuseToProfile(!checkpoint_.empty(), "--checkpoint");
  RefuseToProfile(show_, "--show");
  RefuseToProfile(path_, "--path");
  RefuseToProfile(all_paths_, "--all-paths");
}

std::vector<Method> SearchCommand::StoresToProfile() const {
  RefuseToProfileOutput();
  Words names;
  for (const StoreInfo& info : Stores()) {
    if (info.store != Store::kDisk) names.emplace_back(info.name);
  }
  return EachChoice("--store", names,
                    search_.store == Store::kAuto ? "" : std::string(InfoOn(search_.store).name));
}

std::vector<Method> SearchCommand::AlgorithmsToProfile() const {
  RefuseToProfileOutput();
  Words names;
  for (const auto& [name, algorithm] : kAlgorithms) names.emplace_back(name);
  return EachChoice(
      "--algorithm", names,
      search_.algorithm == Algorithm::kAuto ? "" : std::string(NameOf(search_.algorithm)));
}

std::vector<Method> SearchCommand::EncodingsToProfile(const Words& names,
                                                      const std::string& given) const {
  RefuseToProfileOutput();
  return EachChoice("--encoding", names, given);
}

SearchOptions SearchCommand::OptionsForSearch(const std::string& label) {
  SearchOptions options = OptionsForTinySearch();
  options.threads = limits().threads();
  options.stop = limits().Stop();
  if (console().shows_progress()) {
    options.progress = std::bind_front(&SearchCommand::ShowProgress, this, label);
  }
  return options;
}

SearchOptions SearchCommand::OptionsForTinySearch() {
  if (search_.store == Store::kDisk && checkpoint_.empty())
    throw std::invalid_argument("--store disk needs --checkpoint DIR, the folder for its layers");
  SearchOptions options = search_;
  options.checkpoint = has_many_questions_ ? CheckpointOfCase(checkpoint_, ++questions_begun_)
                                           : std::filesystem::path(checkpoint_);
  options.use_bound = !no_bound_;
  options.threads = 1;
  options.cluster = limits().cluster();
  options.time_phases = answers().wants_measurements();
  return limits().BudgetFromNow().Limit(std::move(options));
}

void SearchCommand::RequireStoreForPaths() const {
  const StoreInfo store = InfoOn(search_.store);
  if (store.gives_paths) return;
  throw std::invalid_argument("the " + std::string(store.name) +
                              " store gives no paths; use the hash or disk store");
}

void SearchCommand::RefusePathOptions() const {
  for (const auto& [is_given, option] : {std::pair(show_, "--show"),
                                         {path_, "--path"},
                                         {search_.count_paths, "--count-paths"},
                                         {all_paths_, "--all-paths"}}) {
    if (is_given)
      throw std::invalid_argument(option + std::string(" needs --solve or --solve-file"));
  }
}

}  // namespace fanout::app
