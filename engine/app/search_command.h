// What the commands that search share: their options, and how they report.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/command.h"
#include "fanout/search_options.h"

namespace fanout::app {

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
  bool has_costs = false;
};

// A solution's moves, as --path and --json write them. It is empty if they cannot be written.
struct PathText {
  std::function<std::string()> line;
  std::function<Record()> json{};
  // In place of `json`, for a list of strings that may be too large to hold.
  StringList json_strings{};
};

// For moves that are numbers.
PathText TextOfNumbers(const std::vector<int>& moves);

class SearchCommand : public Command {
 protected:
  // The options of a search include those of a table, which include those for long work.
  void AddSearchOptions(Options& options);
  void AddTableOptions(Options& options);

  // For MethodsToProfile().
  std::vector<Method> StoresToProfile() const;
  std::vector<Method> AlgorithmsToProfile() const;
  std::vector<Method> EncodingsToProfile(const Words& names, const std::string& given) const;

  // Refuses a --store that gives no paths: for a command that may answer without a search.
  void RequireStoreForPaths() const;

  // `label` starts the progress line.
  SearchOptions OptionsForSearch(const std::string& label = "");
  // For one that takes less time than counting the cores and starting to watch for signals.
  SearchOptions OptionsForTinySearch();
  void ShowProgress(const std::string& label, const SearchProgress& progress) const;

  // With --show, prints `draw(step)` for each step in turn, until it is time to stop.
  void ShowSteps(size_t steps, absl::FunctionRef<std::string(size_t)> draw);

  bool picks_algorithm() const { return search_.algorithm == Algorithm::kAuto && !no_bound_; }
  bool shows_steps() const { return show_; }
  bool writes_paths() const { return path_ || all_paths_; }
  bool lists_paths() const { return all_paths_; }
  bool wants_all_paths() const { return all_paths_ || search_.count_paths; }

  // With --all-paths, a visitor that prints each solution, and else none. `keys` are for each
  // record, and `text_of(solution)` is a PathText.
  template <typename Solution>
  std::function<bool(const Solution&)> PathLister(const Record& keys, auto text_of) {
    listed_ = 0;
    if (!all_paths_) return {};
    return
        [=, this](const Solution& solution) { return ListPath(solution, keys, text_of(solution)); };
  }

  // Prints one of them, and returns whether to go on.
  bool ListPath(const PathSummary& summary, const Record& keys, const PathText& text);

  // Prints the answer, with `keys` in its record. Returns it as text, label and all.
  std::string ReportPath(const PathReport& report, const Record& keys, const PathText& text);

  // Whether the last answer was stopped by what would stop the next one too.
  bool was_cut_short() const { return was_cut_short_; }

  // Makes a table of layers with `explore`, and prints it.
  void ReportLayers(absl::FunctionRef<ExploreResult(const SearchOptions&)> explore,
                    const Record& keys = Record::object());
  // For a command that makes a table when it is given nothing to solve.
  void RefusePathOptions() const;

  // Then each one's list of paths ends in its answer, so that the lists can be told apart; and each
  // call for options is for the next question, with a checkpoint of its own.
  bool has_many_questions_ = false;

 private:
  void RefuseToProfileOutput() const;
  void AnswerWithPath(Record& record, const PathText& path, std::string_view text,
                      Measurement measured = {}) const;
  Measurement MeasurementOf(const PathReport& report) const;
  void RecordCost(const SearchCost& cost, Record& record) const;
  void NoteIfSaved(Outcome outcome, const SearchCost& cost) const;
  std::string AnswerText(const PathReport& report, Record& record);

  SearchOptions search_;  // As far as this class's options say.
  bool no_bound_ = false;
  bool show_ = false;
  bool path_ = false;
  bool all_paths_ = false;
  std::optional<int64_t> limit_;
  size_t questions_begun_ = 0;
  int64_t listed_ = 0;
  bool was_cut_short_ = false;
};

}  // namespace fanout::app
