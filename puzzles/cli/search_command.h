// What the commands that search breadth first share: their options, and how they report.
#pragma once

#include <string>
#include <string_view>

#include "cli/command.h"
#include "fanout/search_options.h"

namespace fanout::cli {

struct PathReport {
  // For its picture, given the answer as text.
  std::string Caption(const std::string& answer, std::string_view step_noun) const {
    return summary.moves ? label + text::Counted(*summary.moves, step_noun) : answer;
  }

  const PathSummary& summary;
  Seconds time;
  std::string label{};  // Such as "Part 1: ".
  std::string_view encoding{};
  std::string_view no_path_reason = "exhausted";
  std::string_view no_path_text = "no solution";
};

class SearchCommand : public Command {
 protected:
  void AddSearchOptions(Options& options);  // With those for long work.

  // For MethodsToProfile().
  std::vector<Words> StoresToProfile(bool needs_paths) const;
  std::vector<Words> EncodingsToProfile(const Words& names, const std::string& given) const;

  // Refuses a --store that gives no paths: for a command that may answer without a search.
  void RequireStoreForPaths() const;

  // `label` starts the progress line.
  SearchOptions OptionsForSearch(const std::string& label = "");
  void ShowProgress(const std::string& label, const SearchProgress& progress) const;

  // With --show, prints `draw(step)` for each step in turn, until it is time to stop.
  void ShowSteps(size_t steps, absl::FunctionRef<std::string(size_t)> draw);

  // Completes the record and prints the answer. Returns it as text, label and all.
  std::string ReportPath(const PathReport& report, Record& record);

  // Makes a table of layers with `explore`, and prints it.
  void ReportLayers(absl::FunctionRef<ExploreResult(const SearchOptions&)> explore);

 private:
  void RecordCost(const SearchCost& cost, Record& record) const;
  std::string AnswerText(const PathReport& report, Record& record);

  SearchOptions search_;  // As far as this class's options say.
  bool no_bound_ = false;
  bool show_ = false;
};

}  // namespace fanout::cli
