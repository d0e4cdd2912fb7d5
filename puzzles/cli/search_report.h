// Reports the results of breadth-first searches, the same way for every puzzle.
#pragma once

#include <string>
#include <string_view>

#include "cli/invocation.h"

namespace fanout::cli {

struct PathReport {
  const PathSummary& summary;
  Seconds time;
  std::string label{};  // Such as "Part 1: ".
  std::string_view encoding{};
  std::string_view no_path_reason = "exhausted";
  std::string_view no_path_text = "no solution";
};

// Refuses a --store that gives no paths: for a command that may answer without a search.
void RequireStoreForPaths(const Invocation& invocation);

// Completes the record and prints the answer. Returns it as text, label and all.
std::string ReportPath(Invocation& invocation, const PathReport& report, Record& record);

// For an answer's picture.
std::string CaptionFor(const PathReport& report, const std::string& answer,
                       std::string_view step_noun);

// Makes a table of layers with `explore`, and prints it.
void ReportLayers(Invocation& invocation,
                  absl::FunctionRef<ExploreResult(const SearchOptions&)> explore);

// Puts the place's name before the message of any fault in the input.
template <typename Read>
auto InPlace(const std::string& place, Read read) {
  try {
    return read();
  } catch (const std::invalid_argument& fault) {
    throw std::invalid_argument(place + ": " + fault.what());
  }
}

}  // namespace fanout::cli
