// What `tiles`, `pancake` and `twisty` share: a table of layers, or the answers for the positions
// given.
#pragma once

#include <string>

#include "app/search_command.h"
#include "common/cache_command_options.h"

namespace fanout::app {

class PermutationCommand : public SearchCommand {
 public:
  std::vector<Method> MethodsToProfile() const override;

 protected:
  // `noun` is what one position is called, and `form` is what --solve takes.
  void AddSolveOptions(Options& options, const std::string& noun,
                       const std::string& form = "NUMBERS");

  // OptionsForSearch(), with the cache that `cache_options_` chooses. For a puzzle that builds
  // tables.
  SearchOptions OptionsWithCache(const std::string& label);
  CacheOptions cache_options_;

  bool has_positions() const { return !positions_.empty() || !file_.empty(); }
  const std::string& solve_file() const { return file_; }

  InputText ReadFileToParse(const std::string& path) { return input().ReadOnFirstRank({path}, {}); }

  // ReportLayers(), for when there is no position to solve.
  void ReportTable(absl::FunctionRef<ExploreResult(const SearchOptions&)> explore);

  // Parse(), for the text of --solve or --solve-file.
  auto ReadPositions(auto parse) {
    const InputText source =
        file_.empty() ? InputText{"--solve", positions_} : ReadFileToParse(file_);
    return Parse(source, parse);
  }

  struct Case {
    size_t index;
    std::string label;  // For its progress and its notes.
    Record keys;        // That each of its records has.
  };

  // Calls `solve` for each case in turn, until it is time to stop.
  void SolveEach(size_t cases, absl::FunctionRef<void(const Case&)> solve);

 private:
  std::string positions_;
  std::string file_;
};

}  // namespace fanout::app
